import * as z from 'zod';
import { Grant } from '../allowlist.ts';
import { inAnyState, onNotebook } from './contract.ts';

export const LockState = z.object({
  notebook_id: z.string(),
  notebook_title: z.string(),
  account: z.string(),
  released_at: z.number(),
  sources_changed_at: z.number(),
});
export type LockState = z.infer<typeof LockState>;

export const get_health = inAnyState({
  description: 'Check the browser link, sign-in, lock, limits and quota.',
  returns:
    '`connected`, `authenticated`, `state`, `account`, `limits`, `quota`, and `problem` when something needs mending. Always `ok`.',
  effect: 'read',
  core: true,
  input: {},
});

export const check_lock = onNotebook({
  description: 'Apply the guards of a call before the server does its own part of it.',
  returns: 'The lock.',
  effect: 'local',
  input: { needs: z.array(Grant).default([]) },
});

export const end_session = inAnyState({
  description: "Forget a closed session's lock.",
  returns: 'Nothing.',
  effect: 'local',
  input: {},
});
