import { expect, test } from 'vitest';
import { parseArguments } from './arguments.ts';
import type { Contract } from './contract.ts';
import { TOOLS, type ToolName } from './index.ts';

const parse = (name: ToolName, given: Record<string, unknown>) =>
  parseArguments(name, (TOOLS[name] as Contract).input, given);

const optionals = Object.entries<Contract>(TOOLS).flatMap(([tool, { input }]) =>
  Object.keys(input.shape)
    .filter((key) => key !== 'source_ids' && input.shape[key].safeParse(undefined).success)
    .map((key) => ({ tool, key, input: input.pick({ [key]: true }) })),
);

test.each([[''], [' \n'], [[]]])(
  '%j in any optional argument counts as absent, unless it is a value there',
  (nothing) => {
    expect(optionals.length).toBeGreaterThan(40);
    for (const { tool, key, input } of optionals) {
      const asValue = input.safeParse({ [key]: nothing }).data;
      expect(parseArguments(tool, input, { [key]: nothing }), `${tool} ${key}`).toEqual(asValue ?? input.parse({}));
    }
  },
);

test('nothing in a required argument is refused', () =>
  expect(() => parse('query_notebook', { question: '' })).toThrow('must not be empty'));

test.each([[[]], [''], ['[]'], [' , '], [['']]])('source_ids %j never means all', (source_ids) => {
  for (const tool of ['query_notebook', 'ask_question'] as const)
    expect(() => parse(tool, { question: 'Why?', source_ids })).toThrow('must not be empty');
  expect(() => parse('generate_artifact', { kind: 'audio', source_ids, idempotency_key: 'k' })).toThrow(
    'must not be empty',
  );
});

test.each(['ID1,ID2', 'ID1, ID2,', 'ID1\nID2', '["ID1", "ID2"]'])('source_ids %j is two ids', (source_ids) => {
  expect(parse('query_notebook', { question: 'Why?', source_ids }).source_ids).toEqual(['id1', 'id2']);
  expect(parse('delete_source', { source_ids, idempotency_key: 'k' }).source_ids).toEqual(['id1', 'id2']);
});

test.each([
  ['1, 3', ['1', '3']],
  ['https://example.com/a,b', ['https://example.com/a,b']],
])('results %j', (results, expected) =>
  expect(parse('import_research', { research_id: 'r', results, idempotency_key: 'k' }).results).toEqual(expected),
);

test.each([
  { toolCallId: 'call_1' },
  { toolCallId: 'call_1', sessionId: 's', action: 'sendMessage', chatInput: 'Hello' },
  { wait_for_previous: true },
])("a client's own arguments are passed over: %j", (own) =>
  expect(parse('ask_question', { question: 'Why?', ...own })).toEqual({ question: 'Why?', source_format: 'none' }),
);

test.each([{ sessionId: 's' }, { toolCallId: 'call_1', sources: 'a' }, { constructor: 1 }])(
  'a misspelt argument is still refused: %j',
  (wrong) => expect(() => parse('ask_question', { question: 'Why?', ...wrong })).toThrow('Unknown argument'),
);
