import { counted } from '../text.ts';
import { command, wording } from './wording.ts';

/** Sources, and the research and the sync that add them. */
export const SOURCES = {
  source_not_ready: wording<{ status: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ status }) => `That source is ${status}, so it has no text to read. list_sources shows when it is ready.`,
    person: ({ status }) =>
      `That source is ${status}, so it has no text to read. ${command('list_sources')} shows when it is ready.`,
  }),
  no_source_ready: wording<{ count: number; statuses: string[] }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ count, statuses }) =>
      `No source is ready: ${counted(count, 'source')} ${statuses.join(' or ')}. Check list_sources and call again when one is ready. No quota was spent.`,
    person: ({ count, statuses }) =>
      `No source is ready: ${counted(count, 'source')} ${statuses.join(' or ')}. Try again when one is ready. No quota was spent.`,
  }),
  research_unlisted: wording<{ id: string }>({
    code: 'NOT_FOUND',
    agent: ({ id }) => `The run ${id} was started, and Google does not list it. Look later with get_research.`,
    person: ({ id }) =>
      `The run ${id} was started, and Google does not list it. Look later with ${command('get_research')}.`,
  }),
  no_such_result: wording<{ choice: string; count: number; status: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ choice, count, status }) =>
      `"${choice}" is not among the ${count} results of that run, which is ${status}. See get_research. Nothing was added.`,
    person: ({ choice, count, status }) =>
      `"${choice}" is not among the ${count} results of that run, which is ${status}. See ${command('get_research')}. Nothing was added.`,
  }),
  nothing_to_sync: wording<{ name: string; count: number }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ name, count }) =>
      `The folder has no file to sync, so what "${name}" has in the notebook was left alone: ${counted(count, 'source')}. To remove that, use delete_source.`,
    person: ({ name, count }) =>
      `The folder has no file to sync, so what "${name}" has in the notebook was left alone: ${counted(count, 'source')}. To remove that, use ${command('delete_source')}.`,
  }),
};
