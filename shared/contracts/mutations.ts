import * as z from 'zod';
import { inAnyState, onNotebook } from './contract.ts';
import { cursor } from './fields.ts';

export const list_mutations = onNotebook({
  description: 'Check unknown writes against the notebook, then list recent writes and their states.',
  returns: '`mutations[{idempotency_key, operation, state, at, item, ids}]`, newest first, and `unknown_count`.',
  // Its check can remove the failed row that a write left.
  effect: 'local',
  outdatedBy: ['writes'],
  input: { cursor },
});

export const mark_returned = inAnyState({
  description: 'Record that a client has got the result of these writes.',
  returns: 'Nothing.',
  effect: 'local',
  input: { writes: z.array(z.string()) },
});
