import { type BridgeError, failure } from '../../shared/errors.ts';
import type { Change, Plan } from './kind.ts';
import { notInNotebook } from './not-in-notebook.ts';
import { isOver, isUnresolved, type Write } from './records.ts';
import { isUntouched, type Look, noRoom, thingWithId } from './sighting.ts';

export function needsDelete(noun: string, id: string, because: string): BridgeError {
  return failure('delete_grant_missing', { noun, id, because });
}

async function isDue({ kind, neverFrozen }: Plan, write: Write, { listing }: Look): Promise<boolean> {
  if (write.state === 'PREPARED' || isOver(write)) return true;
  if (!isUnresolved(write)) return false;
  if (kind.type === 'creation') return neverFrozen === true && !write.objectId;
  const target = thingWithId(listing, write.subject);
  // On an untouched target a second copy writes just what the first would have.
  return !kind.isCumulative || (target !== undefined && (await isUntouched(kind, write, target)));
}

async function admitChange(plan: Plan, kind: Change, write: Write, { listing, store, place }: Look): Promise<void> {
  const target = thingWithId(listing, write.subject);
  if (!target) throw notInNotebook(kind.noun, write.subject, kind.listedBy);
  const claim = await store.claim(write.place, target.id);
  if (!place.may.delete && !claim?.isOurs && !plan.vouchesFor?.(target))
    throw needsDelete(kind.noun, target.id, 'is not known to have been made through this bridge');
  const isOvertaken = write.state !== 'PREPARED' && !(await isUntouched(kind, write, target));
  write.claimAfter = await plan.guard?.(target, claim, isOvertaken);
  write.targetTitle = target.title;
  write.before = await kind.observe(write.intent, target);
}

/** Gives the writes that are to be sent, each with what was there before it. It refuses before anything is journalled. */
export async function admit(plan: Plan, writes: Write[], look: Look): Promise<Write[]> {
  const { kind } = plan;
  const due: Write[] = [];
  for (const write of writes) if (await isDue(plan, write, look)) due.push(write);
  if (kind.type === 'change') {
    await Promise.all(due.map((write) => admitChange(plan, kind, write, look)));
    return due;
  }
  const full = due.length > 0 && noRoom(kind.noun, look.listing, due.length);
  if (full) throw full;
  // One that is sent anew keeps its list, so that an earlier copy still counts as new.
  for (const write of due.filter(({ state }) => state === 'PREPARED'))
    write.before = look.listing.things.filter((thing) => kind.resembles(write.intent, thing)).map(({ id }) => id);
  return due;
}
