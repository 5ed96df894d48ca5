import { describe, expect, test } from 'vitest';
import {
  hasRecordings,
  rawResult,
  recorded,
  recordedCalls,
  runTexts,
  squeezed,
} from '../../../tests/support/recordings.ts';
import { resultOf } from '../../google/envelope.ts';
import { createNotebook } from '../notebooks/wire.ts';
import { findingSpec, importFindings, listRuns, startRun } from '../research/wire.ts';
import { contentOf, textOf } from './files.ts';
import { mediaUrl } from './media-wire.ts';
import { decodeArtifact, echoes, listArtifacts } from './wire.ts';

const decode = (call: any, exchange: any) => call.decode(resultOf(exchange.response.body, call.id));
const single = (file: string, index: number) => decodeArtifact(rawResult(recorded(file, index))[0]);
const listed = () => decode(listArtifacts('nb'), recorded('artifacts_list', 0));

function fileOf(artifact: any, format: string): string {
  return textOf(artifact, format, {}) ?? mediaUrl(contentOf(artifact, format)).href;
}

describe.skipIf(!hasRecordings)('recorded Studio work', () => {
  test('a listing gives each kind, and each file its download address', () => {
    const artifacts = listed();
    expect(artifacts.map(({ kind }: any) => kind).join(' ')).toBe(
      'audio infographic quiz report flashcards data_table video video slides audio',
    );
    expect(artifacts[0]).toMatchObject({
      title: 'Reverse Engineering an AI Coding Agent',
      status: 'ready',
      sourceIds: { length: 8 },
    });
    expect([
      fileOf(artifacts[0], 'm4a'),
      fileOf(artifacts[6], 'mp4'),
      fileOf(artifacts[1], 'png'),
      fileOf(artifacts[8], 'pdf'),
    ]).toEqual(
      [/=m140-dv$/, /=m22-dv$/, /^https:..lh3\./, /^https:..contribution\./].map((form) => expect.stringMatching(form)),
    );
    for (const exchange of recordedCalls('gArtLc'))
      expect(
        decode(listArtifacts('nb'), exchange).map(({ kind }: any) => kind),
        exchange.name,
      ).not.toContain('other');
  });

  test('a report and a data table', () => {
    const [, , , report, , table] = listed();
    expect(fileOf(report, 'md')).toMatch(/^# Study Guide for "Learn Claude Code"\n/);
    const { columns, rows } = JSON.parse(fileOf(table, 'json'));
    expect([columns[0], columns.length, rows.length]).toEqual(['Version', 7, 5]);
    expect(squeezed([columns, ...rows].flat().join(''))).toBe(squeezed(runTexts(table.row[18][0][0][0][0]).join('')));
    expect(fileOf(table, 'csv')).toMatch(
      /^\ufeff"Version",.*"Source titles"\n.*"\[1, 2\]","\[1\] GitHub.*\n\[2\] https/,
    );
    expect(JSON.parse(fileOf(table, 'json')).key).toHaveLength(8);
  });

  test('the words of a deck and of an infographic', () => {
    const artifacts = listed();
    expect(fileOf(artifacts[8], 'md')).toMatch(/## Slide 2\n\nDiagram comparing.*\n\nTHE DIFFERENCE BETWEEN/);
    expect(fileOf(artifacts[1], 'md')).toMatch(/\n\nInfographic showing.*\n\nTITLE\nBuilding a Modern/);
    expect(fileOf(artifacts[8], 'md') + fileOf(artifacts[1], 'md')).not.toContain('usercontent');
  });

  test('a quiz, flashcards and a mind map', () => {
    const [quiz, cards, map] = [
      single('artifacts_download_quiz', 1),
      single('artifacts_download_flashcards', 1),
      single('generate_mind_map_interactive', 15),
    ];
    const count = ({ row }: any, key: string) => row[9][0].split(`&quot;${key}&quot;:`).length - 1;
    expect(fileOf(quiz, 'md')).toContain("- [ ] The agent's performance is primarily");
    expect(fileOf(quiz, 'md').match(/^- \[x\]/gm)).toHaveLength(count(quiz, 'question'));
    expect(JSON.parse(fileOf(cards, 'json')).cards).toHaveLength(count(cards, 'f'));
    expect(fileOf(cards, 'csv')).toContain(
      `#html:true\n"What is the core philosophy of the 'learn-claude-code' project?","Modern AI agents work`,
    );
    expect(JSON.parse(fileOf(map, 'json'))).toEqual(JSON.parse((map.row as any)[9][3]));
    expect(fileOf(map, 'md')).toMatch(/^# Machine Learning Fundamentals\n\n- .+\n {2}- /);
  });

  test('the reply to a request echoes it, and no other', () => {
    const artifact = single('server_generate_quiz', 1);
    const order = (difficulty: number) => ({
      kind: 'quiz' as const,
      values: { variant: 2, prompt: null, language: null, quantity: 2, difficulty },
    });
    expect([artifact.status, echoes(artifact, order(2)), echoes(artifact, order(3))]).toEqual(['queued', true, false]);
  });

  test('research runs, fast and deep, and an import', () => {
    const runsIn = (file: string, index: number) => decode(listRuns('nb'), recorded(file, index));
    const fast = decode(
      startRun('nb', { query: '', mode: 'fast', corpus: 'web' }),
      recorded('research_import_verification', 5),
    );
    expect([6, 7].map((index) => runsIn('research_import_verification', index))).toMatchObject([
      [],
      [{ id: fast.id, status: 'running', results: [] }],
    ]);
    const [{ results, ...run }] = runsIn('research_import_verification', 8);
    expect(run).toMatchObject({
      query: 'Compare the key themes across the sources',
      mode: 'fast',
      corpus: 'web',
      status: 'finished',
    });
    const imported = recorded('research_import_verification', 10);
    const call = importFindings(
      imported.request.params[3],
      fast.id,
      results.slice(0, 3).map(({ url, title }: any) => findingSpec.web(url, title)),
    );
    expect(call.params).toEqual(imported.request.params);
    expect(decode(call, imported).map(({ url }: any) => url)).toEqual(results.slice(0, 3).map(({ url }: any) => url));

    const deep = decode(
      startRun('nb', { query: '', mode: 'deep', corpus: 'web' }),
      recorded('research_deep_poll_long', 5),
    );
    const [finished] = runsIn('research_deep_poll_long', 8);
    expect(finished).toMatchObject({ id: deep.id, mode: 'deep', status: 'finished', results: { length: 26 } });
    expect(finished.results[0]).toMatchObject({
      type: 'report',
      url: undefined,
      report: expect.stringMatching(/^# The Epistemology of Meaning/),
    });
  });

  test('a created notebook', () => {
    expect(decode(createNotebook(''), recorded('notebooks_emoji_update', 1))).toMatchObject({
      id: '451748c6-0c12-462a-9001-14b9c3e39d14',
      title: 'VCR Emoji Mutation Regression',
    });
  });
});
