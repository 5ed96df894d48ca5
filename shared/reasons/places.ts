import { wording } from './wording.ts';

/** Narrowing a question or a search to synced files. */
export const PLACES = {
  path_not_synced: wording<{ path: string }>({
    code: 'NOT_FOUND',
    agent: ({ path }) =>
      `No source was synced from "${path}" on this machine. Check the path, which starts at the project folder, or call sync_folder first.`,
    person: ({ path }) =>
      `No source was synced from "${path}" on this machine. Check the path, or run "notebooklm-mcp-bridge sync" first.`,
  }),
};
