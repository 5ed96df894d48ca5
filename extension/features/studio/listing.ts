import { perView } from '../../pipeline/context.ts';
import { unlisted } from '../../pipeline/unlisted.ts';
import { artifactCreation } from './kinds.ts';
import type { Artifact } from './wire.ts';
import { listArtifacts } from './wire.ts';
/** Newest first. One that was just started counts even while Google's listing lacks it, or an older one would be taken for it. */
export const artifactsIn = perView(async ({ google, locked }) => {
  const listed = await google.read(listArtifacts(locked.id));
  const started = (await unlisted(artifactCreation, [locked.account, locked.id], listed)).map(
    ({ id, intent: { kind, sourceIds } }): Artifact => ({
      id,
      kind,
      sourceIds,
      title: '',
      status: 'queued',
      createdAt: undefined,
      row: [],
    }),
  );
  const madeAt = ({ createdAt }: Artifact) => createdAt ?? Number.MAX_SAFE_INTEGER;
  return [...started, ...listed].sort((a, b) => madeAt(b) - madeAt(a));
});
