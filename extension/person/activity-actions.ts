import * as z from 'zod';
import { WRITTEN } from '../pipeline/activity.ts';
import { activityStore, clearActivity, deedsBefore } from '../pipeline/activity-store.ts';
import { action, noInput } from './action.ts';
import { isUndoable, undoDeed, undoSession } from './undo-deeds.ts';

const PAGE = 50;
const Texts = z.object({ before: z.object({ title: z.string(), content: z.string() }) });

async function activity(before: number | null) {
  const deeds = await deedsBefore(before ?? Number.MAX_VALUE, PAGE + 1);
  return {
    deeds: deeds.slice(0, PAGE).map((deed) => ({ ...deed, canUndo: isUndoable(deed) })),
    hasMore: deeds.length > PAGE,
  };
}

/** Of the note that a deed wrote, changed or deleted. */
async function noteTexts(id: string) {
  const kept = await (await activityStore()).getAll('kept', IDBKeyRange.bound([id], [id, []]), 2);
  const before = kept.flatMap(({ data }) => Texts.safeParse(data).data?.before ?? [])[0];
  const written = kept.find(({ subject }) => subject === WRITTEN)?.data;
  return { before, written: typeof written === 'string' ? written : undefined };
}

export const ACTIVITY_ACTIONS = {
  activity: action(z.number().nullable(), activity),
  noteTexts: action(z.string(), noteTexts),
  undoDeed: action(z.string(), undoDeed),
  undoSession: action(z.string(), undoSession),
  clearActivity: action(noInput, clearActivity),
};
