import { setTimeout as sleep } from 'node:timers/promises';
import type { Place, Traced } from '../../../shared/contracts/places.ts';
import { invalid } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Session } from '../session/session.ts';
import { Locator, readAhead } from './locate.ts';
import { Mirrors } from './mirrors.ts';

/** A question that is refused ends sooner, and then nothing is read. */
const READ_AHEAD_AFTER_MS = 1000;

interface Narrowing {
  notebook_id?: string;
  source_ids?: string[];
  paths?: string[];
}

async function mirrorsIn(notebookId: string, session: Session): Promise<Mirrors> {
  const project = session.host.settings.overHttp ? undefined : await session.client.project();
  return new Mirrors(notebookId, await session.roots(), project);
}

/** The input for the worker, which knows sources and no paths. */
export async function narrowed<Input extends Narrowing>(
  { paths, ...input }: Input,
  session: Session,
  activity: Activity,
) {
  if (!paths) return input;
  const { sources, notebook_id } = await session.send('sync_list', { notebook_id: input.notebook_id }, activity);
  const mirrors = await mirrorsIn(notebook_id, session);
  const holding = new Set(paths.flatMap((path) => mirrors.holding(path, sources)).map(({ id }) => id));
  const source_ids = [...holding].filter((id) => input.source_ids?.includes(id) ?? true);
  if (!source_ids.length)
    throw invalid('None of those sources holds one of those paths. Give only the paths, or only the sources.');
  return { ...input, source_ids };
}

/** Google takes ten seconds or more over an answer, which is time enough to read the files that it may cite. */
export function readingAhead<Answer>(
  asking: Promise<Answer>,
  notebookId: string | undefined,
  session: Session,
  activity: Activity,
): Promise<Answer> {
  const answered = new AbortController();
  const { signal } = answered;
  async function read() {
    await sleep(READ_AHEAD_AFTER_MS, undefined, { signal });
    const { notebook_id } = await session.checkLock(notebookId, { ...activity, progress() {} });
    await readAhead(await mirrorsIn(notebook_id, session), signal);
  }
  // Whatever is not read now is read when it is cited.
  read().catch(() => {});
  return asking.finally(() => answered.abort());
}

/** Puts the place of each passage where the worker's trace was. */
export async function placed<Passage extends Traced & { source_id: string | null; title?: string }>(
  passages: Passage[],
  notebook_id: string,
  session: Session,
  activity: Activity,
): Promise<(Omit<Passage, 'trace'> & Place)[]> {
  const readBlocks = async (source_id: string) =>
    (await session.send('sync_text', { source_id, notebook_id }, activity)).blocks;
  let locator: Locator | undefined;
  const results = [];
  for (const { trace, ...passage } of passages) {
    const { source_id, title } = passage;
    if (trace && source_id && title) {
      locator ??= new Locator(await mirrorsIn(notebook_id, session), readBlocks);
      results.push({ ...passage, ...(await locator.place(source_id, title, trace)) });
    } else results.push(passage);
  }
  return results;
}

export function isStale({ file, continues = [] }: Place): boolean {
  return (file !== undefined && file !== 'unchanged') || continues.some(isStale);
}
