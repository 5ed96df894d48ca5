import * as z from 'zod';
import { Email, Grant } from '../allowlist.ts';
import { failure } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { NotebookId } from '../notebook-link.ts';
import { fold } from '../text.ts';
import { Word } from '../typed-by-hand.ts';
import { inAnyState, onNotebook } from './contract.ts';
import { cursor, idempotencyKey, line, title } from './fields.ts';
import { maybeFlag, maybeNumber, maybeText, paged, rows, texts, written } from './results.ts';

const allowed = () => ({ title: z.string(), account: z.string(), allow: z.array(Grant) });
const listed = () => ({ id: z.string(), ...allowed(), source_count: z.number(), lent: maybeFlag() });
const unavailable = () => rows({ id: z.string(), reason: z.string() });
const about = () => ({
  name: maybeText(),
  description: maybeText(),
  topics: texts().optional(),
  use_cases: texts().optional(),
  tags: texts().optional(),
});
const selected = () => ({ notebook_id: z.string(), title: z.string(), account: z.string() });

export function idByTitle(notebooks: { id: string; title: string }[], wanted: string): string {
  const [id, ...others] = new Set(notebooks.filter(({ title }) => fold(title) === fold(wanted)).map(({ id }) => id));
  if (!id) throw failure('no_such_title');
  if (others.length) throw failure('title_ambiguous', { ids: [id, ...others] });
  return id;
}

const list_notebooks = inAnyState({
  description: "List the notebooks that the user allowed, and this project's default. Call this first.",
  output: () => ({
    notebooks: rows({ ...listed(), ...about(), content_types: texts().optional(), slug: maybeText() }),
    ...paged(),
    library_problem: maybeText(),
    unavailable: unavailable().optional().describe('Allowed notebooks that cannot be opened'),
    unavailable_total: maybeNumber(),
    project: z.object({ configured: z.boolean(), notebook_id: maybeText(), title: maybeText(), problem: maybeText() }),
    user_prompt: z.string(),
  }),
  reply: () => ({ notebooks: rows(listed()), unavailable: unavailable(), locked: z.boolean() }),
  effect: 'read',
  core: true,
  input: { query: line(500).optional().describe('Words to filter by'), cursor },
  extra: { only: NotebookId.optional() },
  trial: [{ input: () => ({}), check: ({ notebooks }) => notebooks.length === 1 }],
});

const select_notebook = inAnyState({
  description: 'Lock this session to one notebook, by id, URL or whole title. Confirm with the user first.',
  output: () => ({
    ...selected(),
    project_saved: z.boolean(),
    project_problem: maybeText(),
    project_replaced: maybeFlag().describe('The project was bound to another notebook before'),
    warning: maybeText().describe("When the notebook's chat has Drive connected"),
  }),
  reply: () => ({ ...selected(), token: z.string() }),
  effect: 'local',
  core: true,
  input: { notebook_id: NotebookId.optional(), title: title.optional(), save_for_project: z.boolean().default(true) },
  extra: { without_asking: z.boolean().optional(), was_released: z.boolean().optional() },
  trial: 'The run is locked to its scratch notebook',
});

const access = () => ({
  notebooks: rows({ id: z.string(), ...allowed() }).describe(
    'What the person chose. After `read`, pass an id as `notebook_id`',
  ),
  next: maybeText(),
});

const request_access = inAnyState({
  description:
    'Ask the user, in the browser, to switch this session to another notebook, let it also read others, or give a grant.',
  output: access,
  reply: () => ({ ...access(), token: z.string() }),
  effect: 'local',
  keptMinutes: 15,
  input: {
    to: z.enum(['switch', 'read', 'grant']),
    notebooks: z.array(line(500)).max(LIMITS.lentAtOnce).optional().describe('Ids, or words from titles'),
    grants: z.array(Word.pipe(Grant)).optional(),
    reason: line(200).optional(),
  },
  trial: 'It asks the person, and makes no call of its own',
});

const get_notebook_metadata = onNotebook({
  description: "Get the notebook's title, counts, summary and suggested questions.",
  output: () => ({
    title: z.string(),
    url: z.string(),
    source_count: z.number(),
    ready_source_count: z.number(),
    source_limit: maybeNumber(),
    note_count: z.number(),
    sharing: z.enum(['private', 'shared', 'public', 'unknown']),
    summary: z.string(),
    suggested_questions: texts(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: {},
  trial: [{ input: () => ({}), check: ({ source_count }, { ids }) => source_count >= ids.sources.length }],
});

const words = z.array(line(200)).max(50).optional();

const add_notebook = inAnyState({
  description: 'Describe a notebook for list_notebooks. If it is not allowed yet, the user is asked in the browser.',
  runsOn: 'server',
  output: () => ({
    notebook_id: z.string(),
    ...allowed(),
    title: maybeText().describe('Not in a locked session'),
    ...about(),
    next: maybeText(),
  }),
  effect: 'local',
  input: {
    url: NotebookId,
    name: title.optional(),
    description: z.string().trim().max(2000).optional(),
    topics: words,
    use_cases: words,
    tags: words,
  },
  trial: 'It would put a notebook on the allowlist',
});

const check_apps = onNotebook({
  description: "Tell whether the notebook's chat has Drive connected.",
  output: () => ({ has_drive: z.boolean() }),
  effect: 'read',
  input: {},
});

const request_notebooks = inAnyState({
  description: 'Ask the person about those of these notebooks that are not allowed yet.',
  output: () => ({
    allowed: rows({ id: z.string(), ...allowed() }),
    not_found: texts(),
  }),
  effect: 'local',
  input: { ids: z.array(NotebookId).max(2000) },
});

const created = () => ({
  notebook_id: z.string(),
  ...allowed(),
  ...written(),
  warning: maybeText(),
  next: maybeText(),
});

const offer_accounts = inAnyState({
  description: 'Tell in which accounts this profile could create a notebook, and whether it has tried to already.',
  output: () => ({ accounts: texts(), has_tried: z.boolean() }),
  effect: 'read',
  input: { title, idempotency_key: idempotencyKey },
});

const create_notebook = inAnyState({
  description: 'Create a notebook, once the user approves in the browser. The session moves to it.',
  kinds: ['notebook'],
  output: created,
  reply: () => ({ ...created(), token: maybeText() }),
  // Accounts of other browser profiles, to be offered too, and the one that the person picked in another's window.
  extra: { elsewhere: z.array(Email).default([]), picked: Email.optional() },
  effect: 'create',
  input: { title, idempotency_key: idempotencyKey },
  trial: 'The run starts with the same call, and keeps its notebook off the allowlist',
});

export const tools = {
  list_notebooks,
  add_notebook,
  create_notebook,
  select_notebook,
  request_access,
  get_notebook_metadata,
};
export const steps = { offer_accounts, check_apps, request_notebooks };
