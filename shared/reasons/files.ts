import { ownCommand } from '../own-command.ts';
import { wording } from './wording.ts';

const NO_PROJECT = 'There is no project folder here, so no local file may be used.';

interface Outside {
  path: string;
  roots: string[];
}

function outside({ path, roots }: Outside): string {
  return `"${path}" is outside the allowed folders (${roots.join(', ')}), or links to outside them.`;
}

/** Local files. */
export const FILES = {
  no_project: wording({
    code: 'PERMISSION_DENIED',
    agent: () => `${NO_PROJECT} Ask the user to add --root DIR to the command.`,
    person: () => `${NO_PROJECT} Add --root DIR to the command.`,
  }),
  outside_roots: wording<Outside>({
    code: 'PERMISSION_DENIED',
    agent: (fields) => `${outside(fields)} The user can allow another with --root DIR.`,
    person: (fields) => `${outside(fields)} Allow another with --root DIR.`,
  }),
  not_a_file: wording<{ name: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ name }) => `"${name}" is not a file. For a folder, use sync_folder.`,
    person: ({ name }) => `"${name}" is not a file. For a folder, run "${ownCommand('sync')}".`,
  }),
};
