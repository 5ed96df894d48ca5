import { expect, test } from 'vitest';
import { keyOf, parseSyncTitle, syncTitle, uploadName } from '../../shared/sync-title.ts';
import { fc } from '../../tests/support/property.ts';
import { apply } from './apply.ts';
import { compare, layOut, ownedIn } from './plan.ts';
import { digestOfText } from './scan.ts';

const LIMITS = { sources: 12, words: 1000 };
const path = fc
  .array(fc.constantFrom('a', 'b', 'c', 'd e', 'é', 'x … y'), { minLength: 1, maxLength: 4 })
  .map((parts) => `${parts.join('/')}.md`);
const folder = (most: number) =>
  fc.dictionary(path, fc.integer({ min: 1, max: 60 }), { minKeys: 1, maxKeys: most, size: 'max' });

/** Syncs into a list of titles. After `stopAfter` writes the rest are lost, as when the browser dies. */
async function sync(
  notebook: Map<string, string[]>,
  weights: Record<string, number>,
  stopAfter = Number.POSITIVE_INFINITY,
) {
  const files = Object.entries(weights)
    .map(([path, weight]) => ({ path, fullPath: path, key: keyOf(path), weight, digest: digestOfText(`${weight}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const list = () => ({ sources: [...notebook.keys()].map((title) => ({ id: title, title, status: 'ready' })) });
  const owned = ownedIn(list(), 'n');
  const { wanted } = layOut(files, 'n', owned, 0, LIMITS);
  const work = { name: 'n', wanted, outdated: compare(wanted, owned).outdated, sourceLimit: LIMITS.sources };
  const held = () => [...notebook.values()].flat();
  const mustStay = held().filter((path) => path in weights);
  let writes = 0;
  const remote: any = {
    list,
    async add(batch: any[]) {
      for (const { title, files } of batch) {
        expect(files.reduce((sum: number, { weight }: any) => sum + weight, 0)).toBeLessThanOrEqual(LIMITS.words);
        if (writes++ >= stopAfter) throw 'stopped';
        notebook.set(
          title,
          files.map(({ path }: any) => path),
        );
      }
      expect(notebook.size).toBeLessThanOrEqual(LIMITS.sources);
      return new Map();
    },
    async remove(ids: string[]) {
      for (const id of ids) {
        if (writes++ >= stopAfter) throw 'stopped';
        notebook.delete(id);
      }
      expect(held()).toEqual(expect.arrayContaining(mustStay));
    },
  };
  const { failures } = await apply(work, list(), remote, {
    progress() {},
  } as any).catch((error) => (error === 'stopped' ? { failures: new Map() } : Promise.reject(error)));
  return { writes, failed: failures.size, held: held().sort() };
}

test('after any changes and interruptions a run leaves each file once and a free slot, the next writes nothing, and an edit replaces one source', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(folder(120), fc.boolean(), fc.nat(12)), { minLength: 1, maxLength: 4 }),
      async (steps) => {
        const notebook = new Map<string, string[]>();
        let weights: Record<string, number> = {};
        for (const [changes, keepsOld, stopAfter] of steps) {
          weights = Object.fromEntries(Object.entries({ ...changes, ...(keepsOld && weights) }).slice(0, 150));
          await sync(notebook, weights, stopAfter);
          expect(await sync(notebook, weights)).toMatchObject({ failed: 0, held: Object.keys(weights).sort() });
          expect([(await sync(notebook, weights)).writes, notebook.size < LIMITS.sources]).toEqual([0, true]);
          const [first] = Object.keys(weights) as [string];
          weights[first] = weights[first]! - 0.5;
          expect((await sync(notebook, weights)).writes).toBe(2);
        }
      },
    ),
  ));

test("a title gives back its sync's name and its span, also as the name of an upload", () =>
  fc.assert(
    fc.property(
      fc.constantFrom('repo', 'repo/docs'),
      fc.string({ unit: fc.constantFrom('a', ' ', '…', '#', '\n', '∕', '.'), minLength: 1 }),
      (name, text) => {
        const key = keyOf(`docs/${text}`);
        for (const span of [{ key }, { from: key, to: key }, { from: '' }]) {
          const title = syncTitle(name, span, digestOfText(text));
          for (const form of [title, uploadName(title, 'pdf')])
            expect(parseSyncTitle(form)).toEqual({ name, span, title });
        }
      },
    ),
  ));

test.each(['Notes', 'Bug #deadbeef', 'a/b #1234567', 'a/ #12345671'])(
  '"%s" is not the title of a synced source',
  (title) => expect(parseSyncTitle(title)).toBeUndefined(),
);
