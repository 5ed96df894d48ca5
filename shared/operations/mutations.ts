import { onNotebook } from './contract.ts';
import { cursor } from './fields.ts';

export const list_mutations = onNotebook({
  description: 'Check unknown writes against the notebook, then list recent writes and their states.',
  returns: '`mutations[{idempotency_key, operation, state, at, item, ids}]`, newest first, and `unknown_count`.',
  // Its check can remove the failed row that a write left.
  effect: 'local',
  isRepeatable: true,
  input: { cursor },
});
