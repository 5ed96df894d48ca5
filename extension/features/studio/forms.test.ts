import { expect, test } from 'vitest';
import { Unread } from '../../google/unread.ts';
import { ankiField } from './anki.ts';
import { decodeContent } from './content-wire.ts';
import { googleLanguage } from './language.ts';
import { decodeArtifact, echoes, listArtifacts } from './wire.ts';
import { choicesOf } from './write.ts';

test.each([
  ['zh-CN', 'zh_Hans'],
  ['zh', 'zh_Hans'],
  ['zh_tw', 'zh_Hant'],
  ['zh-Hant-HK', 'zh_Hant'],
  ['pt-br', 'pt_BR'],
  ['pt_PT', 'pt_PT'],
  ['es-419', 'es_419'],
  ['EN-us', 'en'],
  ['ja', 'ja'],
])('the language %s is sent as %s', (tag, code) => expect(googleLanguage(tag)).toBe(code));

test.each([
  ['$\\cos x$', '\\(\\cos x\\)'],
  ['$$a<b$$', '\\[a&lt;b\\]'],
  ['$5 or $6, $7-$8', '$5 or $6, $7-$8'],
  ['`$a$` and \\$b', '`$a$` and $b'],
  [' -1', '&#45;1'],
  ['a;=1+1', 'a;&#61;1+1'],
  ['<img src=x>\nb', '&lt;img src=x&gt;<br>b'],
])('%j is written for Anki as %j', (text, field) => expect(ankiField(text)).toBe(field));

test.each([
  [{ kind: 'slides', language: 'zh-CN' }, '{"prompt":null,"language":"zh_CN","format":1,"length":1}'],
  [{ kind: 'audio', format: 'brief' }, '{"prompt":null,"language":null,"format":2,"length":2}'],
  [{ kind: 'video', format: 'short' }, '{"prompt":null,"language":null,"format":4}'],
  [{ kind: 'flashcards' }, '{"prompt":null,"language":null,"quantity":2,"difficulty":2,"variant":1,"images":[]}'],
])('%j has the identity that 0.1.0 stored', (request: any, stored) =>
  expect(JSON.stringify(choicesOf(request))).toBe(stored),
);

test('a deck that 0.1.0 ordered is recognised', () => {
  const deck = decodeArtifact(['id', '', 8, { 17: [[null, 'en', 1, 1]] }]);
  expect(echoes(deck, { kind: 'slides', values: { prompt: null, language: null, format: 1, length: 1 } })).toBe(true);
});

test('a strange artifact, branch, slide or row is named, and the rest is kept', () => {
  const unread = new Unread();
  const listing = [[['a', 'Audio', 1], [7]]];
  const table = [
    [
      0,
      1,
      null,
      null,
      [
        2,
        1,
        [
          [0, 1, [[0, 1, [[0, 1, [[[0, 1, ['Head']]]]]]]]],
          [0, 1, 'strange'],
        ],
      ],
    ],
  ];
  expect(listArtifacts('nb').decode(listing, unread)).toMatchObject([{ id: 'a' }]);
  expect(decodeContent.tree('{"name":"a","nodes":[7,{"name":"b"}]}', unread).children).toEqual([{ name: 'b' }]);
  expect(decodeContent.deck([7, [[], 'Summary', 'Text']], unread)).toMatchObject([{ number: 2 }]);
  expect(decodeContent.table(table, unread)).toMatchObject({ rows: [['Head']], markdown: '| Head |\n| --- |' });
  expect(unread.report?.map(({ what, items }) => `${what} ${items}`)).toEqual([
    'artifact number 2',
    'branch number 1',
    'slide number 1',
    'row of a table number 2',
  ]);
  // A write gives no `unread`.
  expect(() => listArtifacts('nb').decode(listing)).toThrow('unexpected shape');
});
