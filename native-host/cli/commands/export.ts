import { resolve } from 'node:path';
import { invalid, personText } from '../../../shared/errors.ts';
import { expandHome } from '../../files/project.ts';
import { defineCommand } from '../command.ts';
import { printJson, printLine, SOME_FAILED } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

export default defineCommand({
  summary: 'Save a notebook as a folder of Markdown, or update that folder',
  examples: ['export .', 'export backups -n Biology --media'],
  words: '[dir]',
  flags: { media: { help: 'Also save audio, video, pictures and decks' }, ...TERMINAL_FLAGS },
  async run(values, [given]) {
    if (!given) throw invalid('Give the folder to export into, such as ".".');
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const destination_dir = resolve(expandHome(given));
      const result = await terminal.call('export_notebook', { destination_dir, media: values.media });
      const { folder, counts, edited, left_out, failed, truncated } = result;
      if (counts.failed) process.exitCode = SOME_FAILED;
      if (values.json) return printJson(result);
      const lines = [
        ...edited.map((path) => `Kept as you edited it: ${path}. Move it away to get the newer version.`),
        ...left_out.map(({ item, reason }) => `Left out: ${item}: ${reason}`),
        ...failed.map((error) => `Failed: ${error.item}: ${personText(error)}`),
        ...(truncated ? [truncated] : []),
        `${folder}: ${counts.written} written, ${counts.unchanged} unchanged, ${counts.failed} failed`,
      ];
      for (const line of lines) printLine(line);
    });
  },
});
