import { expect, test } from 'vitest';
import { keyOf, parseSyncTitle, syncTitle, uploadName } from '../../../shared/sync-title.ts';
import { fc } from '../../../tests/support/property.ts';
import { Application } from './apply.ts';
import { Contents, versionOf } from './contents.ts';
import { layOut, outdatedAmong } from './plan.ts';
import { digestOfText } from './scan.ts';
import { syncedIn } from './synced.ts';

const LIMITS = { sources: 12, words: 1000 };
const path = fc
  .array(fc.constantFrom('a', 'b', 'c', 'd e', 'é', 'x … y'), { minLength: 1, maxLength: 4 })
  .map((parts) => `${parts.join('/')}.md`);
const folder = (most: number) =>
  fc.dictionary(path, fc.integer({ min: 1, max: 60 }), { minKeys: 1, maxKeys: most, size: 'max' });

type Weights = Record<string, number>;

/** Sources in the order of their making. */
class Notebook {
  sources: { id: string; title: string; status: string; files: any[] }[] = [];
  made = 0;
  held = () => this.sources.flatMap(({ files }) => files.map(({ path }) => path)).sort();
}

/** After `stopAfter` writes the rest are lost, as when the browser dies. `turn` lets another run go first. */
async function sync(
  notebook: Notebook,
  weights: Weights,
  stopAfter = Number.POSITIVE_INFINITY,
  turn = async () => {},
  limits = LIMITS,
) {
  const files = Object.entries(weights)
    .map(([path, weight]) => ({
      path,
      fullPath: path,
      key: keyOf(path),
      weight,
      digest: digestOfText(`${path} ${weight}`),
    }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  let writes = 0;
  const write = async () => {
    await turn();
    if (writes++ >= stopAfter) throw 'stopped';
  };
  const remote: any = {
    list: () => turn().then(() => ({ sources: [...notebook.sources] })),
    headers: async (id: string) =>
      notebook.sources
        .find((source) => source.id === id)
        ?.files.map((file) => ({ ...versionOf(file), path: `n/${file.key}` })) ?? [],
    async add(batch: any[]) {
      for (const { title, files } of batch) {
        expect(files.reduce((sum: number, { weight }: any) => sum + weight, 0)).toBeLessThanOrEqual(limits.words);
        await write();
        notebook.sources.push({ id: `${notebook.made++}`, title, status: 'ready', files });
      }
      expect(notebook.sources.length).toBeLessThanOrEqual(limits.sources);
      return new Map();
    },
    async remove(sources: any[]) {
      for (const { id } of sources) {
        await write();
        const mustStay = notebook.held().filter((path) => path in weights);
        notebook.sources = notebook.sources.filter((source) => source.id !== id);
        if (limits === LIMITS) expect(notebook.held()).toEqual(expect.arrayContaining(mustStay));
      }
      return new Map();
    },
  };
  const listing = await remote.list();
  const owned = syncedIn(listing);
  const { wanted } = layOut(files, 'n', owned, 0, limits);
  const contents = new Contents(remote, files);
  const outdated = outdatedAmong(owned, wanted);
  const changes = {
    wanted,
    outdated,
    contents,
    sourceLimit: limits.sources,
    ownedIn: syncedIn,
    mayReplace: () => true,
  };
  const { failures } = await new Application(changes, listing, remote, () => {})
    .run()
    .catch((error) => (error === 'stopped' ? { failures: new Map() } : Promise.reject(error)));
  return { writes, failed: failures.size, held: notebook.held() };
}

test('however three runs interleave, a file that all of them hold never loses its last version', () =>
  fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      folder(60),
      fc.array(folder(30), { minLength: 3, maxLength: 3 }),
      async (scheduler, base, edits) => {
        const notebook = new Notebook();
        // Bundled at first, and with room for every run's copies afterwards.
        await sync(notebook, base);
        const turn = async () => {
          await scheduler.schedule(Promise.resolve());
          const held = new Set(notebook.held());
          const lost = Object.keys(base).filter((path) => !held.has(path));
          if (lost.length) throw new Error(`Lost: ${lost}`);
        };
        const roomy = (sources: number) => ({ ...LIMITS, sources });
        const runs = [{ ...base, ...edits[0] }, { ...base, ...edits[1] }, base].map((weights) =>
          sync(notebook, weights, undefined, turn, roomy(400)),
        );
        await scheduler.waitFor(Promise.all(runs));
        expect((await sync(notebook, base, undefined, undefined, roomy(400))).held).toEqual(Object.keys(base).sort());
      },
    ),
  ));

test('after any changes and interruptions a run leaves each file once and a free slot, the next writes nothing, and an edit replaces one source', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(folder(120), fc.boolean(), fc.nat(12)), { minLength: 1, maxLength: 4 }),
      async (steps) => {
        const notebook = new Notebook();
        let weights: Weights = {};
        for (const [changes, keepsOld, stopAfter] of steps) {
          weights = Object.fromEntries(Object.entries({ ...changes, ...(keepsOld && weights) }).slice(0, 150));
          await sync(notebook, weights, stopAfter);
          expect(await sync(notebook, weights)).toMatchObject({ failed: 0, held: Object.keys(weights).sort() });
          expect([(await sync(notebook, weights)).writes, notebook.sources.length < LIMITS.sources]).toEqual([0, true]);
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
            expect(parseSyncTitle(form)).toMatchObject({ name, span, title, isProven: true });
        }
      },
    ),
  ));

test.each(['Notes', 'Bug #deadbeef', 'a/b #1234567', 'a/ #12345671'])(
  '"%s" is not the title of a synced source',
  (title) => expect(parseSyncTitle(title)).toBeUndefined(),
);

test('no edit of a title leaves it proven', () =>
  fc.assert(
    fc.property(path, fc.nat(), fc.nat(3), fc.string({ maxLength: 3 }), (key, place, cut, typed) => {
      const title = syncTitle('repo/docs', { key: keyOf(key) }, digestOfText(key));
      const at = place % title.length;
      const edited = title.slice(0, at) + typed + title.slice(at + cut);
      expect(parseSyncTitle(edited)?.isProven ?? false).toBe(edited === title);
    }),
  ));
