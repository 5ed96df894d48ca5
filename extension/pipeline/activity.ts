import pLimit from 'p-limit';
import type { OperationName } from '../../shared/contracts/index.ts';
import { isKeyOf, TOOLS } from '../../shared/contracts/index.ts';
import type { Caller } from '../../shared/messages.ts';
import type { ErrorCode } from '../../shared/reasons/codes.ts';
import type { Fields } from '../../shared/rpc.ts';
import type { Item, Place, Plan, Thing } from '../journal/kind.ts';
import { keyOf } from '../journal/kind.ts';
import { thingWithId } from '../journal/sighting.ts';
import { activityStore, keep, nextOrder } from './activity-store.ts';
import { wordsFor } from './activity-words.ts';
import type { LockedNotebook } from './lock-store.ts';
import { storedLock } from './locks.ts';
import { openJournal } from './open-journal.ts';
import { undoFor } from './undo.ts';

const READS_AT_ONCE = 8;
/** Under this subject a deed keeps the text that it wrote. */
export const WRITTEN = 'written';

/** A sync's steps are no tools, and keep nothing: its folder is the record. */
function keyOfUndoable(name: OperationName, { idempotency_key: key }: Fields): string | undefined {
  const hasUndo = isKeyOf(TOOLS, name) && TOOLS[name].kinds.some((kind) => undoFor(kind));
  return hasUndo && typeof key === 'string' ? key : undefined;
}

function deedId({ account, id }: LockedNotebook, key: string): string {
  return `${account} ${id} ${key}`;
}

/** The same plan, which first keeps what it is about to change or delete. */
export function keeping<Intent, T extends Thing, Each extends Item<Intent>>(
  plan: Plan<Intent, T, Each>,
  { name, input, notebook, place }: { name: OperationName; input: Fields; notebook: LockedNotebook; place: Place },
): Plan<Intent, T, Each> {
  const key = keyOfUndoable(name, input);
  const undo = undoFor(plan.kind.name);
  if (!key || !undo?.keep) return plan;
  const keepOne = async (target: T) => {
    const { store } = await openJournal();
    const [before, claim] = await Promise.all([undo.keep?.(target, place), store.claim(keyOf(place), target.id)]);
    await keep(deedId(notebook, key), target.id, { before, claim });
  };
  const limit = pLimit(READS_AT_ONCE);
  return {
    ...plan,
    async send(sender, items, listing) {
      await limit.map(
        items.flatMap(({ intent }) => thingWithId(listing, plan.kind.subject(intent)) ?? []),
        keepOne,
      );
      return plan.send(sender, items, listing);
    },
  };
}

/** `on` is the notebook that the pipeline ran it on, if it got that far. A call that gives a token has taken one. */
export async function logDeed(
  caller: Caller,
  name: OperationName,
  input: Fields,
  { on, result, failure }: { on?: LockedNotebook; result?: Fields; failure?: ErrorCode },
): Promise<void> {
  const { session, client, project } = caller;
  const order = nextOrder();
  const notebook = on ?? (result?.token ? (await storedLock(session))?.notebook : undefined);
  const key = on && keyOfUndoable(name, input);
  const id = on && key ? deedId(on, key) : `${order}`;
  const isOfNote = Boolean(key) && name.endsWith('_note') && !input.answer_id;
  const words = wordsFor(name, input, result);
  const { store, done } = (await activityStore()).transaction('deeds', 'readwrite');
  const earlier = await store.get(id);
  // A retry adds nothing to a deed that succeeded.
  if (earlier && !earlier.failure) return;
  await Promise.all([
    store.put({
      id,
      order: earlier?.order ?? order,
      session,
      client,
      project,
      notebook,
      words,
      failure,
      key,
      isOfNote,
    }),
    done,
  ]);
  const text = input.content ?? input.append;
  if (isOfNote && text) await keep(id, WRITTEN, text);
}
