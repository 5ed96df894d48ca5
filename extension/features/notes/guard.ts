import { type BridgeError, failure, invalid } from '../../../shared/errors.ts';
import { SEEN_IN_PART } from '../../../shared/messages.ts';
import { REDACTION, Scrubber } from '../../../shared/scrubber.ts';
import type { Note } from '../../google/note-row.ts';
import { needsDelete } from '../../journal/admit.ts';
import { digest } from '../../journal/digest.ts';
import type { Claim } from '../../journal/records.ts';
import { holds, type Summary, type Text } from './kinds.ts';

const VERSION_CHARS = 12;

export async function versionOf({ title, content }: Text): Promise<string> {
  return (await digest([title, content])).replace(/\W/g, '').slice(0, VERSION_CHARS);
}

export interface Wish {
  /** As the caller gave it. */
  version?: string;
  /** What the caller's session last read or wrote. */
  seen?: string;
  /** It only adds, so it can lose nobody's words. */
  isAddition: boolean;
  replacesContent?: boolean;
  mayDelete: boolean;
}

function conflict(version: string, because: string): BridgeError {
  return failure('note_changed', { because, version });
}

/** Refuses a change that would lose an edit. Tells whether the caller knows the present text, and whether it is all the bridge's. */
export async function guardNote(note: Note, claim: Claim | undefined, isOvertaken: boolean, wish: Wish) {
  const version = await versionOf(note);
  const isAsWritten = claim?.wrote !== undefined && (await holds(claim.wrote as Summary, note));
  const expected = wish.version ?? (wish.seen === SEEN_IN_PART ? undefined : wish.seen);
  const isKnown = expected ? expected === version : isAsWritten;
  if (wish.version && !isKnown) throw conflict(version, 'That is not the present version of the note');
  if (wish.isAddition) return { isKnown, isAsWritten };

  if (wish.replacesContent && !expected && wish.seen)
    throw conflict(version, 'This session has seen only the shortened text of the note, and the rest would be lost');
  if (isOvertaken && !wish.version)
    throw conflict(version, 'The note has changed since an earlier try of this call, which may have landed first');
  if (!isKnown && (expected || claim?.wrote))
    throw conflict(version, 'The note has changed since it was last read or written here');
  if (!wish.mayDelete && (!isAsWritten || claim?.isEdited))
    throw needsDelete('note', note.id, 'has been edited by someone else (append still works)');
  return { isKnown, isAsWritten };
}

function redactionsIn(text: string): number {
  return text.split(REDACTION).length - 1;
}

/** What is handed out can have a credential replaced. Writing that back would lose the original. */
export function refuseRedacted(next: string | undefined, stored: string): void {
  if (!next?.includes(REDACTION) || next === stored) return;
  if (redactionsIn(next) <= redactionsIn(stored) && new Scrubber().text(stored) === stored) return;
  throw invalid(
    `The new text holds ${REDACTION}, which stands for a credential that the note really has, and would replace it. Nothing was changed. Use append, or leave that mark out.`,
  );
}
