import * as z from 'zod';
import { Grant } from '../allowlist.ts';
import { ErrorBody } from '../errors.ts';
import { inAnyState, onNotebook } from './contract.ts';
import { cursor } from './fields.ts';
import { maybeNumber, maybeText, nothing, rows, texts } from './results.ts';

const health = () => ({
  connected: z.boolean(),
  authenticated: z.boolean(),
  state: z.enum(['DISCOVERY_ONLY', 'ACTIVE_DISPATCH']),
  account: maybeText(),
  notebook_id: maybeText(),
  notebook_title: maybeText(),
  limits: z
    .object({ notebooks: maybeNumber(), sources_per_notebook: maybeNumber(), words_per_source: maybeNumber() })
    .optional(),
  quota: z
    .object({
      windows: rows({ window: z.string(), percent_used: z.number(), percent_left: z.number(), resets_at: maybeText() }),
      blocked: texts(),
    })
    .optional(),
  problem: ErrorBody.optional().describe('What needs mending. The call itself is always `ok`'),
});

const get_health = inAnyState({
  description: 'Check the browser link, sign-in, lock, limits and quota.',
  output: () => ({
    ...health(),
    version: z.string(),
  }),
  reply: health,
  effect: 'read',
  core: true,
  input: {},
  trial: [{ input: () => ({}), check: ({ authenticated }) => authenticated }],
});

const check_lock = onNotebook({
  description: 'Apply the guards of a call before the server does its own part of it.',
  output: () => ({
    account: z.string(),
    released_at: z.number(),
    sources_changed_at: z.number(),
  }),
  effect: 'local',
  grants: ({ needs }) => needs,
  input: { needs: z.array(Grant).default([]) },
});

const check_sources = onNotebook({
  description: 'Tell whether the sources that a kept answer drew on are still as they were.',
  output: () => ({
    unchanged: z.boolean(),
  }),
  effect: 'read',
  input: { revisions: z.array(z.string()) },
});

const ping = inAnyState({
  description: 'Answer at once, which a frozen browser does not.',
  output: nothing,
  effect: 'read',
  input: {},
});

const end_session = inAnyState({
  description: "Forget a closed session's lock.",
  output: nothing,
  effect: 'local',
  input: {},
});

const reload_if_stale = inAnyState({
  description: 'Load the code that setup has put on disk, if it is not what runs.',
  output: nothing,
  effect: 'local',
  input: {},
});

const open_notebooks_page = inAnyState({
  description: 'Show the person the notebooks page.',
  output: nothing,
  effect: 'local',
  input: {},
});

const probes = () =>
  rows({ name: z.string(), call: maybeText(), outcome: z.string(), detail: maybeText(), skeleton: maybeText() });

const start_trial = inAnyState({
  description: 'Once the person approves, make a scratch notebook and lock this session to it.',
  kinds: ['notebook'],
  output: () => ({ title: z.string(), token: z.string() }),
  effect: 'create',
  input: { with_media: z.boolean(), with_drive: z.boolean() },
});

const end_trial = inAnyState({
  description: "Tell how each of Google's calls went during this session's trial, with no content and no ids.",
  output: () => ({ probes: probes(), facts: texts() }),
  effect: 'read',
  input: {},
});

const probe_reads = inAnyState({
  description: 'Make every read call, and tell which replies have another shape.',
  output: () => ({
    probes: probes(),
  }),
  effect: 'read',
  input: {},
});

const setup_auth = inAnyState({
  description: "Open Google's sign-in in the user's browser, and wait. For AUTH_REQUIRED.",
  output: () => ({
    authenticated: z.boolean().describe('Nothing opens if the account is signed in already'),
    account: maybeText(),
  }),
  reply: nothing,
  effect: 'local',
  input: {},
  trial: 'The run starts signed in',
});

const list_mutations = onNotebook({
  description: 'Check unknown writes against the notebook, then list recent writes and their states.',
  output: () => ({
    mutations: rows({
      idempotency_key: z.string(),
      operation: z.string(),
      state: z.string(),
      at: maybeText(),
      item: maybeText(),
      items: maybeNumber(),
      ids: texts().optional(),
      possible_duplicates: texts().optional(),
    }).describe('Newest first'),
    unknown_count: z.number(),
    check_failed: ErrorBody.optional(),
    next_cursor: maybeText(),
  }),
  // Its check can remove the failed row that a write left.
  effect: 'local',
  outdatedBy: ['writes'],
  input: { cursor },
  trial: [{ stage: 'remove', input: () => ({}), check: ({ mutations }) => mutations.length > 0 }],
});

const mark_returned = inAnyState({
  description: 'Record that a client has got the result of these writes.',
  output: nothing,
  effect: 'local',
  input: { writes: z.array(z.string()) },
});

export const tools = { get_health, setup_auth, list_mutations };
export const steps = {
  start_trial,
  end_trial,
  ping,
  check_lock,
  check_sources,
  mark_returned,
  end_session,
  reload_if_stale,
  open_notebooks_page,
  probe_reads,
};
