import { hash } from 'node:crypto';
import pLimit from 'p-limit';
import { BridgeError, type ErrorBody, errorBody, wrapped } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { ServerPart } from '../session/part.ts';

type Added = Awaited<ReturnType<ServerPart<'add_source'>>>;

const FILES_AT_ONCE = 3;

/** The first file has the call's own key, so that another request under that key is refused. */
function keyOfFile(key: string, index: number): string {
  return index ? `${hash('sha256', key).slice(0, 32)} (file ${index + 1})` : key;
}

function joined(lists: (string[] | undefined)[]): string[] | undefined {
  const all = lists.flatMap((list) => list ?? []);
  return all.length ? all : undefined;
}

/** Each file is a write of its own. The result is that of a list of links: `ok` unless all failed, or one is unknown. */
export async function addEach<Result extends Added>(
  paths: string[],
  key: string,
  activity: Activity,
  add: (path: string, key: string, quiet: Activity) => Promise<Result>,
): Promise<Result> {
  const errors: { item: string; error: ErrorBody }[] = [];
  let done = 0;
  const outcomes = await pLimit(FILES_AT_ONCE).map(paths, async (item, index) => {
    try {
      activity.signal.throwIfAborted();
      activity.progress({ message: 'Adding files', done, total: paths.length });
      return [await add(item, keyOfFile(key, index), { ...activity, progress() {} })];
    } catch (error) {
      errors.push({ item, error: errorBody(error) });
      return [];
    } finally {
      done++;
    }
  });
  activity.signal.throwIfAborted();
  const results = outcomes.flat();
  const sources = results.flatMap((result) => result.sources);
  const unknown = errors.filter(({ error }) => error.code === 'MUTATION_UNKNOWN');
  const failed = errors
    .filter((each) => !unknown.includes(each))
    .sort((a, b) => paths.indexOf(a.item) - paths.indexOf(b.item))
    .map(({ item, error: { retryable, failed, ...error } }) => ({ ...error, item }));
  if (unknown[0]) {
    const confirmed = sources.map(({ id, title }) => ({ item: title, id }));
    throw BridgeError.fromBody({
      ...unknown[0].error,
      idempotency_key: key,
      unknown: unknown.map(({ item }) => item),
      confirmed,
      failed,
    });
  }
  const [first] = results;
  if (!first) {
    const error = errors[0]?.error ?? errorBody('No file was given');
    throw BridgeError.fromBody({ ...wrapped('all_failed', error, { count: paths.length }), failed });
  }
  const isReplay = results.every(({ replayed }) => replayed);
  return {
    ...first,
    sources,
    failed,
    replayed: isReplay || undefined,
    confirmed_at: isReplay ? first.confirmed_at : undefined,
    possible_duplicates: joined(results.map((result) => result.possible_duplicates)),
    unverified: joined(results.map((result) => result.unverified)),
  };
}
