import { randomUUID } from 'node:crypto';
import { select } from '@clack/prompts';
import * as z from 'zod';
import type { Result, ToolName } from '../../shared/contracts/index.ts';
import { BridgeError } from '../../shared/errors.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import type { Activity, Fields } from '../../shared/rpc.ts';
import { findProject } from '../files/project.ts';
import { usedIn } from '../files/used-notebooks.ts';
import { callTool } from '../server/call-tool.ts';
import { allowedNotebooks, projectDefault } from '../server/notebooks/choose.ts';
import { Host } from '../server/session/host.ts';
import { allPages } from '../server/session/pages.ts';
import { Session } from '../server/session/session.ts';
import { announceWarm } from '../warm.ts';
import type { Values } from './command.ts';
import { type Nameable, theOneNamed } from './named.ts';
import { withProgress } from './progress.ts';
import { answerTo, canPrompt } from './prompts.ts';
import { SESSION_FLAGS, sessionSettings } from './settings.ts';
import { inertLine, remark } from './terminal.ts';
import { joinPages } from './whole-list.ts';

export const JSON_FLAG = { json: { help: 'Print the result, or the error, as JSON' } };
export const TERMINAL_FLAGS = {
  ...SESSION_FLAGS,
  notebook: { value: 'NOTEBOOK', short: 'n', help: 'An allowed notebook: its title, link, id or the start of that' },
  ...JSON_FLAG,
};
export const SOURCE_FLAG = {
  source: {
    value: 'SOURCE',
    short: 's',
    multiple: true,
    help: 'Use only this source, by title, link or id; can be repeated',
  },
} as const;

/** A person may leave a chat open over a weekend. It ends with the command. */
const CONVERSATION_MS = 7 * 86_400_000;

/** A link that is not a notebook's is refused with its cause, and not taken for a title. */
function needsLookUp(notebook: string | undefined): notebook is string {
  return notebook !== undefined && !NotebookId.safeParse(notebook).success && !/^\s*https?:\/\//i.test(notebook);
}

/** One run of a command, under the same policy as an MCP session. */
export class TerminalSession {
  readonly session: Session;

  constructor(values: Values<typeof SESSION_FLAGS>) {
    const notebook = needsLookUp(values.notebook) ? undefined : values.notebook;
    const settings = {
      ...sessionSettings({ ...values, notebook }, Number.POSITIVE_INFINITY),
      conversationMs: CONVERSATION_MS,
      streams: Boolean(process.stdout.isTTY && process.stderr.isTTY),
    };
    this.session = new Session(new Host(settings), { name: 'Terminal', project: () => findProject(settings.project) });
  }

  static async run<T>(
    values: Values<typeof SESSION_FLAGS>,
    task: (terminal: TerminalSession) => Promise<T>,
  ): Promise<T> {
    const terminal = new TerminalSession(values);
    try {
      if (needsLookUp(values.notebook))
        terminal.session.host.settings.notebook = (await terminal.notebookNamed(values.notebook)).id;
      return await task(terminal);
    } finally {
      await terminal.session.close();
      terminal.session.host.browsers.close();
      announceWarm();
    }
  }

  watch<T>(task: (activity: Activity) => Promise<T>): Promise<T> {
    return withProgress((progress) => task({ signal: new AbortController().signal, progress }));
  }

  async call<Name extends ToolName>(tool: Name, args: Fields): Promise<Result<Name>> {
    const result = await this.watch((activity) => callTool(this.session, tool, args, activity));
    if (!result.ok && result.error.code === 'IN_PROGRESS')
      throw new BridgeError(
        'IN_PROGRESS',
        'The command gave up waiting. A write that has started goes on, and a question is lost. Run it again with a longer wait.',
      );
    if (!result.ok) throw BridgeError.fromBody(result.error);
    // The compiler has checked the tool against its contract, and the session its replies.
    return result as Fields as Result<Name>;
  }

  /** Under a key of its own, which an error does not name since the command takes none. */
  write<Name extends ToolName>(tool: Name, args: Fields): Promise<Result<Name>> {
    return this.call(tool, { ...args, idempotency_key: randomUUID() }).catch((error) => {
      if (error instanceof BridgeError) delete error.details.idempotency_key;
      throw error;
    });
  }

  /** With every page of its list. A text stays in pages. */
  async callWhole<Name extends ToolName>(tool: Name, args: Fields): Promise<Result<Name>> {
    const first: Fields = await this.call(tool, args);
    if (!first.next_cursor || 'text' in first) return first as Result<Name>;
    const pages = await allPages<Fields>(async (cursor) => (cursor ? this.call(tool, { ...args, cursor }) : first));
    return joinPages(pages) as Result<Name>;
  }

  async notebookNamed(given: string): Promise<Nameable> {
    const { notebooks } = await this.watch((activity) => allowedNotebooks(this.session, activity));
    return theOneNamed('notebook', NotebookId.safeParse(given).data ?? given, notebooks);
  }

  async sourceIds(given: string[] | undefined): Promise<string[] | undefined> {
    if (!given || given.every(isWholeId)) return given;
    const { sources, source_notes = [] } = await this.callWhole('list_sources', {});
    return given.map((each) => theOneNamed<Nameable>('source', each, [...sources, ...source_notes]).id);
  }

  /** The project's binding only suggests, so the person picks. */
  async pickNotebook(): Promise<Nameable> {
    const list = await this.watch((activity) => allowedNotebooks(this.session, activity));
    const { notebook: usual } = await projectDefault(this.session, async () => list);
    if (!canPrompt() || !list.notebooks.length) {
      const hint = usual
        ? `This project uses "${usual.title}": --notebook ${usual.id}`
        : 'The command "notebooks" shows the allowed ones.';
      throw new BridgeError('SESSION_UNLOCKED', `Name the notebook with --notebook. ${hint}`);
    }
    const options = list.notebooks.map(({ id, title, account }) => ({
      value: id,
      label: inertLine(title),
      hint: inertLine(account),
    }));
    const picked = await answerTo<string>(
      select({ message: 'Which notebook?', options, initialValue: usual?.id, maxItems: 12, output: process.stderr }),
    );
    return theOneNamed('notebook', picked, list.notebooks);
  }

  /** What `use` chose counts only for a person, so that a script never depends on it. */
  async requireNotebook(): Promise<void> {
    const { settings } = this.session.host;
    if (settings.notebook) return;
    const used = process.stdin.isTTY || process.stderr.isTTY ? usedIn(process.cwd()) : undefined;
    if (used) remark(`Notebook: ${used.title}`);
    settings.notebook = (used ?? (await this.pickNotebook())).id;
  }
}

function isWholeId(given: string): boolean {
  return z.guid().safeParse(given).success;
}
