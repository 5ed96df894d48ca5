import type { Feature } from '../../pipeline/feature.ts';
import { artifactCreation, artifactDeletion } from './kinds.ts';
import { studioWorkIn } from './listing.ts';
import { download_artifact, list_artifacts, read_artifact } from './read.ts';
import { ARTIFACT_UNDOS } from './undo.ts';
import { delete_artifact, generate_artifact } from './write.ts';
export const studio = {
  handlers: { generate_artifact, list_artifacts, read_artifact, download_artifact, delete_artifact },
  kinds: [artifactCreation, artifactDeletion],
  undos: ARTIFACT_UNDOS,
  ids: { artifact_id: { noun: 'artifact', listedBy: 'list_artifacts', list: studioWorkIn } },
} satisfies Feature;
