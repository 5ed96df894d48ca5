import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';
import { TOOLS } from '../shared/contracts/index.ts';
import { REASONS } from '../shared/reasons/index.ts';

const toolNames = Object.keys(TOOLS).join('|');
/** A person is never "the user", and reaches a tool only through the command `call`. */
const TO_AN_AGENT = new RegExp(
  `\\b[Tt]he user\\b|\\bAsk them\\b|\\bCall (x|\\w+_\\w+)\\b|(?<!bridge call |"call )\\b(${toolNames})\\b`,
);

interface Node {
  type: string;
  start: number;
  [child: string]: unknown;
}

function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== 'object' || value === null) return;
  if ('type' in value) yield value as Node;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

function nameOf(node: unknown): unknown {
  return (node as Node | undefined)?.name;
}

/** A template is read with "x" in each gap. */
function textOf(node: Node): string | undefined {
  if (node.type === 'Literal' && typeof node.value === 'string') return node.value;
  if (node.type !== 'TemplateLiteral') return undefined;
  return (node.quasis as { value: { raw: string } }[]).map(({ value }) => value.raw).join('x');
}

const ERROR_CLASSES: unknown[] = ['BridgeError', 'Refusal'];

function returnsError(node: Node): boolean {
  return [...nodesIn(node.returnType)].some((part) => [...ERROR_CLASSES, 'ErrorBody'].includes(nameOf(part)));
}

/** The sentences that are thrown, or given to an error's class or to a function that makes errors. */
function errorSentences(sources: Map<string, string>): { file: string; text: string }[] {
  const trees = [...sources].map(([file, source]) => ({ file, nodes: [...nodesIn(parseSync(file, source).program)] }));
  const makers = trees.flatMap(({ nodes }) =>
    nodes.filter((node) => node.type === 'FunctionDeclaration' && returnsError(node)),
  );
  const names = new Set([...ERROR_CLASSES, ...makers.map(({ id }) => nameOf(id))]);
  const makesError = (node: Node) =>
    node.type === 'ThrowStatement' || makers.includes(node) || names.has(nameOf(node.callee));
  return trees.flatMap(({ file, nodes }) => {
    const parts = new Set(nodes.filter(makesError).flatMap((node) => [...nodesIn(node)]));
    const texts = [...parts].flatMap((part) => textOf(part) ?? []);
    return texts.filter((text) => text.includes(' ')).map((text) => ({ file, text }));
  });
}

function speakingToAnAgent(sources: Map<string, string>) {
  return errorSentences(sources).filter(({ text }) => TO_AN_AGENT.test(text));
}

test('no error with one sentence speaks to an agent: such an error belongs in shared/reasons', () => {
  const files = ['shared', 'extension', 'native-host']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)))
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file));
  expect(speakingToAnAgent(new Map(files.map((file) => [file, readFileSync(file, 'utf8')])))).toEqual([]);
});

test.each([
  "throw anything('Ask the user first.');",
  "const error = new BridgeError('NOT_FOUND', 'Call list_sources for the ids.');",
  "function no(why: string): BridgeError { return make(why); } reject(no('The user said no.'));",
])('the search finds %s', (source) => {
  expect(speakingToAnAgent(new Map([['example.ts', source]]))).toHaveLength(1);
});

/** Serves as a field of any type: as text it is "x", and as a list it holds one. */
const anyFields = new Proxy({}, { get: () => ['x'] }) as never;

test.each(Object.entries(REASONS))("%s: a person's sentence does not speak to an agent", (_reason, { person }) => {
  expect(person(anyFields)).not.toMatch(TO_AN_AGENT);
});
