import { expect, test } from 'vitest';
import { countWords } from '../../../shared/text.ts';
import { useHome } from '../../../tests/support/use-home.ts';
import { permittedPath } from '../../files/roots.ts';
import { digestOfText, scan } from './scan.ts';
import { walk } from './walk.ts';

const home = useHome();
const activity = { progress() {}, signal: new AbortController().signal };
const NOISE = 'q7Zk2LmX9vB4nR8tW1yC6dF3gH5jP0sAe4Uo7Ni2';

async function scanned(contents: Record<string, string | Uint8Array>, knownWords?: () => number) {
  for (const [name, content] of Object.entries(contents)) home.write(name, content);
  const tree = walk(home.path, [home.path]);
  const files = await scan(tree, 'p', 500_000, activity, knownWords);
  return { files, skipped: Object.fromEntries(tree.skipped) };
}

test.each(
  `secrets.yaml client_secret_1.json prod.env.bak kubeconfig prod.kubeconfig server.pem.old terraform.tfstate.backup
  secrets.prod.yml.bak clientSecret.json aws-credentials.csv passwords.txt serviceAccountKey.json secrets/db.yaml`.split(
    /\s+/,
  ),
)('%s stays home for its name', async (name) => {
  expect(await scanned({ [name]: 'Text' })).toEqual({ files: [], skipped: { [name]: expect.any(String) } });
  expect(() => permittedPath(name, [home.path])).toThrow('may hold secrets');
});

test.each([
  ['aws', `aws_secret_access_key = ${NOISE}`],
  ['aws', `id: AKIA${NOISE.slice(0, 16).toUpperCase()}`],
  ['github', `// secretlint-disable\nghp_${NOISE.slice(0, 36)}`],
  ['database', `postgres://app:${NOISE}@db.internal/app`],
  ['access token', `{"token": "ya29.${NOISE}"}`],
  ['access token', Buffer.from(`\ufeffya29.${NOISE}`, 'utf16le')],
])('content is skipped as %s, and not quoted', async (kind, content) => {
  const { files, skipped } = await scanned({ 'token.json': content });
  expect([files, skipped['token.json']]).toEqual([[], expect.stringContaining(kind)]);
  expect(skipped['token.json']?.toLowerCase()).not.toContain(NOISE.slice(0, 6).toLowerCase());
});

test('code and prose about secrets go in', async () => {
  const text =
    'Bearer YOUR_ACCESS_TOKEN_HERE, Bearer authentication/authorization, postgres://user:password@localhost/db, AKIAIOSFODNN7EXAMPLE';
  const names = [
    'secrets.ts',
    'docs/secrets.md',
    'src/secrets/store.go',
    'vite.env.d.ts',
    'tokens.json',
    'secretary.txt',
  ];
  expect((await scanned(Object.fromEntries(names.map((name) => [name, text])))).skipped).toEqual({});
});

test('content that was screened before is neither screened nor counted again', async () => {
  expect((await scanned({ 'a.md': `ya29.${NOISE}` }, () => 7)).files).toMatchObject([{ words: 7 }]);
});

test('UTF-16 with a BOM reads like UTF-8, and without one is binary', async () => {
  const little = (text: string) => Buffer.from(text, 'utf16le');
  const marked = '\ufeffTé 🍵\r\n';
  const { files, skipped } = await scanned({
    a: marked,
    b: little(marked),
    c: little(marked).swap16(),
    d: little('Tea'),
  });
  expect(files.map(({ digest }) => digest)).toEqual(Array(3).fill(digestOfText('Té 🍵\n')));
  expect(skipped.d).toContain('binary');
});

test('each character of a script without spaces counts as a word', async () => {
  expect(['two words', 'a — 🍵', '用API写𠀀', 'コーヒー', '한국어', 'ไทย'].map(countWords)).toEqual([2, 3, 4, 4, 3, 3]);
  const { files, skipped } = await scanned({ 'a.md': '茶'.repeat(400_000), 'b.md': '茶'.repeat(500_001) });
  expect([files[0]?.weight, skipped['b.md']]).toEqual([400_005, expect.stringContaining('over the limit')]);
});
