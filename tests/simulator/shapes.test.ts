import { describe, expect, test } from 'vitest';
import { hasRecordings, rawResult, recorded, recordedCalls } from '../support/recordings.ts';
import { chat } from './chat.ts';
import { CLIENT, CTX, STUDIO_CTX } from './forms.ts';
import { CALLS } from './site.ts';
import { State } from './state.ts';
import { addAudio } from './studio.ts';
import { body, resultFrame } from './wire.ts';

/** The place and type of every value in a reply. */
function leaves(value: unknown, path = ''): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => leaves(item, `${path}/${index}`));
  if (typeof value !== 'object') return [`${path} ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, path.replace(/\d+$/, `${Number(key) - 1}`)));
}

const state = new State();
const caller = { state, account: state.account('me@example.com') };
const notebook = state.addNotebook('me@example.com', 'Title');
const nb = notebook.id;
const source = state.addSource(notebook, 'Page', 'Some words', { type: 5, url: 'https://example.com' });
state.addSource(notebook, 'Pasted', 'Some words');
const note = state.addNote(notebook, 'Note', 'Text');
addAudio(notebook, 'Audio');
const _ = null;

/** The call, its params, and the slots that Google added after the recordings were made. */
const CASES: [string, unknown[], RegExp?][] = [
  ['wXbhsf', [_, 1, _, CTX, _, [[_, _, []], [[]], [_, []]]], /^\/0\/0\/(15|17)\b/],
  ['rLM1Ne', [nb, _, CTX, _, 1, [[_, _, []]]], /^\/0\/17\//],
  ['VfAZjd', [nb, CTX]],
  ['hizoJc', [[source.id], [2], CTX]],
  ['cFji9', [nb, _, _, CTX], /^\/0\/0\/1\/2\/5\//],
  ['ZwVcOc', [_, CLIENT], /^\/0\/1\/4 /],
  ['izAoDd', [[[_, _, ['https://example.com/a'], _, _, _, _, _, _, _, 1]], nb, CTX]],
  ['o4cbdc', [[['a.pdf', 3]], nb, CTX]],
  ['b7Wfje', [_, [notebook.sources[1]!.id], [[['New']]], CTX]],
  ['CYK0Xb', [nb, 'Text', [1], _, 'Title', _, CTX], /^\/0\/2\/5\//],
  ['cYAfTb', [nb, note.id, [[['Text', 'Title', [], 0, _, 0]]], CTX], /^\/0\/2\/5\//],
  ['gArtLc', [STUDIO_CTX, nb]],
  ['R7cb6c', [STUDIO_CTX, nb, [_, _, 4, [[[source.id]]], _, _, _, _, _, [_, [2, _, _, 'en', _, _, _, [2, 2]]]]]],
  ['Ljjv0c', [['Query', 1], _, 1, nb]],
  ['QA9ei', [_, [1], ['Query', 1], 5, nb]],
  ['e3bVqc', [CTX, _, nb]],
  ['CCqFvf', ['Title', _, _, CTX], /^\/(3|5\/(5|7|8))\b/],
  ['chat', [[[[source.id]]], 'Question', _, CTX, _, _, _, nb, 1]],
];

describe.skipIf(!hasRecordings)("the simulator's replies", () => {
  test.each(CASES)('%s has values only where a recording has them', (call, params, newer) => {
    // In these lists any row can stand at any place.
    const anywhere = (leaf: string) => (/gArtLc|e3bVqc/.test(call) ? leaf.replace(/^\/0\/\d+/, '/0/0') : leaf);
    const known = new Set(recordedCalls(call).flatMap((exchange) => leaves(rawResult(exchange)).map(anywhere)));
    const found = leaves(call === 'chat' ? (chat(params, caller) as unknown[]).at(-1) : CALLS[call]!(params, caller));
    expect(found.length).toBeGreaterThan(0);
    expect(found.filter((leaf) => !known.has(anywhere(leaf)) && !newer?.test(leaf))).toEqual([]);
  });

  test('are framed like a recording', () => {
    const anonymous = (text: string) => text.replace(/-?\d+/g, '0');
    const framed = body(resultFrame('AH0mwd', []));
    expect(anonymous(framed)).toBe(anonymous(recorded('notes_delete', 2).response.body));
    expect(framed).toContain(`null,null,${Buffer.byteLength(framed)}]]`);
  });
});

test('the simulator refuses a malformed call', () => {
  expect(() => CALLS.rLM1Ne!([nb], caller)).toThrow('status 3');
  expect(() => CALLS.hizoJc!([source.id, [2], CTX], caller)).toThrow('status 3');
});
