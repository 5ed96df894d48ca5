import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { blocksOf } from '../simulator/rows.ts';
import { addExchange } from '../simulator/web-chat.ts';
import { FAULTS } from '../support/faults.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { NOTEBOOK_TOOLS, sampleArguments } from '../support/sample-arguments.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep } from '../support/wait.ts';
import { holdBack, writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

async function withChat(grants: string[], exchanges = 1) {
  const writer = await writerOn(rig, grants);
  const cited = [{ sourceId: writer.notebook.sources[0]!.id, blocks: blocksOf('Tea is brewed from leaves.') }];
  for (let number = 1; number <= exchanges; number++)
    addExchange(writer.notebook, `Private question ${number}`, snapshot(`Private answer ${number} [1]`, cited));
  const ask = (question = 'How long?') => writer.agent.call('ask_question', { question, in_web_chat: true });
  return { ...writer, ask };
}

test('without `chat`, nothing of the chat is read or leaves the browser', async () => {
  const { agent, ask } = await withChat(ALL_GRANTS.filter((grant) => grant !== 'chat'));
  expect([(await agent.error('read_chat')).code, (await ask()).error.code]).toEqual([
    'ALLOWLIST_DENIED',
    'ALLOWLIST_DENIED',
  ]);
  for (const [name, contract] of NOTEBOOK_TOOLS) await agent.call(name, sampleArguments(contract));
  expect([agent.heard.join(), JSON.stringify(google.log.map(({ call }) => call))]).not.toContainEqual(
    expect.stringMatching(/Private|khqZz|hPTbtc/),
  );
});

test('`chat` alone reads every exchange once, newest first, and asks nothing', async () => {
  const { agent, notebook, ask } = await withChat(['chat'], 33);
  addExchange(notebook, 'Not answered yet');
  const turns = (await agent.pages('read_chat')).flatMap(({ turns }) => turns);
  expect(turns.map(({ question }) => question)).toEqual(notebook.visibleChat.toReversed());
  expect(turns[0]).not.toHaveProperty('answer');
  expect(turns.slice(1).every(({ question, answer }) => answer.includes(question.replace('question', 'answer')))).toBe(
    true,
  );
  expect(turns[1].sources).toMatchObject([{ index: 1, title: 'Tea' }]);
  expect((await ask()).error.code).toBe('ALLOWLIST_DENIED');
});

test("a question joins the chat with its history, waits for the person's, and may be asked again", async () => {
  const { notebook, ask } = await withChat(['write', 'chat']);
  notebook.isAnswering = true;
  const asking = ask('Go on');
  await sleep(700);
  expect(google.requests('chat')).toEqual([]);
  notebook.isAnswering = false;
  expect([(await asking).grounded, (await ask('Go on')).ok]).toEqual([true, true]);
  expect(notebook.visibleChat).toEqual(['Private question 1', 'Go on', 'Go on']);
  expect(google.requests('chat')[0]!.params[2]).toEqual([
    ['Private answer 1 [1]', null, 2],
    ['Private question 1', null, 1],
  ]);
});

test.each(Object.keys(FAULTS).filter((fault) => !fault.includes('upload')))(
  'a question that is %s is never sent twice by us',
  async (fault) => {
    const { notebook, ask } = await withChat(['write', 'chat'], 0);
    const land = (FAULTS as any)[fault](google, { call: 'chat', mark: 'How long' });
    let result = await ask();
    await land?.();
    if (!result.ok) result = await ask();
    const isLost = fault === 'lost on the way there';
    const wentTwice = fault === 're-sent by Chrome and accepted';
    expect([result.error?.code, notebook.visibleChat.length]).toEqual(
      isLost ? ['MUTATION_UNKNOWN', 0] : [undefined, wentTwice ? 2 : 1],
    );
    if (!isLost)
      expect([result.answer, Boolean(result.warning)]).toEqual([
        expect.stringContaining('On "How long?"'),
        fault.includes('Chrome'),
      ]);
  },
);

test('an answer is saved with its citations, in its own notebook only, and can count as a source', async () => {
  const { agent, notebook, write, notes } = await withChat(['write', 'chat']);
  const { answer_id } = await agent.ok('query_notebook', { question: 'How long does tea steep?' });
  const saved = await write('create_note', { answer_id, as_source: true });
  const [[, anchors], , , citations] = notes()[0]!.tree!;
  expect([saved.title, notes()[0]!.isSource, anchors[0][0]]).toEqual(["Google's own title", true, citations[0][0]]);
  expect(citations[0][1][5][0][0]).toEqual([notebook.sources[0]!.id]);
  expect((await write('delete_note', { note_id: saved.note_id })).ok).toBe(true);
  const [turn] = (await agent.ok('read_chat')).turns;
  expect([(await write('create_note', { answer_id: turn.answer_id })).ok, notes()[0]!.isSource]).toEqual([true, false]);
  expect((await write('create_note', { answer_id, content: 'Both' })).error.code).toBe('INVALID_ARGUMENT');

  const other = google.addNotebook(ME, 'Other');
  rig.allow([{ id: other.id, account: ME, allow: ['write'] }]);
  expect((await (await rig.agentOn(other)).error('create_note', { answer_id, idempotency_key: 'k' })).code).toBe(
    'NOT_FOUND',
  );
});

test('questions draw on a note that was made as a source', async () => {
  const { agent, write } = await writerOn(rig, ['write']);
  await write('create_note', { title: 'Oolong', content: 'Oolong steeps for five minutes.', as_source: true });
  expect((await agent.ok('query_notebook', { question: 'Oolong?' })).sources).toContainEqual(
    expect.objectContaining({ title: 'Oolong' }),
  );
});

test('a retry finds its question, although another session has got the answer meanwhile', async () => {
  const { notebook, agent } = await writerOn(rig, ['chat', 'write']);
  const asking = { question: 'Late?', in_web_chat: true };
  const land = holdBack(rig, 'chat');
  const error = await agent.error('ask_question', asking);
  expect([error.code, error.idempotency_key]).toEqual(['MUTATION_UNKNOWN', undefined]);
  await land();
  await (await rig.agentOn(notebook)).ok('ask_question', asking);
  expect([(await agent.ok('ask_question', asking)).replayed, notebook.visibleChat.length]).toEqual([true, 1]);
  await Promise.all([agent.ok('ask_question', asking), agent.ok('ask_question', asking)]);
  expect(notebook.visibleChat.length).toBe(2);
});
