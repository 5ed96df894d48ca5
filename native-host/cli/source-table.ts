import type { Result } from '../../shared/contracts/index.ts';
import { printTable } from './table.ts';

export type SourceRow = Result<'list_sources'>['sources'][number];

export function isDuplicate(source: SourceRow): boolean {
  return 'duplicate_of' in source && Boolean(source.duplicate_of);
}

export function printSources(sources: SourceRow[], whenEmpty: string): void {
  printTable(
    sources,
    {
      TITLE: ({ title }) => title,
      TYPE: ({ type }) => type,
      STATUS: (source) => (isDuplicate(source) ? `${source.status}, duplicate` : source.status),
      WORDS: ({ words }) => words,
    },
    whenEmpty,
  );
}
