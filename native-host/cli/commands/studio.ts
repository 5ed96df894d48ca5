import { listCommand } from '../list-command.ts';
import { dayOf, printTable } from '../table.ts';

export default listCommand({
  tool: 'list_artifacts',
  summary: "List a notebook's Studio work",
  examples: ['studio', 'studio -n Biology --json'],
  show: ({ artifacts }) =>
    printTable(
      artifacts,
      {
        TITLE: ({ title }) => title,
        KIND: ({ kind }) => kind,
        STATUS: ({ status }) => status,
        MADE: ({ created_at }) => dayOf(created_at),
      },
      'There is no Studio work. The command "make" makes some.',
    ),
});
