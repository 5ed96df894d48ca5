import * as z from 'zod';
import { Grant } from '../allowlist.ts';
import { BridgeError, invalid } from '../errors.ts';
import { NotebookId } from '../notebook-link.ts';
import { fold } from '../text.ts';
import { inAnyState, onNotebook } from './contract.ts';
import { cursor, idempotencyKey, line, title } from './fields.ts';

export const NotebookList = z.object({
  notebooks: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      account: z.string(),
      source_count: z.number(),
      allow: z.array(Grant),
    }),
  ),
  unavailable: z.array(z.object({ id: z.string(), reason: z.string() })),
  locked: z.boolean(),
});
export type NotebookList = z.infer<typeof NotebookList>;

export const Selection = z.object({
  notebook_id: z.string(),
  title: z.string(),
  account: z.string(),
  token: z.string(),
});

export function idByTitle(notebooks: NotebookList['notebooks'], wanted: string): string {
  const [id, ...others] = new Set(notebooks.filter(({ title }) => fold(title) === fold(wanted)).map(({ id }) => id));
  if (!id)
    throw new BridgeError('NOT_FOUND', 'No allowed notebook has that whole title. Call list_notebooks to see them.');
  if (others.length)
    throw invalid(`Several notebooks have that title. Pass notebook_id: ${[id, ...others].join(' or ')}.`);
  return id;
}

export const list_notebooks = inAnyState({
  description: "List the notebooks that the user allowed, and this project's default. Call this first.",
  returns:
    '`notebooks[{id, title, account, source_count, allow}]` with library fields, `project`, `user_prompt`, and `unavailable[]` for allowed notebooks that cannot be opened.',
  effect: 'read',
  core: true,
  input: { query: line(500).optional().describe('Words to filter by'), cursor },
  extra: { only: NotebookId.optional() },
});

export const select_notebook = inAnyState({
  description: 'Lock this session to one notebook, by id, URL or whole title. Confirm with the user first.',
  returns: '`notebook_id`, `title`, `account`, `project_saved`.',
  effect: 'local',
  core: true,
  input: { notebook_id: NotebookId.optional(), title: title.optional(), save_for_project: z.boolean().default(true) },
  extra: { without_asking: z.boolean().optional(), was_released: z.boolean().optional() },
});

export const get_notebook_metadata = onNotebook({
  description: "Get the notebook's title, counts, summary and suggested questions.",
  returns:
    '`title`, `url`, `source_count`, `ready_source_count`, `source_limit`, `note_count`, `summary`, `suggested_questions`.',
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: {},
});

const words = z.array(line(200)).max(50).optional();

export const add_notebook = inAnyState({
  description: 'Describe a notebook for list_notebooks. If it is not allowed yet, the user is asked in the browser.',
  returns: '`notebook_id`, `title`, `account`, `allow`, and the fields that were saved.',
  effect: 'local',
  input: {
    url: NotebookId,
    name: title.optional(),
    description: z.string().trim().max(2000).optional(),
    topics: words,
    use_cases: words,
    tags: words,
  },
});

export const Requested = z.object({
  allowed: z.array(z.object({ id: z.string(), account: z.string(), allow: z.array(Grant), title: z.string() })),
  not_found: z.array(z.string()),
});
export type Requested = z.infer<typeof Requested>;

export const request_notebooks = inAnyState({
  description: 'Ask the person about those of these notebooks that are not allowed yet.',
  returns: '`allowed[]` and `not_found[]`.',
  effect: 'local',
  input: { ids: z.array(NotebookId).max(2000) },
});

export const create_notebook = inAnyState({
  description: 'Create a notebook, once the user approves in the browser. It joins the allowlist.',
  returns: '`notebook_id`, `title`, `account`, `allow`.',
  effect: 'create',
  input: { title, idempotency_key: idempotencyKey },
});
