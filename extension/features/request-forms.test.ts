import { expect, test } from 'vitest';
import { getAccountLimits, getMeter } from '../google/meter.ts';
import { listRecentNotebooks } from '../google/notebook-list.ts';
import { getNotebook } from '../google/notebook-row.ts';
import { questionParams } from './chat/wire.ts';
import { createNotebook, getOverview } from './notebooks/wire.ts';
import { createNote, deleteNotes, listNotes, updateNote } from './notes/wire.ts';
import { findingSpec, importFindings, listRuns, startRun } from './research/wire.ts';
import { searchPassages } from './sources/passages-wire.ts';
import { addSources, deleteSources, getSourceBlocks, registerFile, renameSource, sourceSpec } from './sources/wire.ts';
import { deleteArtifact, generateArtifact, getArtifact, listArtifacts } from './studio/wire.ts';
import { valuesOf } from './studio/write.ts';

const CTX = '[2,null,[1],[1,null,null,null,null,null,null,null,null,null,[1,3]]]';
const STUDIO_CTX = '[2,null,null,[1,null,null,null,null,null,null,null,null,null,[1]],[[1,4,8,10,14,2,3,6]]]';
const nulls = (count: number) => 'null,'.repeat(count);

// Typed from the protocol notes, not derived from the encoders.
test.each([
  ['wXbhsf', listRecentNotebooks, `[null,1,null,${CTX},null,[[null,null,[]],[[]],[null,[]]]]`],
  ['rLM1Ne', getNotebook('nb'), `["nb",null,${CTX},null,1,[[null,null,[]]]]`],
  ['VfAZjd', getOverview('nb'), `["nb",${CTX}]`],
  ['hizoJc', getSourceBlocks('nb', 's'), `[["s"],[2],${CTX}]`],
  ['cFji9', listNotes('nb'), `["nb",null,null,${CTX}]`],
  ['ZwVcOc', getAccountLimits, '[null,[1,null,null,null,null,null,null,null,null,null,[1]]]'],
  ['EylDcb', getMeter, `[${CTX}]`],
  [
    'izAoDd',
    addSources('nb', [sourceSpec.text('t', 'x')]),
    `[[[null,["t","x"],null,2,null,null,null,null,null,null,1]],"nb",${CTX}]`,
  ],
  [
    'izAoDd',
    addSources('nb', [sourceSpec.url('u')]),
    `[[[null,null,["u"],null,null,null,null,null,null,null,1]],"nb",${CTX}]`,
  ],
  [
    'izAoDd',
    addSources('nb', [sourceSpec.youtube('u')]),
    `[[[null,null,null,null,null,null,null,["u"],null,null,1]],"nb",${CTX}]`,
  ],
  [
    'izAoDd',
    addSources('nb', [sourceSpec.drive('f', 'm', 't')]),
    `[[[["f","m",1,"t"],null,null,null,null,null,null,null,null,null,1]],"nb",${CTX}]`,
  ],
  ['o4cbdc', registerFile('nb', 'a.pdf'), `[[["a.pdf",3]],"nb",${CTX}]`],
  ['b7Wfje', renameSource('nb', 's', 't'), `[null,["s"],[[["t"]]],${CTX}]`],
  ['tGMBJ', deleteSources('nb', ['a', 'b']), `[[["a"],["b"]],${CTX}]`],
  ['CYK0Xb', createNote('nb', 't', 'c'), `["nb","c",[1],null,"t",null,${CTX}]`],
  [
    'cYAfTb',
    updateNote('nb', { id: 'n', title: 't', content: 'c' } as any),
    `["nb","n",[[["c","t",[],0,null,0]]],${CTX}]`,
  ],
  ['AH0mwd', deleteNotes('nb', ['n']), `["nb",null,["n"],${CTX}]`],
  ['CCqFvf', createNotebook('t'), `["t",null,null,${CTX}]`],
  ['ASU5Oe', searchPassages('nb', 'q'), '["nb","q",null,[1]]'],
  ['gArtLc', listArtifacts('nb'), `[${STUDIO_CTX},"nb","NOT artifact.status = \\"ARTIFACT_STATUS_SUGGESTED\\""]`],
  ['v9rmvd', getArtifact('nb', 'a'), `["a",${STUDIO_CTX.replace('6]', '6,7]')}]`],
  ['V5N4be', deleteArtifact('nb', 'a'), '[[2],"a"]'],
  ['Ljjv0c', startRun('nb', { query: 'q', mode: 'fast', corpus: 'drive' }), '[["q",2],null,1,"nb"]'],
  ['QA9ei', startRun('nb', { query: 'q', mode: 'deep', corpus: 'web' }), '[null,[1],["q",1],5,"nb"]'],
  ['e3bVqc', listRuns('nb'), `[${CTX},null,"nb"]`],
  [
    'LBwxtb',
    importFindings('nb', 'r', [
      findingSpec.web('u', 't'),
      findingSpec.drive('f', 'm', 't'),
      findingSpec.report('t', 'x'),
    ]),
    `[null,[1],"r","nb",[[null,null,["u","t"],${nulls(7)}2],[["f","m",1,"t"],${nulls(9)}2],[null,["t","x"],null,3,${nulls(6)}3]]]`,
  ],
])('%s has the newest form', (id, call, params) => {
  expect([call.id, JSON.stringify(call.params)]).toEqual([id, params]);
});

test('a question names sources and notes, with its history newest first', () => {
  const question = { notebook: 'nb', text: 'q3', sourceIds: ['s'], noteIds: ['n'], conversationId: 'c', history: [] };
  const start = '[[[["s"]],[null,null,null,["n",2]]],"q3"';
  expect(JSON.stringify(questionParams(question))).toBe(`${start},null,${CTX},"c",null,null,"nb",1]`);
  const history = [
    { question: 'q1', answer: 'a1' },
    { question: 'q2', answer: 'a2' },
  ];
  expect(JSON.stringify(questionParams({ ...question, history })[2])).toBe(
    '[["a2",null,2],["q2",null,1],["a1",null,2],["q1",null,1]]',
  );
});

const S2 = '[["s"],["n"]]';

test.each([
  [{ kind: 'audio', format: 'debate', length: 'short' }, 1, 6, `[null,["p",1,null,${S2},"ja",null,4]]`],
  [{ kind: 'audio', format: 'brief' }, 1, 6, `[null,["p",null,null,${S2},"ja",null,2]]`],
  [{ kind: 'slides' }, 8, 16, '[["p","ja",1,3]]'],
  [{ kind: 'interactive_report' }, 11, 34, '[null,["p","ja"]]'],
  [{ kind: 'flashcards', format: 'text_only' }, 4, 9, '[null,[1,null,"p","ja",null,null,[2,2,[1]]]]'],
  [{ kind: 'audio', prompt: undefined, language: undefined }, 1, 6, `[null,[null,2,null,${S2},null,null,1]]`],
  [{ kind: 'report', format: 'custom' }, 2, 7, `[null,["Custom Report","A report to order",null,${S2},"ja","p"]]`],
  [{ kind: 'video', format: 'brief', style: 'paper craft' }, 3, 8, `[null,null,[${S2},"ja","p",null,2,5]]`],
  [{ kind: 'video', format: 'short' }, 3, 8, `[null,null,[${S2},"ja","p",null,4,null,null,1]]`],
  [{ kind: 'video', format: 'cinematic', language: undefined }, 3, 8, `[null,null,[${S2},null,"p",null,3]]`],
  [{ kind: 'flashcards', quantity: 'fewer', difficulty: 'hard' }, 4, 9, '[null,[1,null,"p","ja",null,null,[1,3,[]]]]'],
  [{ kind: 'quiz', quantity: 'more', difficulty: 'easy' }, 4, 9, '[null,[2,null,"p","ja",null,null,null,[3,1]]]'],
  [{ kind: 'mind_map' }, 4, 9, '[null,[4,null,"p","ja"]]'],
  [
    { kind: 'infographic', orientation: 'square', detail: 'concise', style: 'academic' },
    7,
    14,
    '[["p","ja",null,3,1,12]]',
  ],
  [{ kind: 'slides', format: 'presenter', length: 'long' }, 8, 16, '[["p","ja",2,4]]'],
  [{ kind: 'data_table' }, 9, 18, '[null,["p","ja"]]'],
])('Studio work %j has the newest form', (request: any, type, slot, options) => {
  const values = valuesOf({ prompt: 'p', language: 'ja', ...request });
  const { params } = generateArtifact('nb', { kind: request.kind, values, sourceIds: ['s'], noteIds: ['n'] });
  expect(JSON.stringify(params)).toBe(
    `[${STUDIO_CTX},"nb",[null,null,${type},[[["s"]],[${nulls(6)}["n",2]]],${nulls(slot - 4)}${options}]]`,
  );
});

test.each([
  [{ kind: 'quiz', style: 'anime' }, 'Its options are: quantity, difficulty'],
  [{ kind: 'slides', format: 'debate' }, 'one of: detailed, presenter'],
  [{ kind: 'report', format: 'custom' }, 'needs a prompt'],
  [{ kind: 'video', format: 'short', style: 'anime' }, 'no style'],
])('%j is refused with what would do', (request: any, message) => expect(() => valuesOf(request)).toThrow(message));
