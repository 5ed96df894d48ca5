import { narrowed, placed } from '../places/places.ts';
import type { ServerPart } from '../session/part.ts';
import { byLabel } from './by-label.ts';

export const search_sources: ServerPart<'search_sources'> = async (input, session, activity) => {
  const found = await session.send(
    'search_sources',
    await narrowed(await byLabel(input, session, activity), session, activity),
    activity,
  );
  return { ...found, passages: await placed(found.passages, found.notebook_id, session, activity) };
};
