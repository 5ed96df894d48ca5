// What finding the lines adds to an answer with ten citations, each in another bundle of a mirror of 20,000 files.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Locator, readAhead } from '../../native-host/server/places/locate.ts';
import { Mirrors } from '../../native-host/server/places/mirrors.ts';
import { saveLease } from '../../native-host/server/sync/lease.ts';
import { digestOfText } from '../../native-host/server/sync/scan.ts';
import { shortDigest, syncTitle } from '../../shared/sync-title.ts';

const [BUNDLES, FILES_EACH, CITATIONS, ANSWERS] = [25, 800, 10, 15];
const home = realpathSync(mkdtempSync(join(tmpdir(), 'nlm-bench-')));
process.env.HOME = home;
const folder = join(home, 'project');
const code = readFileSync('node_modules/zod/src/v3/types.ts', 'utf8');
const ownLine = (bundle: number, file: number) => `export const part${bundle}File${file} = true;`;

const contents = Array.from({ length: BUNDLES }, (_, bundle) => {
  const files = Array.from({ length: FILES_EACH }, (_, file) => {
    const key = `part${bundle}/folder${file % 40}/file${file}.ts`;
    const text = `${code.slice(file * 100, file * 100 + 1500)}\n${ownLine(bundle, file)}\n`;
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), text);
    return `${shortDigest(digestOfText(text))} ${key}`;
  });
  return { title: syncTitle('project', { from: `part${bundle}/` }, digestOfText(files.join())), files };
});
saveLease('notebook', { folder, name: 'project', titles: contents.map(({ title }) => title), contents });

const locator = () =>
  new Locator(new Mirrors('notebook', [folder], folder), () => Promise.reject(new Error('Google was asked.')));

async function timeAnswer(number: number, firstBundle = 0): Promise<number> {
  const started = performance.now();
  const finder = locator();
  for (const [bundle, { title }] of [...contents.entries()].slice(firstBundle, firstBundle + CITATIONS)) {
    const { line } = await finder.place(title, title, { text: ownLine(bundle, number * 40), start: 0 });
    if (!line) throw new Error('A passage was not found.');
  }
  return Math.round(performance.now() - started);
}

console.log(`With nothing read beforehand: ${await timeAnswer(0)} ms`);
const started = performance.now();
await readAhead(new Mirrors('notebook', [folder], folder), new AbortController().signal);
console.log(`Reading the rest ahead: ${Math.round(performance.now() - started)} ms`);
console.log(`The first answer from those: ${await timeAnswer(0, CITATIONS)} ms`);
const times = [];
for (let number = 1; number <= ANSWERS; number++) times.push(await timeAnswer(number));
console.log(`Later answers: ${times.join(', ')} ms`);
rmSync(home, { recursive: true });
