import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { entryFor, Grant } from '../../shared/allowlist.ts';
import { fc } from '../../tests/support/property.ts';
import { useHome } from '../../tests/support/use-home.ts';
import { editAllowlist } from './allowlist-edit.ts';
import { readAllowlist } from './allowlist-file.ts';

const home = useHome();
const FILE = '.config/notebooklm-mcp-bridge/allowlist.json';
const IDS = [1, 2, 3].map((digit) => `${digit}3f6285f-1709-44c4-9cd6-e95cf0ea4f5e`);
const account = 'me@corp.example';

const STARTS = [
  '',
  '/* c1 */',
  '{"notebooks": null}',
  `{"notebooks": [\n"${IDS[0]}" /* c1 */ , /* c2 */\n]}`,
  `{"notebooks":["${IDS[0]}","${IDS[1]}"]}`,
  `\ufeff{\r\n\t// c1\r\n\t"Accounts": {"Work": "${account}"},\r\n\t" NOTEBOOKS": [\r\n\t\t"${IDS[0]?.toUpperCase()}", // c2\r\n\t\t/* c3 */ {"ID": "${IDS[1]}", "Account": "work", "Allow": ["WEB"]},\r\n\t]\r\n}`,
];

test('any run of edits gives what was asked for, changes no other entry and keeps every comment', () =>
  fc.assert(
    fc.property(
      fc.constantFrom(...STARTS),
      fc.array(fc.tuple(fc.constantFrom(...IDS), fc.option(fc.boolean())), { maxLength: 6 }),
      (start, edits) => {
        const path = home.write(FILE, start);
        for (const [id, confirm] of edits) {
          const others = () => readAllowlist().notebooks.filter((entry) => entry.id !== id);
          const [before, entry] = [others(), { id, account, allow: ['write' as const], confirm: confirm === true }];
          editAllowlist(confirm === null ? { edit: 'remove', id, account } : { edit: 'allow', entry, title: '"\n*/' });
          expect([entryFor(readAllowlist(), id, account), others()]).toEqual([
            confirm === null ? undefined : entry,
            before,
          ]);
        }
        expect(readFileSync(path, 'utf8').match(/ c\d/g)?.sort()).toEqual(start.match(/ c\d/g)?.sort());
      },
    ),
  ));

test('a broken file is not overwritten', () => {
  const path = home.write(FILE, '{"notebooks": [');
  expect(() => editAllowlist({ edit: 'name', name: 'work', account })).toThrow('cannot be used');
  expect(readFileSync(path, 'utf8')).toBe('{"notebooks": [');
});

test.each([
  '[ /* c1 */ ]',
  '[ // c1\n]',
  '["WEB" /* c1 */, /* c2 */ "write"]',
  '[\n  // c1\n  "write", // c2\n  "drive", // c3\n  "drive" // c4\n]',
])('any change of the grants %j keeps the comments among them', (grants) =>
  fc.assert(
    fc.property(fc.array(fc.subarray([...Grant.options]), { maxLength: 4 }), (changes) => {
      const id = IDS[0]!;
      const path = home.write(FILE, `{"notebooks": [{"id": "${id}", "account": "${account}", "allow": ${grants}}]}`);
      for (const allow of changes) {
        const entry = { id, account, allow, confirm: false };
        editAllowlist({ edit: 'allow', entry, title: '' });
        expect(readAllowlist().notebooks).toEqual([entry]);
      }
      expect(readFileSync(path, 'utf8').match(/ c\d/g)).toEqual(grants.match(/ c\d/g));
    }),
  ),
);
