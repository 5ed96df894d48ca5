import { select } from '@clack/prompts';
import type { Result, ToolName } from '../../shared/contracts/index.ts';
import { BridgeError } from '../../shared/errors.ts';
import type { Activity, Fields } from '../../shared/rpc.ts';
import { findProject } from '../files/project.ts';
import { callTool } from '../server/call-tool.ts';
import { allowedNotebooks, projectDefault } from '../server/notebooks/choose.ts';
import { Host } from '../server/session/host.ts';
import { Session } from '../server/session/session.ts';
import { announceWarm } from '../warm.ts';
import type { Values } from './command.ts';
import { withProgress } from './progress.ts';
import { answerTo, canPrompt } from './prompts.ts';
import { SESSION_FLAGS, sessionSettings } from './settings.ts';
import { inertLine } from './terminal.ts';

export const JSON_FLAG = { json: { help: 'Print the result, or the error, as JSON' } };
export const TERMINAL_FLAGS = { ...SESSION_FLAGS, ...JSON_FLAG };

/** One run of a command, under the same policy as an MCP session. */
export class TerminalSession {
  readonly session: Session;

  constructor(values: Values<typeof SESSION_FLAGS>) {
    const settings = sessionSettings(values, Number.POSITIVE_INFINITY);
    this.session = new Session(new Host(settings), { name: 'Terminal', project: () => findProject(settings.project) });
  }

  static async run<T>(
    values: Values<typeof SESSION_FLAGS>,
    task: (terminal: TerminalSession) => Promise<T>,
  ): Promise<T> {
    const terminal = new TerminalSession(values);
    try {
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

  /** The project's binding only suggests, so without --notebook the person picks. */
  async requireNotebook(): Promise<void> {
    const { settings } = this.session.host;
    if (settings.notebook) return;
    const list = await this.watch((activity) => allowedNotebooks(this.session, activity));
    const { notebook: usual } = await projectDefault(this.session, async () => list);
    if (!canPrompt() || !list.notebooks.length) {
      const hint = usual
        ? `This project uses "${usual.title}": --notebook ${usual.id}`
        : '"call list_notebooks" shows the allowed ones.';
      throw new BridgeError('SESSION_UNLOCKED', `Name the notebook with --notebook ID_OR_URL. ${hint}`);
    }
    const options = list.notebooks.map(({ id, title, account }) => ({
      value: id,
      label: inertLine(title),
      hint: inertLine(account),
    }));
    settings.notebook = await answerTo<string>(
      select({ message: 'Which notebook?', options, initialValue: usual?.id, maxItems: 12, output: process.stderr }),
    );
  }
}
