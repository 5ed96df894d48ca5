import { listCommand } from '../list-command.ts';
import { dayOf, printTable } from '../table.ts';

export default listCommand({
  tool: 'list_notes',
  summary: "List a notebook's notes",
  examples: ['notes', 'notes -n Biology --json'],
  show: ({ notes }) =>
    printTable(
      notes,
      { TITLE: ({ title }) => title, CHANGED: ({ updated_at }) => dayOf(updated_at) },
      'There are no notes.',
    ),
});
