import type { Feature } from '../../pipeline/feature.ts';
import { artifactCreation, artifactDeletion, artifactRename, artifactRetry, artifactRevision } from './kinds.ts';
import { studioWorkIn } from './listing.ts';
import { download_artifact, list_artifacts, read_artifact } from './read.ts';
import { ARTIFACT_UNDOS } from './undo.ts';
import { update_artifact } from './update.ts';
import { delete_artifact, generate_artifact } from './write.ts';
export const studio = {
  handlers: { generate_artifact, list_artifacts, read_artifact, download_artifact, update_artifact, delete_artifact },
  kinds: [artifactCreation, artifactRevision, artifactRename, artifactRetry, artifactDeletion],
  undos: ARTIFACT_UNDOS,
  ids: { artifact_id: { noun: 'artifact', listedBy: 'list_artifacts', list: studioWorkIn } },
} satisfies Feature;
