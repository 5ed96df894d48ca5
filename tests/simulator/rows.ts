import type { Account, Note, Notebook, Source } from './state.ts';
import { row, time } from './wire.ts';

/** A paragraph for each line. Offsets run on with no newline between blocks. */
export function blocksOf(text: string, start = 0): unknown[] {
  let offset = start;
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [from, to] = [offset, offset + line.length];
      offset = to;
      return [from, to, [[[from, to, [line]]]]];
    });
}

const wordCounts = new WeakMap<Source, { text: string; words: number }>();

function wordsOf(source: Source): number | undefined {
  if (wordCounts.get(source)?.text !== source.text)
    wordCounts.set(source, { text: source.text, words: source.text.match(/\S+/g)?.length ?? 0 });
  return wordCounts.get(source)?.words || undefined;
}

export function sourceRow(source: Source): unknown[] {
  const meta = row({
    0: source.driveId && source.type === 1 ? [source.driveId, 'AONS', 17] : null,
    1: wordsOf(source),
    2: time(source.createdAt),
    3: [source.revision, time(source.createdAt)],
    4: source.type,
    5:
      source.videoId &&
      (source.status === 5
        ? [null, source.videoId]
        : [`https://www.youtube.com/watch?v=${source.videoId}`, source.videoId, 'A channel']),
    6: source.origin ?? 1,
    7: source.url && [source.url],
    9: source.driveId && source.type !== 1 ? [source.driveId, 5, 'application/pdf'] : null,
  });
  return [[source.id], source.title, meta, row({ 1: source.status, 3: source.driveStatus })];
}

export function noteRow(note: Note, withContent = true): unknown[] {
  const meta = row({
    0: note.isSavedAnswer ? 2 : 1,
    1: note.author,
    2: time(note.editedAt),
    3: note.isMindMap ? 5 : null,
    5: time(note.createdAt),
    6: note.isSource || null,
  });
  if (note.tree && withContent)
    return [note.id, note.content, meta, [note.tree[3].map(([, passage]: any) => passage)], note.title, note.tree];
  return [note.id, withContent ? note.content : null, meta, null, note.title];
}

export function limitsRow(account: Account): number[] {
  return [6, 500, account.sourceLimit, 500_000, 2];
}

export function notebookRow(notebook: Notebook, account: Account, listing = false): unknown[] {
  const role = notebook.members[0] === account.email ? 1 : 2;
  const start = row({
    0: notebook.title,
    1: notebook.sources.length ? notebook.sources.map(sourceRow) : null,
    2: notebook.id,
    3: '📓',
    5: row({
      0: role,
      1: false,
      2: true,
      5: time(Date.now()),
      6: 1,
      7: false,
      8: time(notebook.createdAt),
      12: notebook.isPublic === true,
    }),
    7: notebook.chatSettings,
    9: [true, true, true],
    10: limitsRow(account),
  });
  const notes = notebook.notes.filter((note) => !note.deleted).map((note) => noteRow(note, false));
  // Later slots come in a closing object, keyed by index + 1.
  if (listing) return [...start, { 16: notebook.sources.length }];
  return notes.length ? [...start, { 18: notes }] : start;
}
