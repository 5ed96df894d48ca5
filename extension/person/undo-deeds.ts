import pLimit from 'p-limit';
import { Turns } from '../../shared/async.ts';
import { errorBody, hasCode, hasReason, personText } from '../../shared/errors.ts';
import { isUnresolved, type Write } from '../journal/records.ts';
import type { Deed } from '../pipeline/activity-store.ts';
import { activityStore, keptFor } from '../pipeline/activity-store.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';
import { openJournal, placeAt } from '../pipeline/open-journal.ts';
import { noteSourcesChanged } from '../pipeline/source-changes.ts';
import type { Undone } from '../pipeline/undo.ts';
import { undoFor } from '../pipeline/undo.ts';

const AT_ONCE = 4;
const turns = new Turns();

async function presentId(id: string): Promise<string> {
  const moved = await (await activityStore()).get('moved', id);
  return moved ? presentId(moved) : id;
}

/** Gives whether anything was taken back, and what the person should know. It throws where a second click could do better, or a later edit stands in the way. */
async function undoWrite(
  deed: Deed,
  { account, id: notebook }: LockedNotebook,
  write: Write,
): Promise<{ changed: boolean; remark?: string }> {
  const id = await presentId(write.objectId ?? write.subject);
  const kept = (await keptFor(deed.id, write.subject)) as Undone<unknown, unknown>['kept'];
  const reversal = (await undoFor(write.kind)?.reverse({ write, id, notebook, kept })) ?? 'That cannot be undone.';
  if (typeof reversal === 'string') return { changed: false, remark: reversal };
  const { plan, remark } = reversal;
  const journal = await openJournal();
  const place = placeAt(account, notebook, { id: notebook, account, allow: ['write'], confirm: false });
  // Its own identity, so that it is never taken for another write of the same text.
  const items = plan.items.map((item) => ({ ...item, identity: ['undo', write.id] }));
  const isForPerson = !kept?.claim?.isOurs;
  const outcome = await journal
    .run(place, 'undo', `undo ${write.id}`, { ...plan, items, isForPerson })
    .catch((error) => {
      if (hasReason(errorBody(error), 'not_in_notebook')) return undefined;
      throw error;
    });
  noteSourcesChanged(notebook);
  const [made] = outcome?.writes ?? [];
  if (!made) return { changed: false, remark: 'It has been deleted since.' };
  await journal.markReturned([made.id]);
  const objectId = made.objectId ?? id;
  if (objectId !== id) await (await activityStore()).put('moved', objectId, id);
  // It belongs to whom it belonged.
  if (kept && !made.isGuess)
    await journal.store.save([], { claims: [{ isOurs: false, ...kept.claim, place: made.place, objectId }] });
  return { changed: true, remark };
}

async function undo(id: string): Promise<void> {
  const db = await activityStore();
  const deed = await db.get('deeds', id);
  const { notebook, key } = deed ?? {};
  if (!deed || !notebook || !key || deed.undo?.isWhole) return;
  const writes = await (await openJournal()).earlier({ account: notebook.account, notebookId: notebook.id }, key);
  const done = new Set(deed.undo?.done);
  let changed = deed.undo?.changed ?? false;
  const remarks = new Set<string>();
  const confirmed = writes.filter(({ state }) => state === 'CONFIRMED');
  // A write that an earlier deed made, and this one only came upon, is that deed's to undo.
  const own = confirmed.filter((write) => write.key === key);
  await pLimit(AT_ONCE).map(
    own.filter(({ id }) => !done.has(id)),
    async (write) => {
      try {
        const outcome = await undoWrite(deed, notebook, write);
        changed ||= outcome.changed;
        if (outcome.remark) remarks.add(outcome.remark);
        done.add(write.id);
      } catch (error) {
        remarks.add(
          hasCode(error, 'MUTATION_UNKNOWN')
            ? "Google's reply was lost. Click Undo again to check."
            : personText(errorBody(error)),
        );
      }
    },
  );
  if (writes.some(isUnresolved))
    remarks.add('It is not known yet whether all of it landed. Try again once the popup no longer lists it.');
  else if (!own.length) remarks.add('It changed nothing.');
  const isWhole = own.every(({ id }) => done.has(id)) && !writes.some(isUnresolved);
  await db.put('deeds', { ...deed, undo: { done: [...done], remarks: [...remarks], isWhole, changed } });
}

/** One at a time, so that a second click finds the first one's work. */
export function undoDeed(id: string): Promise<void> {
  return turns.take(['undo'], () => undo(id));
}

/** Newest first, since each may rest on the one before. */
export async function undoSession(session: string): Promise<void> {
  const deeds = await (await activityStore()).getAllFromIndex('deeds', 'session', session);
  for (const { id } of deeds.filter(isUndoable).sort((a, b) => b.order - a.order)) await undoDeed(id);
}

export function isUndoable({ key, failure, undo }: Deed): boolean {
  return key !== undefined && !undo?.isWhole && (!failure || failure === 'MUTATION_UNKNOWN');
}
