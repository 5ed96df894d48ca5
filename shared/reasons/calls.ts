import { ownCommand } from '../own-command.ts';
import { wording } from './wording.ts';

const doctor = () => `"${ownCommand('doctor')}" finds what is missing.`;

/** A call's arguments, and its way to the browser. */
export const CALLS = {
  bad_arguments: wording<{ problem: string; tool: string; valid: string[] }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ problem, tool, valid }) =>
      valid.length
        ? `${problem}. The arguments of ${tool} are: ${valid.join(', ')}.`
        : `${problem}. ${tool} takes no arguments.`,
    person: ({ problem }) => `${problem}. See --help.`,
  }),
  no_browser: wording({
    code: 'BROWSER_UNAVAILABLE',
    agent: () =>
      `No browser with the NotebookLM MCP Bridge extension is running. Ask the user to start it, then call again. ${doctor()}`,
    person: () =>
      `No browser with the NotebookLM MCP Bridge extension is running. Start it, then try again. ${doctor()}`,
  }),
  profile_silent: wording({
    code: 'BROWSER_UNAVAILABLE',
    agent: () =>
      "The browser profile that holds this session's lock does not answer. Ask the user to start it, then call again. If the extension was reinstalled, restart the MCP client.",
    person: () => 'The browser profile that this command was using does not answer. Start it, then try again.',
  }),
  still_running: wording<{ doing: string; tool: string }>({
    code: 'IN_PROGRESS',
    agent: ({ doing, tool }) =>
      `${doing}: still under way. Call ${tool} again with the same arguments to get the result; nothing is done twice.`,
    person: () => 'That is still under way. Run the same command again to get the result; nothing is done twice.',
  }),
};
