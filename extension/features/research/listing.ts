import { perView } from '../../pipeline/context.ts';
import { unlisted } from '../../pipeline/unlisted.ts';
import { researchCreation } from './kinds.ts';
import { justStarted, listRuns } from './wire.ts';
export const runsIn = perView(async ({ google, locked }) => {
  const listed = await google.read(listRuns(locked.id));
  const started = await unlisted(researchCreation, [locked.account, locked.id], listed);
  return [...started.map(({ id, intent }) => justStarted(id, intent)), ...listed];
});
