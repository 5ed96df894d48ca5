import { BridgeError } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import type { Note } from '../../google/note-row.ts';
import { digest, digestOfWords } from '../../journal/digest.ts';
import type { Plan } from '../../journal/kind.ts';
import type { Claim } from '../../journal/records.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { Reversal, Undo, Undone } from '../../pipeline/undo.ts';
import { NOT_KEPT, removal } from '../../pipeline/undo.ts';
import { appended, creationOf, noteDeletionOf } from './handlers.ts';
import type { Summary } from './kinds.ts';
import { holds, noteUpdate, summarise } from './kinds.ts';
import { updateNote } from './wire.ts';

type Before = Pick<Note, 'title' | 'content' | 'isSource' | 'isSavedAnswer'>;

async function keep({ title, content, isSource, isSavedAnswer }: Note): Promise<Before> {
  return { title, content, isSource, isSavedAnswer };
}

async function requireUnedited(left: Summary | undefined, note: Note): Promise<void> {
  if (left && (await holds(left, note))) return;
  throw new BridgeError('CONFLICT', `“${shorten(note.title, 80)}” has been edited since, so it stays as it is.`);
}

function deletion(notebook: string, id: string, leftAs: (claim: Claim | undefined) => Summary | undefined) {
  const guard: Plan<{ id: string }, Note>['guard'] = async (note, claim) =>
    void (await requireUnedited(leftAs(claim), note));
  return { plan: removal({ ...noteDeletionOf(notebook, id), guard }) };
}

async function rewriting(
  { id, notebook, kept }: Undone<unknown, Before>,
  leftAs: (before: Before) => Promise<Summary>,
): Promise<Reversal> {
  if (!kept) return NOT_KEPT;
  const { title, content } = kept.before;
  const plan: Plan<Summary & { id: string }, Note> = {
    kind: noteUpdate,
    items: [{ intent: { id, title, content: await digest(content) }, label: title }],
    vouchesFor: () => true,
    async guard(note) {
      await requireUnedited(await leftAs(kept.before), note);
      return { isEdited: false };
    },
    async send(sender, _items, listing) {
      const note = thingWithId(listing, id);
      return [note && (await sender.send(updateNote(notebook, { ...note, title, content })))];
    },
  };
  return { plan };
}

const creation: Undo<Summary> = {
  kind: 'note',
  reverse: async ({ id, notebook, write }) => deletion(notebook, id, () => write.intent),
};

const saving: Undo = {
  kind: 'saved-answer',
  reverse: async ({ id, notebook }) => deletion(notebook, id, (claim) => claim?.wrote as Summary | undefined),
};

const update: Undo<Summary, Note, Before> = {
  kind: 'note-update',
  keep,
  reverse(undone) {
    const { title, content } = undone.write.intent;
    return rewriting(undone, async (before) => ({
      title: title ?? before.title,
      content: content ?? (await digest(before.content)),
    }));
  },
};

const append: Undo<{ title?: string; text: string }, Note, Before> = {
  kind: 'note-append',
  keep,
  reverse(undone) {
    const { title, text } = undone.write.intent;
    return rewriting(undone, (before) =>
      summarise({ title: title ?? before.title, content: appended(before.content, text) }),
    );
  },
};

const deleting: Undo<unknown, Note, Before> = {
  kind: 'note-deletion',
  keep,
  async reverse({ notebook, kept }) {
    if (!kept) return NOT_KEPT;
    const { title, content, isSavedAnswer } = kept.before;
    if (!content) return `“${shorten(title, 80)}” had no text, so there is nothing to bring back.`;
    return {
      plan: creationOf(notebook, kept.before, { title, words: await digestOfWords(content) }),
      remark: isSavedAnswer ? `“${shorten(title, 80)}” is back as a plain note, without its citations.` : undefined,
    };
  },
};

export const NOTE_UNDOS: Undo[] = [creation, saving, update, append, deleting];
