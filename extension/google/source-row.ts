import { at, named, numberAt, required, textAt, timeAt } from './slots.ts';

const STATUSES = { 1: 'processing', 2: 'ready', 3: 'failed', 4: 'deleting', 5: 'pending' } as const;
const DRIVE_STATUSES = { 1: 'unreachable', 2: 'syncing', 3: 'active', 4: 'deleted', 5: 'access_denied' } as const;
// biome-ignore format: a table
const TYPES = {
  1: 'google_doc', 2: 'google_slides', 3: 'pdf', 4: 'text', 5: 'web_page', 6: 'powerpoint', 7: 'google_sheet',
  8: 'markdown', 9: 'youtube', 10: 'media', 11: 'word', 12: 'excel', 13: 'image', 14: 'drive_file', 15: 'gmail',
  16: 'csv', 17: 'epub', 18: 'gemini_chat', 19: 'ai_mode_chat', 20: 'play_book',
} as const;

export type Source = ReturnType<typeof decodeSource>;

export function decodeSource(row: unknown) {
  const meta = at(row, 2);
  const driveStatus = numberAt(row, 3, 3);
  return {
    id: required('the id of a source', textAt(row, 0, 0)),
    title: textAt(row, 1) ?? '',
    type: named(TYPES, numberAt(meta, 4)),
    status: named(STATUSES, numberAt(row, 3, 1)),
    /** A row may have no status at all, which is not the same as one that we do not know. */
    isUsable: (numberAt(row, 3, 1) ?? 2) === 2,
    driveStatus: driveStatus ? named(DRIVE_STATUSES, driveStatus) : undefined,
    url: textAt(meta, 7, 0) ?? textAt(meta, 5, 0),
    videoId: textAt(meta, 5, 1),
    driveId: textAt(meta, 0, 0) ?? textAt(meta, 9, 0),
    words: numberAt(meta, 1),
    createdAt: timeAt(meta, 2),
    /** Changes whenever the content may have. */
    revision:
      at(meta, 3) === undefined
        ? undefined
        : `${textAt(meta, 3, 0)} ${timeAt(meta, 3, 1)} ${timeAt(meta, 14)} ${numberAt(meta, 1)}`,
  };
}
