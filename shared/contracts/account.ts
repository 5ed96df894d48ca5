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
  grants: ({ needs }) => needs,
  input: { needs: z.array(Grant).default([]) },
});

export const check_sources = onNotebook({
  description: 'Tell whether the sources that a kept answer drew on are still as they were.',
  returns: '`unchanged`.',
  effect: 'read',
  input: { revisions: z.array(z.string()) },
});

export const end_session = inAnyState({
  description: "Forget a closed session's lock.",
  returns: 'Nothing.',
  effect: 'local',
  input: {},
});

export const reload_if_stale = inAnyState({
  description: 'Load the code that setup has put on disk, if it is not what runs.',
  returns: 'Nothing.',
  effect: 'local',
  input: {},
});

const Probe = z.object({
  name: z.string(),
  call: z.string().optional(),
  outcome: z.string(),
  detail: z.string().optional(),
});
export type Probe = z.infer<typeof Probe>;
export const Probes = z.object({ probes: z.array(Probe) });

export const probe_reads = inAnyState({
  description: 'Make every read call, and tell which replies have another shape.',
  returns: '`probes[]`, with no content and no ids.',
  effect: 'read',
  input: {},
});

export const setup_auth = inAnyState({
  description: "Open Google's sign-in in the user's browser, and wait. For AUTH_REQUIRED.",
  returns: '`authenticated`, `account`. It opens nothing if the account is signed in already.',
  effect: 'local',
  input: {},
});
