import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { blocksOf } from '../simulator/rows.ts';
import { replyWith } from '../support/reply-with.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const question = { question: 'How long does green tea steep?' };
const excerptOf = (index: number) => `Passage ${index}. ${'word '.repeat(400)}end`;

async function answering(answer: string, count: number, alter = (_payload: any) => {}) {
  const notebook = rig.notebook();
  const sourceId = notebook.sources[0]!.id;
  const cited = Array.from({ length: count }, (_, position) => ({
    sourceId,
    blocks: blocksOf(excerptOf(position + 1)),
  }));
  const payload = snapshot(answer, cited);
  alter(payload);
  replyWith(rig.google, 'chat', payload, 9);
  return rig.agentOn(notebook);
}

const indexes = ({ sources }: any) => sources.map(({ index }: any) => index);

test('of 600 citations, the two that the answer uses come whole, under their own numbers', async () => {
  const agent = await answering('Two minutes [17], not `a[1]` [599]. In [2026].', 600);
  const { sources, truncated } = await agent.ok('query_notebook', question);
  expect(sources).toMatchObject([17, 599].map((index) => ({ index, excerpt: excerptOf(index) })));
  expect(truncated).toBeUndefined();
  const as = async (source_format: string) => (await agent.ok('ask_question', { ...question, source_format })).answer;
  expect(await as('inline')).toMatch(/minutes \(Tea — Passage 17\..*`a\[1\]` \(Tea — Passage 599\..*\[2026\]/);
  expect((await as('footnotes')).match(/^\[\d+\] Tea — "Passage \d+/gm)).toEqual([
    '[17] Tea — "Passage 17',
    '[599] Tea — "Passage 599',
  ]);
});

test.each([
  ['Yes [2, 4-6] [4].', [2, 4, 5, 6]],
  ['Yes [3, 99].', [3]],
  ['Yes, with no marker.', [1, 2, 3, 4, 5, 6, 7]],
])('%j comes with %j', async (answer, expected) =>
  expect(indexes(await (await answering(answer, 7)).ok('query_notebook', question))).toEqual(expected),
);

test.each(['query_notebook', 'ask_question'])(
  '%s names strange citations and follow-ups, and gives the rest',
  async (tool) => {
    const agent = await answering('Yes [1-4].', 4, (payload) => {
      const citations = payload[0][4][3];
      citations[0][1][4] = 'no list';
      citations[1][1][4][0].push([0, 1, 'no paragraph']);
      citations[2] = 7;
      payload[3][0] = [['odd'], 'And black tea?'];
    });
    const format = tool === 'ask_question' && { source_format: 'json' };
    expect(await agent.ok(tool, { ...question, ...format })).toMatchObject({
      sources: [
        { title: 'Tea', excerpt: '' },
        { excerpt: excerptOf(2) },
        { source_id: null },
        { index: 4, excerpt: excerptOf(4) },
      ],
      follow_ups: ['And black tea?'],
      unread: [
        { what: 'citation', count: 3, items: ['number 1', 'number 2', 'number 3'] },
        { what: 'follow-up', count: 1, items: ['number 1'] },
      ],
    });
  },
);

test('an answer outlives lists that are no lists', async () => {
  const agent = await answering('Yes [1].', 1, (payload) => {
    payload[0][4][3] = 'odd';
    payload[3] = 'odd';
  });
  const unread = [{ what: 'list of citations' }, { what: 'list of follow-ups' }];
  expect(await agent.ok('ask_question', question)).toMatchObject({
    answer: expect.stringContaining('Yes [1].'),
    unread,
  });
  expect(await agent.error('query_notebook', question)).toMatchObject({ answer: 'Yes [1].', unread });
});
