import { confirm } from '@clack/prompts';
import { invalid, personText } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { defineCommand } from '../command.ts';
import { theOneNamed } from '../named.ts';
import { answerTo, canPrompt } from '../prompts.ts';
import { printSources } from '../source-table.ts';
import { printJson, printLine, SOME_FAILED } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

async function isConfirmed(count: number): Promise<boolean> {
  const message = `Delete ${counted(count, 'source')} for good?`;
  return answerTo<boolean>(confirm({ message, initialValue: false, output: process.stderr }));
}

export default defineCommand({
  summary: 'Delete sources: those that you name, the failed ones or the duplicates',
  words: '[sources...]',
  examples: ['remove --failed --duplicates', 'remove "Old draft.pdf" --yes'],
  flags: {
    failed: { help: 'Those that Google could not read' },
    duplicates: { help: 'Those that repeat another, which stays' },
    'dry-run': { help: 'Only list them' },
    yes: { short: 'y', help: 'Do not ask' },
    ...TERMINAL_FLAGS,
  },
  async run(values, words) {
    if (!words.length && !values.failed && !values.duplicates)
      throw invalid('Name sources, or give --failed or --duplicates.');
    if (!values.yes && !values['dry-run'] && (values.json || !canPrompt()))
      throw invalid('Nobody can be asked here. Add --yes to delete, or --dry-run to see what would go.');
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const { sources } = await terminal.callWhole('list_sources', {});
      const named = words.map((word) => theOneNamed('source', word, sources).id);
      const isUnwanted = ({ id, status, duplicate_of }: (typeof sources)[number]) =>
        named.includes(id) ||
        (values.failed && status === 'failed') ||
        (values.duplicates && duplicate_of && !named.includes(duplicate_of));
      let chosen = sources.filter(isUnwanted);
      if (!values.json) printSources(chosen, 'There is nothing to remove.');
      if (!chosen.length || values['dry-run']) {
        if (values.json) printJson({ ok: true, sources: chosen, deleted: [], failed: [] });
        return;
      }
      if (!values.yes) {
        if (!(await isConfirmed(chosen.length))) return;
        // While the question waited, a duplicate may have become the last copy.
        const stillUnwanted = (await terminal.callWhole('list_sources', {})).sources.filter(isUnwanted);
        chosen = chosen.filter(({ id }) => stillUnwanted.some((source) => source.id === id));
        if (!chosen.length) return printLine('The notebook has changed meanwhile, and there is nothing to remove.');
      }
      const result = await terminal.write('delete_source', { source_ids: chosen.map(({ id }) => id) });
      if (result.failed.length) process.exitCode = SOME_FAILED;
      if (values.json) return printJson({ ...result, sources: chosen });
      for (const error of result.failed) printLine(`Failed: ${error.item}: ${personText(error)}`);
      printLine(`${counted(result.deleted.length, 'source')} deleted.`);
    });
  },
});
