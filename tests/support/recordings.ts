import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPO } from './rig.ts';

const FOLDER = join(REPO, '../shared/recordings');

/** Real traffic recorded by the notebooklm-py project. It is read in place and is no part of this repository. */
export const hasRecordings = existsSync(FOLDER);
if (!hasRecordings && process.env.REQUIRE_RECORDINGS)
  throw new Error(`REQUIRE_RECORDINGS is set, and there are no recordings in ${FOLDER}.`);
if (!hasRecordings) console.warn(`No recordings in ${FOLDER}: the tests that replay them are skipped.`);

/** The usage guide of notebooklm-mcp 2.0.0, which is kept near the recordings. */
export function usageGuide(): string {
  const files = readdirSync(join(FOLDER, '..'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.txt'),
  );
  return files
    .map((name) => readFileSync(join(FOLDER, '..', name), 'utf8'))
    .find((text) => text.startsWith('Usage Guide'))!;
}

export interface Recorded {
  name: string;
  call: string;
  request: { url: string; params: any; headers: Record<string, string>; body: string };
  response: { status: number; headers: Record<string, string>; body: string };
}

export function recordedJson(file: string): any {
  return JSON.parse(readFileSync(join(FOLDER, `${file}.json`), 'utf8'));
}

export function recorded(file: string, index: number): Recorded {
  return { ...recordedJson(file)[index], name: `${file}[${index}]` };
}

let all: Recorded[] | undefined;

export function recordedCalls(call: string): Recorded[] {
  all ??= readdirSync(FOLDER)
    .filter((name) => name.endsWith('.json') && name !== 'page_globals.json')
    .flatMap((name) =>
      recordedJson(name.slice(0, -5)).map((exchange: Recorded, index: number) => ({
        ...exchange,
        name: `${name}[${index}]`,
      })),
    );
  const found = all.filter((exchange) => exchange.call === call);
  if (!found.length) throw new Error(`No recording of ${call}.`);
  return found;
}

/** The last result in a reply, read without the product's code. */
export function rawResult({ response }: Recorded): any {
  const frames = response.body
    .split('\n')
    .filter((line) => line.startsWith('['))
    .flatMap((line) => JSON.parse(line));
  return JSON.parse(frames.findLast((frame) => frame[0] === 'wrb.fr')[2]);
}

/** The text of every run under a node, found by its form `[start, end, [text, …]]` and not by its place. */
export function runTexts(node: any): string[] {
  if (!Array.isArray(node)) return [];
  if (typeof node[1] === 'number' && typeof node[2]?.[0] === 'string') return [node[2][0]];
  return node.flatMap(runTexts);
}

export function squeezed(text: string): string {
  return text.replace(/[\s|]/g, '');
}
