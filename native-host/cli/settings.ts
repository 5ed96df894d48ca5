import { resolve } from 'node:path';
import { TOOL_SETS } from '../../shared/contracts/index.ts';
import { invalid } from '../../shared/errors.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { expandHome, realFolder } from '../files/project.ts';
import { realPath } from '../files/roots.ts';
import type { Settings } from '../server/session/settings.ts';
import type { Values } from './command.ts';
import { numberFlag, wordFlag } from './flag-values.ts';

const DAY_SECONDS = 86_400;

/** The flags of every command that calls tools. */
export const SESSION_FLAGS = {
  notebook: { value: 'ID_OR_URL', help: 'Start locked to this allowed notebook' },
  account: { value: 'NAME_OR_EMAIL', help: "Use only this account's notebooks (or NOTEBOOKLM_ACCOUNT)" },
  project: { value: 'DIR', help: 'The project folder, where .notebook_mcp.json is kept' },
  root: { value: 'DIR', multiple: true, help: 'Another folder for uploads and downloads; can be repeated' },
  wait: { value: 'SECONDS', help: 'Answer IN_PROGRESS after this long (45 for a server, no limit in a terminal)' },
} as const;

export function existingFolder(flag: string, path: string): string {
  const folder = realFolder(path);
  if (!folder) throw invalid(`${flag}: "${path}" is not a folder.`);
  return folder;
}

function notebookId(given: string): string {
  const parsed = NotebookId.safeParse(given);
  if (!parsed.success) throw invalid(`--notebook: ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}

export function sessionSettings(values: Values<typeof SESSION_FLAGS>, defaultWaitSeconds: number): Settings {
  return {
    account: (values.account ?? process.env.NOTEBOOKLM_ACCOUNT)?.trim() || undefined,
    notebook: values.notebook === undefined ? undefined : notebookId(values.notebook),
    project: values.project && existingFolder('--project', values.project),
    roots: (values.root ?? []).map((root) => existingFolder('--root', root)),
    tools: 'all',
    overHttp: false,
    waitMs: numberFlag('--wait', values.wait, defaultWaitSeconds, DAY_SECONDS) * 1000,
    conversationMs: numberFlag('SESSION_TIMEOUT', process.env.SESSION_TIMEOUT, 900, 365 * DAY_SECONDS) * 1000,
  };
}

const DEFAULT_WAIT_SECONDS = 45;

export const SERVER_FLAGS = {
  ...SESSION_FLAGS,
  tools: {
    value: 'all|core|read',
    help: 'With core, serve only the ten basic tools; with read, only those that change nothing at Google',
  },
  transport: { value: 'stdio|http', help: 'With http, serve Streamable HTTP on /mcp' },
  port: { value: 'PORT', help: 'For HTTP (3000)' },
  host: { value: 'ADDRESS', help: 'For HTTP (127.0.0.1)' },
  'no-auth': { help: 'For HTTP on loopback: ask for no token' },
} as const;

export function serverSettings(values: Values<typeof SERVER_FLAGS>, overHttp = false): Settings {
  if (!overHttp && (values.port || values.host || values['no-auth']))
    throw invalid('--port, --host and --no-auth need --transport http.');
  return {
    ...sessionSettings({ ...values, root: undefined }, DEFAULT_WAIT_SECONDS),
    // A drive may be unplugged when a client starts its servers, and plugged in later.
    roots: (values.root ?? []).map((root) => realPath(resolve(expandHome(root)))),
    overHttp,
    tools: TOOL_SETS.find((set) => set === wordFlag('--tools', values.tools, [...TOOL_SETS])) ?? 'all',
  };
}
