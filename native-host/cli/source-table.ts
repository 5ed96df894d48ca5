import type { Result } from '../../shared/contracts/index.ts';
import { printTable } from './table.ts';

type SourceRow = Result<'list_sources'>['sources'][number];

export function printSources(sources: SourceRow[], whenEmpty: string): void {
  printTable(
    sources,
    {
      TITLE: ({ title }) => title,
      TYPE: ({ type }) => type,
      STATUS: ({ status, duplicate_of }) => (duplicate_of ? `${status}, duplicate` : status),
      WORDS: ({ words }) => words,
    },
    whenEmpty,
  );
}
