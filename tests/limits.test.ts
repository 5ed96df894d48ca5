import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeContent } from '../extension/features/studio/content-wire.ts';
import { chunksOf } from '../extension/google/http.ts';
import { Conversations } from '../native-host/server/session/conversations.ts';
import { Shelf } from '../native-host/server/session/shelf.ts';
import { SlowCalls } from '../native-host/server/session/slow-calls.ts';
import { walk } from '../native-host/server/sync/walk.ts';
import { LIMITS } from '../shared/limits.ts';
import { useHome } from './support/use-home.ts';

const home = useHome();
const lock: any = { account: 'me', notebook_id: 'nb', released_at: 0, sources_changed_at: 0 };
const oneMoreThan = (limit: number) => Array.from({ length: limit + 1 }, (_, index) => index);

test('a mind map that is too deep is drift', () => {
  const nested = (depth: number) => `${'{"name":"a","children":['.repeat(depth)}${']}'.repeat(depth)}`;
  expect(decodeContent.tree(nested(LIMITS.mindMapDepth)).name).toBe('a');
  expect(() => decodeContent.tree(nested(100_000))).toThrow(`over ${LIMITS.mindMapDepth} deep`);
});

test('a stream that never ends is cut at its limit', async () => {
  const chunk = new Uint8Array(2 ** 24);
  const endless = new Response(new ReadableStream({ pull: (stream) => stream.enqueue(chunk) }));
  let size = 0;
  const read = async () => {
    for await (const { length } of chunksOf(endless, LIMITS.answerStreamBytes)) size += length;
  };
  await expect(read()).rejects.toMatchObject({ code: 'RESOURCE_EXHAUSTED' });
  expect(size).toBe(LIMITS.answerStreamBytes);
});

test('a folder with too many entries is refused', { timeout: 180_000 }, () => {
  for (const index of oneMoreThan(LIMITS.syncFiles)) writeFileSync(join(home.path, `${index}`), '');
  expect(() => walk(home.path, [home.path])).toThrow(`over ${LIMITS.syncFiles} entries`);
});

test('past their number, the oldest conversation and the oldest download go', () => {
  const [conversations, shelf] = [new Conversations(60_000), new Shelf()];
  const started = oneMoreThan(LIMITS.conversations).map(() => conversations.start(lock));
  for (const conversation of started) conversations.keep(conversation);
  expect(() => conversations.find(started[0]!.id, lock)).toThrow('no such session_id');
  expect(conversations.find(started[1]!.id, lock)).toBe(started[1]);

  const files = oneMoreThan(LIMITS.httpDownloads).map((index) => home.write(`${index}.md`, ''));
  const paths = files.map((file) => shelf.put(file).urlPath);
  expect([shelf.get(paths[0]!), existsSync(files[0]!), shelf.get(paths[1]!)]).toEqual([undefined, false, files[1]]);
});

test('past their number, the oldest kept result goes', async () => {
  const calls = new SlowCalls();
  const [session, contract]: any[] = [
    { checkLock: async () => lock, lent: new Set() },
    { scope: 'notebook', effect: 'ask', keptMinutes: 15 },
  ];
  let runs = 0;
  const ask = (index: number) =>
    calls.run(
      { session, name: 'ask', contract, input: { request_key: `k${index}` }, run: async () => ({ run: runs++ }) },
      1000,
      { signal: new AbortController().signal, progress() {} },
    );
  for (const index of oneMoreThan(LIMITS.keptResults)) await ask(index);
  expect([await ask(1), await ask(0)]).toMatchObject([{ run: 1 }, { run: LIMITS.keptResults + 1 }]);
});
