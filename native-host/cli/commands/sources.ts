import { listCommand } from '../list-command.ts';
import { printSources } from '../source-table.ts';

export default listCommand({
  tool: 'list_sources',
  summary: "List a notebook's sources",
  examples: ['sources', 'sources -n Biology | cut -f2'],
  show({ sources, source_notes = [] }) {
    const notes = source_notes.map((note) => ({ ...note, type: 'note', status: 'ready' }));
    printSources([...sources, ...notes], 'There are no sources. The command "add" adds some.');
  },
});
