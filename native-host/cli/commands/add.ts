import type { Grant } from '../../../shared/allowlist.ts';
import type { Result } from '../../../shared/contracts/index.ts';
import { type ErrorCode, errorBody, invalid, personText } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { type Addition, planAdditions } from '../additions.ts';
import { defineCommand } from '../command.ts';
import { EXIT_CODES, printJson, printLine, SOME_FAILED } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

type Added = Pick<Result<'add_source'>, 'sources' | 'failed'>;

const GRANTS: Record<Addition['type'], Grant> = { text: 'write', file: 'write', url: 'web', drive: 'drive' };
/** After these, the next item would fare no better. */
const STOPPING: string[] = [
  'BROWSER_UNAVAILABLE',
  'AUTH_REQUIRED',
  'ALLOWLIST_DENIED',
  'SESSION_UNLOCKED',
  'RESOURCE_EXHAUSTED',
] satisfies ErrorCode[];

async function addOne(terminal: TerminalSession, { type, content, name }: Addition, title?: string): Promise<Added> {
  try {
    return await terminal.write('add_source', { type, content, title });
  } catch (error) {
    return { sources: [], failed: [{ ...errorBody(error), item: name }] };
  }
}

function show({ sources, failed }: Added): void {
  for (const { title, status, warning = '' } of sources) printLine(`Added: ${title} (${status}) ${warning}`);
  for (const error of failed) printLine(`Failed: ${error.item}: ${personText(error)}`);
}

export default defineCommand({
  summary: 'Add files, folders, web or Drive links, or text from stdin, as sources',
  words: '[things...]',
  examples: ['add papers/ https://en.wikipedia.org/wiki/Tea', 'add - --title "Lecture 3" < lecture.txt'],
  flags: { title: { value: 'TEXT', help: 'For one file, or for stdin' }, ...TERMINAL_FLAGS },
  async run(values, things) {
    if (!things.length) throw invalid('Give files, folders, links, or "-" to read text from stdin.');
    await TerminalSession.run(values, async (terminal) => {
      const { additions, skipped } = await planAdditions(things, await terminal.session.roots());
      if (values.title && additions.length > 1) throw invalid('--title is for one source, and these are several.');
      if (!values.json) for (const { item, reason } of skipped) printLine(`Skipped: ${item} ${reason}.`);
      if (!additions.length)
        throw invalid('There is nothing to add: the folder has no document, picture or recording.');
      await terminal.requireNotebook();
      const needs = new Set<Grant>(['write', ...additions.map(({ type }) => GRANTS[type])]);
      await terminal.watch((activity) => terminal.session.checkLock(undefined, activity, [...needs]));

      const results: Added[] = [];
      for (const addition of additions) {
        const result = await addOne(terminal, addition, values.title);
        results.push(result);
        if (!values.json) show(result);
        if (result.failed.some(({ code }) => STOPPING.includes(code))) break;
      }
      const [sources, failed] = [results.flatMap((each) => each.sources), results.flatMap((each) => each.failed)];
      const not_tried = additions.slice(results.length).map(({ name }) => name);
      if (failed[0]) process.exitCode = sources.length ? SOME_FAILED : EXIT_CODES[failed[0].code as ErrorCode];
      if (values.json) return printJson({ ok: sources.length > 0, sources, failed, skipped, not_tried });
      for (const name of not_tried) printLine(`Not tried: ${name}`);
      printLine(`${counted(sources.length, 'source')} added, ${failed.length} failed.`);
    });
  },
});
