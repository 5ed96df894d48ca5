import { expect, test } from 'vitest';
import { fc } from '../../tests/support/property.ts';
import { useHome } from '../../tests/support/use-home.ts';
import { readAllowlist } from './allowlist-file.ts';

const home = useHome();
const id = 'c3f6285f-1709-44c4-9cd6-e95cf0ea4f5e';
const clean = JSON.stringify(
  { accounts: { work: 'me@corp.example' }, notebooks: [{ id, account: 'me@corp.example', allow: ['write', 'web'] }] },
  null,
  2,
);

function read(content: string | Uint8Array) {
  home.write('.config/notebooklm-mcp-bridge/allowlist.json', content);
  return readAllowlist();
}

test.each([
  ['as it is', clean],
  ['with a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ['in capitals', clean.toUpperCase()],
  ['with stray spaces', clean.replace(/"([^"]+)"/g, '" $1 "')],
  ['with a comment and a trailing comma', `// mine\n${clean.replace('"web"', '"web",')}`],
  [
    'with a link and an account name',
    clean
      .replace(id, `https://notebooklm.google.com/notebook/${id}`)
      .replace('"account": "me@corp.example"', '"account": "Work"'),
  ],
])('reads the same %s', (_name, text) => {
  expect(read(text)).toEqual({
    accounts: { work: 'me@corp.example' },
    notebooks: [{ id, account: 'me@corp.example', allow: ['write', 'web'], confirm: false }],
  });
});

test.each([
  [`{"notebooks": ["${id}"\n "x"]}`, 'line 2, column 2: comma expected'],
  [`{"notebooks": [{"id": "${id}", "confrim": true}]}`, 'notebooks[0]: unknown key'],
  [`{"notebooks": [{"id": "${id}", "confirm": true, "confirm": false}]}`, 'given twice'],
  [`{"notebooks": [{"id": "${id}", "allow": ["wirte"]}]}`, 'notebooks[0].allow[0]'],
  [`{"notebooks": [{"id": "${id}", "confirm": true}, "${id}"]}`, 'notebooks[1]: repeats'],
  [`{"notebooks": {"${id}": {}}}`, 'notebooks: '],
  ['{"notebooks": ["*"]}', 'expected a notebook id'],
  ['['.repeat(100_000), 'nested too deeply'],
  [Buffer.from(`// café\n${clean}`, 'latin1'), 'UTF-8'],
])('a broken file (%#) allows nothing, names the place and shows no id', (text, fault) => {
  const state = read(text);
  expect(state.notebooks).toEqual([]);
  expect(state.fault?.message).toContain(fault);
  expect(JSON.stringify(state.fault)).not.toContain(id);
});

test('no damage to the file grants more than it did', () =>
  fc.assert(
    fc.property(fc.nat(clean.length), fc.nat(8), fc.string({ maxLength: 4 }), (at, removed, inserted) => {
      const { notebooks } = read(clean.slice(0, at) + inserted + clean.slice(at + removed));
      expect(notebooks.length).toBeLessThanOrEqual(1);
      expect(['write', 'web']).toEqual(expect.arrayContaining(notebooks[0]?.allow ?? []));
    }),
  ));
