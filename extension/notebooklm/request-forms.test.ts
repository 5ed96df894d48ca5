import { expect, test } from 'vitest';
import { questionParams } from './chat.ts';
import { getNotebook, getOverview, listRecentNotebooks } from './notebooks.ts';
import { createNote, deleteNotes, listNotes, updateNote } from './notes.ts';
import { getAccountLimits, getMeter } from './quota.ts';
import { addSources, deleteSources, registerFile, renameSource, sourceSpec } from './source-writes.ts';
import { getSourceBlocks } from './sources.ts';

const CTX = '[2,null,[1],[1,null,null,null,null,null,null,null,null,null,[1,3]]]';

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
