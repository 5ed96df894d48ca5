import type { Feature } from '../../pipeline/feature.ts';
import type { IdList } from '../../pipeline/ownership.ts';
import { sourceCreation, sourceDeletion, sourceRename } from './kinds.ts';
import { list_sources, read_source, search_sources } from './read.ts';
import { SOURCE_UNDOS } from './undo.ts';
import { add_source, delete_source } from './write.ts';

const sourceIds: IdList = {
  noun: 'source',
  listedBy: 'list_sources',
  list: (view) => view.notebook().then(({ sources, sourceNotes }) => [...sources, ...sourceNotes]),
};

export const sources = {
  handlers: { list_sources, read_source, search_sources, add_source, delete_source },
  kinds: [sourceCreation, sourceDeletion, sourceRename],
  undos: SOURCE_UNDOS,
  ids: { source_id: sourceIds, source_ids: sourceIds },
} satisfies Feature;
