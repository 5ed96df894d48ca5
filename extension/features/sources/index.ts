import type { Feature } from '../../pipeline/feature.ts';
import type { IdList } from '../../pipeline/ownership.ts';
import { sourceRefresh } from './drive-refresh.ts';
import { sourceCreation, sourceDeletion, sourceRename } from './kinds.ts';
import { labelCreation, sourceLabels } from './label-kinds.ts';
import { label_sources } from './labels.ts';
import { list_sources } from './list.ts';
import { read_source, search_sources } from './read.ts';
import { SOURCE_UNDOS } from './undo.ts';
import { update_source } from './update.ts';
import { add_source, delete_source } from './write.ts';

const sourceIds: IdList = {
  noun: 'source',
  listedBy: 'list_sources',
  list: (view) => view.notebook().then(({ sources, sourceNotes }) => [...sources, ...sourceNotes]),
};

export const sources = {
  handlers: { list_sources, read_source, search_sources, label_sources, add_source, update_source, delete_source },
  kinds: [sourceCreation, sourceDeletion, sourceRename, sourceRefresh, labelCreation, sourceLabels],
  undos: SOURCE_UNDOS,
  ids: { source_id: sourceIds, source_ids: sourceIds },
} satisfies Feature;
