import type { Result, ToolName } from '../../shared/contracts/index.ts';
import type { Fields } from '../../shared/rpc.ts';
import { defineCommand } from './command.ts';
import { printJson, remark } from './terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from './terminal-session.ts';

/** A command that shows one of a notebook's lists, whole. */
export function listCommand<Name extends ToolName>(list: {
  tool: Name;
  summary: string;
  examples: string[];
  show(result: Result<Name>): void;
}) {
  return defineCommand({
    summary: list.summary,
    examples: list.examples,
    flags: TERMINAL_FLAGS,
    run: (values) =>
      TerminalSession.run(values, async (terminal) => {
        await terminal.requireNotebook();
        const result = await terminal.callWhole(list.tool, {});
        if (values.json) return printJson(result);
        list.show(result);
        remarkOnUnread(result);
      }),
  });
}

function remarkOnUnread({ unread }: Fields): void {
  if (unread) remark("Part of Google's reply was not understood, so the list may be short. --json names it.");
}
