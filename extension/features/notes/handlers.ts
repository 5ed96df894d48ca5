import { failure, invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { SEEN_IN_PART } from '../../../shared/messages.ts';
import { pageOf } from '../../../shared/paging.ts';
import { Scrubber } from '../../../shared/scrubber.ts';
import { shorten } from '../../../shared/text.ts';
import type { Note } from '../../google/note-row.ts';
import { isoTime } from '../../google/slots.ts';
import { digest, digestOfWords } from '../../journal/digest.ts';
import type { Plan } from '../../journal/kind.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { guardNote, refuseRedacted, versionOf } from './guard.ts';
import { holds, noteAppend, noteCreation, noteDeletion, noteUpdate, summarise, type Text } from './kinds.ts';
import { notesIn } from './listing.ts';
import { saveAsNote } from './saved-answer.ts';
import { createNote, deleteNotes, looksLikeMindMap, updateNote } from './wire.ts';

const PREVIEW_CHARS = 1000;
/** Enough of a shortened text, with its ellipsis, to know it by. */
const PREVIEW_END_CHARS = 24;
const SENT_TWICE =
  'The request went out twice. If someone edited the note in those seconds, their edit may be lost. Tell the user.';

/** The shortened text of a long note. The margin keeps a secret at the cut whole for the scrubber. */
function previewOf({ content }: Note, scrubber: Scrubber): string | undefined {
  if (content.length <= PREVIEW_CHARS) return undefined;
  return shorten(scrubber.text(content.slice(0, PREVIEW_CHARS * 2)), PREVIEW_CHARS);
}

/** Gives the version of a text that the caller now knows whole, and has the session remember it. */
export async function handOut(id: string, text: Text, { receipt }: NotebookContext): Promise<string> {
  receipt.notes[id] = await versionOf(text);
  return receipt.notes[id];
}

export const list_notes: Handler<'list_notes'> = async ({ note_id, cursor }, context) => {
  const notes = (await notesIn(context.view)).filter((note) => (note_id ? note.id === note_id : !note.isMindMap));
  const rows = notes.map((note) => {
    const preview = note_id ? undefined : previewOf(note, context.scrubber);
    return {
      id: note.id,
      title: note.title,
      content: preview ?? note.content,
      total_chars: preview ? note.content.length : undefined,
      is_source: note.isSource || undefined,
      is_saved_answer: note.isSavedAnswer || undefined,
      looks_like_mind_map: looksLikeMindMap(note) || undefined,
      updated_at: isoTime(note.editedAt),
    };
  });
  const { items, ...paging } = pageOf(rows, cursor, ({ id }) => id);
  const shown = await Promise.all(
    items.map(async (row) => (row.total_chars ? row : { ...row, version: await handOut(row.id, row, context) })),
  );
  for (const { id, total_chars } of items) if (total_chars) context.receipt.notes[id] = SEEN_IN_PART;
  const truncated = items.some(({ total_chars }) => total_chars)
    ? 'Notes with total_chars are cut short. Pass note_id to read one whole, with its version.'
    : undefined;
  return { notes: shown, ...paging, truncated };
};

/** `onEcho` hears what Google stored. */
export function creationOf(
  notebook: string,
  { title, content, isSource }: Text & { isSource: boolean },
  intent: { title: string; words: string },
  onEcho?: (note: Note | undefined) => void,
): Plan<typeof intent, Note> {
  return {
    kind: noteCreation,
    items: [{ intent, identity: isSource ? [title, content, isSource] : [title, content], label: title }],
    async send(sender) {
      const echo = await sender.send(createNote(notebook, title, content, isSource));
      onEcho?.(echo);
      return [echo];
    },
    async finish(sender, _item, note) {
      const echo = await sender.send(updateNote(notebook, { ...note, content }));
      onEcho?.(echo);
      return echo;
    },
  };
}

export function noteDeletionOf(notebook: string, id: string): Plan<{ id: string }, Note> {
  return {
    kind: noteDeletion,
    items: [{ intent: { id }, label: `note ${id}` }],
    send: (sender) => sender.send(deleteNotes(notebook, [id])).then(() => undefined),
  };
}

export const create_note: Handler<'create_note'> = async (
  { title: given, content, answer_id, as_source: asSource = false },
  context,
) => {
  if (answer_id && content === undefined) return saveAsNote(answer_id, given, asSource, context);
  if (answer_id || content === undefined) throw invalid('Give either content or answer_id.');
  const title = given ?? 'Untitled note';
  const intent = { title, words: await digestOfWords(content) };
  let echo: Note | undefined;
  const plan = creationOf(context.view.locked.id, { title, content, isSource: asSource }, intent, (note) => {
    echo = note;
  });
  const { writes, listing, report } = await context.write(plan);
  const note_id = writes[0]?.objectId ?? '';
  const note = thingWithId(listing, note_id);
  if (report.replayed && note && !(await holds(intent, note))) return { note_id, changed_since: true, ...report };
  return { note_id, version: await handOut(note_id, echo?.content ? echo : { title, content }, context), ...report };
};

export function appended(content: string, text: string): string {
  const whole = content && !content.endsWith('\n') ? `${content}\n${text}` : content + text;
  if (whole.length <= LIMITS.noteChars) return whole;
  throw invalid(`That would take the note past ${LIMITS.noteChars} characters. Make another note.`);
}

function refuseLoss(note: Note, { title, content }: Partial<Text>): void {
  if (note.isSavedAnswer)
    throw invalid('That note is a saved answer, and an update could lose its citations. Make a new note instead.');
  refuseRedacted(title, note.title);
  refuseRedacted(content, note.content);
  const cut = previewOf(note, new Scrubber())?.slice(-PREVIEW_END_CHARS);
  if (cut && content?.includes(cut) && !note.content.includes(cut)) throw failure('note_shortened');
}

export const update_note: Handler<'update_note'> = async (
  { note_id, title, content, append, version, seen },
  context,
) => {
  if (content !== undefined && append !== undefined) throw invalid('Give content or append, not both.');
  if ((title ?? content ?? append) === undefined) throw invalid('Give a new title, new content or text to append.');
  const wish = {
    version,
    seen,
    isAddition: append !== undefined && !title,
    replacesContent: content !== undefined,
    mayDelete: context.place.may.delete,
  };
  const revised = (note: Note): Note => ({
    ...note,
    title: title ?? note.title,
    content: append === undefined ? (content ?? note.content) : appended(note.content, append),
  });
  /** The note as this call left it, if the caller knows all of that. */
  let known: Text | undefined;
  let copies = 0;
  const steps: Pick<Plan<unknown, Note>, 'guard' | 'send'> = {
    async guard(note, claim, isOvertaken) {
      const { isKnown, isAsWritten } = await guardNote(note, claim, isOvertaken, wish);
      refuseLoss(note, { title, content });
      const next = revised(note);
      if (isKnown || content !== undefined) known = next;
      return { wrote: known || isAsWritten ? await summarise(next) : undefined, isEdited: !isAsWritten };
    },
    async send(sender, _items, listing) {
      const note = thingWithId(listing, note_id);
      if (!note) throw notInNotebook('note', note_id, 'list_notes');
      const echo = await sender.send(updateNote(context.view.locked.id, revised(note))).finally(() => {
        copies += sender.trace.resent === 'yes' ? 2 : 1;
      });
      known &&= echo ?? known;
      return [echo];
    },
  };
  const label = title ?? `note ${note_id}`;
  const update = { id: note_id, title, content: content && (await digest(content)) };
  const addition = { id: note_id, title, text: append ?? '' };
  // Whoever gives the version has seen the note, so the same line on a later version is no retry.
  const identity = version ? [addition, version] : addition;
  const { writes, listing, report } = await (append === undefined
    ? context.write({ ...steps, kind: noteUpdate, items: [{ intent: update, label }] })
    : context.write({ ...steps, kind: noteAppend, items: [{ intent: addition, identity, label }] }));

  const note = thingWithId(listing, note_id);
  if (report.replayed && note) {
    const stands = await (append === undefined
      ? holds(update, note)
      : noteAppend.isDone(addition, note, writes[0]?.before ?? []));
    if (!stands) return { note_id, changed_since: true, ...report };
    const wrote = writes[0]?.claimAfter?.wrote;
    if (wrote && content !== undefined && (await holds(wrote, note))) known = note;
  }
  const warning = copies > 1 ? SENT_TWICE : undefined;
  return { note_id, version: known && (await handOut(note_id, known, context)), warning, ...report };
};

export const delete_note: Handler<'delete_note'> = async ({ note_id, version, seen }, { view, place, write }) => {
  const { report } = await write({
    ...noteDeletionOf(view.locked.id, note_id),
    async guard(note, claim, isOvertaken) {
      await guardNote(note, claim, isOvertaken, { version, seen, isAddition: false, mayDelete: place.may.delete });
      return undefined;
    },
  });
  return { note_id, ...report };
};
