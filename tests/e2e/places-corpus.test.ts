import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { seeded } from '../support/random.ts';
import { replyWith } from '../support/reply-with.ts';
import { REPO } from '../support/rig.ts';
import { seededPassages } from '../support/seeded-passages.ts';
import { syncStarter } from '../support/syncer.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const PACKAGES = { zod: 'zod/src', hono: 'hono/dist', sdk: '@modelcontextprotocol/sdk/dist/esm' };
const [PASSAGES, PER_ANSWER, FILES_PER_PACKAGE] = [1000, 100, 90];
const CHINESE = /zh-(CN|TW)/;

/** Each package's README, its Chinese files and a seeded share of its code. A third have CRLF and a third a BOM. */
function corpus(): Record<string, string> {
  const random = seeded('files');
  const files: Record<string, string> = {};
  for (const [name, folder] of Object.entries(PACKAGES)) {
    const from = join(REPO, 'node_modules', folder);
    const code = readdirSync(from, { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.[jt]s$/.test(path))
      .sort();
    const chosen = code.filter((path) => CHINESE.test(path) || random.chance(FILES_PER_PACKAGE / code.length));
    for (const path of chosen) files[`${name}/${path}`] = readFileSync(join(from, path), 'utf8');
    files[`${name}/README.md`] = readFileSync(join(from.replace(/\/(src|dist.*)$/, ''), 'README.md'), 'utf8');
  }
  const forms = [
    (text: string) => text,
    (text: string) => text.replace(/\r?\n/g, '\r\n'),
    (text: string) => `\ufeff${text}`,
  ];
  return Object.fromEntries(Object.entries(files).map(([key, text]) => [key, random.pick(forms)(text)]));
}

test.each([
  ['single files', 600],
  ['bundles', 20],
])('seeded passages of three packages, as %s', { timeout: 300_000 }, async (layout, sourceLimit) => {
  const files = corpus();
  const write = (change: (text: string) => string) => {
    for (const [key, text] of Object.entries(files)) rig.write(`corpus/${key}`, change(text));
  };
  write((text) => text);
  const { notebook, agent } = await syncStarter(rig)({}, sourceLimit);
  const { name, sources: synced } = await agent.ok('sync_folder', { path: 'corpus' });
  expect(synced.bundles > 0).toBe(layout === 'bundles');
  const sources = notebook.sources.filter(({ by }) => by);

  async function cite(passages: ReturnType<typeof seededPassages>) {
    const places = [];
    for (let first = 0; first < passages.length; first += PER_ANSWER) {
      replyWith(rig.google, 'chat', snapshot(`So [1-${PER_ANSWER}].`, passages.slice(first, first + PER_ANSWER)));
      places.push(...(await agent.ok('query_notebook', { question: `Number ${first}?` })).sources);
    }
    return places.map((place) => (place.path ? [place, ...(place.continues ?? [])] : []));
  }

  for (const [form, type] of Object.entries({ reflowed: 4, 'without marks': 8 })) {
    for (const source of sources) Object.assign(source, { type, revision: crypto.randomUUID() });
    const passages = seededPassages(sources, name, PASSAGES, seeded(`${layout} ${form}`));
    for (const inserted of [0, 3]) {
      write((text) => text.replace(/^\ufeff?/, (bom) => bom + '// 新的一行 A new line\r\n'.repeat(inserted)));
      const tally = { right: 0, none: 0, wrong: [] as unknown[], crossing: 0, chinese: 0 };
      for (const [index, places] of (await cite(passages)).entries()) {
        const { truths, blocks } = passages[index]!;
        const isTrue = ({ path, line, end_line, file }: any) =>
          file === (inserted ? 'changed' : 'unchanged') &&
          truths.some(
            (truth) =>
              path === `corpus/${truth.key}` &&
              (line === undefined || (line === truth.line + inserted && end_line === truth.end_line + inserted)),
          );
        if (!places.every(isTrue)) tally.wrong.push({ truths, places, blocks: JSON.stringify(blocks) });
        else if (places.length === truths.length && places.every(({ line }) => line)) tally.right++;
        else tally.none++;
        tally.crossing += Number(truths.length > 1);
        tally.chinese += Number(/\p{sc=Han}/u.test(JSON.stringify(blocks)));
      }
      console.log(
        `${Object.keys(files).length} files as ${layout}, ${form}, ${inserted} lines inserted:`,
        JSON.stringify({ ...tally, wrong: tally.wrong.length }),
      );
      expect.soft(tally.wrong).toEqual([]);
      expect.soft(tally.right).toBeGreaterThanOrEqual(PASSAGES * 0.99);
    }
    if (type !== 8) continue;
    rmSync(join(rig.project, 'corpus'), { recursive: true });
    const gone = await cite(passages);
    expect(gone.filter(([first]) => first?.file !== 'missing' || first.line)).toEqual([]);
  }
});
