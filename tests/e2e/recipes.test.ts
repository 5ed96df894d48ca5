import { exec } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { bytesOf } from '../simulator/media.ts';
import { addAudio } from '../simulator/studio.ts';
import type { Agent } from '../support/agent.ts';
import { personAt } from '../support/person.ts';
import { hasRecordings, usageGuide } from '../support/recordings.ts';
import { ME, REPO, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;

const MANUALS = [
  {
    name: 'docs/recipes.md',
    read: () => readFileSync(join(REPO, 'docs/recipes.md'), 'utf8'),
    isThere: true,
    httpFlags: [],
    headings: ['## First', '## Conversations', '## Citations', '## Audio', '## Several', '## HTTP'],
  },
  {
    name: "notebooklm-mcp's usage guide",
    read: usageGuide,
    isThere: hasRecordings,
    httpFlags: ['--no-auth'],
    headings: [
      'First-time setup',
      'Multi-turn',
      'Citations workflow',
      'Audio Overview generation',
      'Multi-account',
      'HTTP transport',
    ],
  },
];

describe.each(MANUALS)('$name', ({ read, isThere, httpFlags, headings }) => {
  const recipe = (index: number) =>
    read()
      .split(headings[index]!)[1]!
      .split(headings[index + 1] ?? '\0')[0]!;
  const callsOf = (index: number) =>
    [...recipe(index).matchAll(/\{\s*"name":/g)].map((match) => parse(recipe(index).slice(match.index)));
  const send = (agent: Agent, { name, arguments: args }: any, values: Record<string, string> = {}) =>
    agent.ok(name, Object.fromEntries(Object.entries(args).map(([key, value]) => [key, values[key] ?? value])));

  test.runIf(isThere)('first-time set-up', async () => {
    const notebook = rig.notebook();
    rmSync(rig.config('allowlist.json'));
    google.signIn('first', []);
    const [agent, person] = [await rig.agent(), await personAt(rig.browser)];
    const [setup, health, add, ...rest] = callsOf(0);
    const signingIn = send(agent, setup);
    await until(
      'the sign-in tab',
      () => google.requests('page').filter(({ headers }) => headers['sec-fetch-mode'] === 'navigate').length === 2,
    );
    google.signIn('first', [ME]);
    await signingIn;
    expect((await send(agent, health)).authenticated).toBe(true);
    await Promise.all([
      send(agent, add, { url: add.arguments.url.replace(/[^/]+$/, notebook.id) }),
      person.answer('Approve'),
    ]);
    const { url, ...about } = add.arguments;
    expect((await agent.ok('list_notebooks', { query: about.tags[0] })).notebooks).toMatchObject([
      { id: notebook.id, ...about },
    ]);
    expect((await agent.ok('list_notebooks', { query: 'zebra' })).notebooks).toEqual([]);
    await send(agent, rest.at(-2) ?? { name: 'select_notebook', arguments: { notebook_id: '' } }, {
      notebook_id: notebook.id,
    });
    expect(await send(agent, rest.at(-1))).toMatchObject({
      answer: expect.stringMatching(/^\[AI-GENERATED .*\]\n\nOn "/),
      session_id: expect.stringMatching(/^ses_/),
    });
  });

  test.runIf(isThere)('a conversation', async () => {
    const notebook = rig.notebook();
    const agent = await rig.agentOn(notebook);
    const [first, ...rest] = callsOf(1);
    const { session_id } = await send(agent, first);
    for (const call of rest) expect((await send(agent, call, { session_id })).session_id).toBe(session_id);
    const asked = google.requests('chat').map(({ params }) => params);
    expect(asked.map((params) => params[2]?.length ?? 0)).toEqual(
      [first, ...rest.slice(0, -2)].map((_, index) => index * 2),
    );
    expect([asked[1][2][1][0], new Set(asked.map((params) => params[4])).size, notebook.visibleChat]).toEqual([
      first.arguments.question,
      1,
      [],
    ]);
    expect((await agent.error('ask_question', { question: 'q', session_id })).code).toBe('NOT_FOUND');
  });

  test.runIf(isThere)('citations', async () => {
    const agent = await rig.agentOn(rig.notebook());
    const [inline, footnotes] = callsOf(2);
    expect((await send(agent, inline)).answer).toMatch(/: (.+) \(Tea — \1\)$/);
    expect(await send(agent, footnotes)).toMatchObject({
      answer: expect.stringMatching(/: (.+) \[1\]\n\nSources:\n\[1\] Tea — "\1"$/),
      sources: [{ index: 1, title: 'Tea' }],
      source_format: 'footnotes',
    });
    const [json, none] = [
      await send(agent, inline, { source_format: 'json' }),
      await agent.ok('ask_question', { question: inline.arguments.question }),
    ];
    expect([json.answer, json.sources.length, none.sources, none.source_format]).toEqual([
      none.answer,
      1,
      undefined,
      'none',
    ]);
  });

  test.runIf(isThere)('audio', async () => {
    const notebook = rig.notebook(['write']);
    const agent = await rig.agentOn(notebook);
    const [generate, download] = callsOf(3);
    expect((await agent.error('download_audio')).message).toContain('generate_audio');
    addAudio(notebook, 'Last week', { createdAt: Date.now() - 7 * 86_400_000 });
    google.processingMs = 500;
    expect((await send(agent, generate)).status).toBe('ready');
    const destination_dir = download.arguments.destination_dir.replace('/Users/me', rig.home);
    const { file_path, size } = await send(agent, download, { destination_dir });
    const bytes = bytesOf(notebook.artifacts[1]!, 'm140-dv');
    expect([dirname(file_path), size, readFileSync(file_path).equals(bytes)]).toEqual([
      destination_dir.replace('~', rig.home),
      bytes.length,
      true,
    ]);
  });

  test.runIf(isThere)('several accounts', async () => {
    google.signIn('first', [ME, WORK]);
    const notebooks = [google.addNotebook(ME, 'Home'), google.addNotebook(WORK, 'Office')];
    rig.allow(notebooks.map(({ id }) => id));
    const person = await personAt(rig.browser);
    const name = /--account (\w+)/.exec(recipe(4))![1]!;
    const [work, personal] = [
      await rig.agent(['--account', name]),
      await rig.agent([], { env: { NOTEBOOKLM_ACCOUNT: ME } }),
    ];
    expect((await work.error('list_notebooks')).message).toContain('setup_auth');
    const naming = work.ok('setup_auth');
    await (await person.approval()).getByRole('radio', { name: WORK }).check();
    await person.answer('Approve');
    expect((await naming).account).toBe(WORK);
    await work.ok('add_notebook', { url: notebooks[1]!.id, name: 'Only at work' });
    expect((await work.ok('list_notebooks')).notebooks).toMatchObject([{ title: 'Office', name: 'Only at work' }]);
    expect((await personal.ok('list_notebooks')).notebooks).toMatchObject([{ title: 'Home' }]);
  });

  test.runIf(isThere)('HTTP with curl', async () => {
    const { url, token } = await rig.http(['--notebook', rig.notebook().id, ...httpFlags]);
    const [initialize, ask, health] = recipe(5).match(/^curl (?:.+\n)+?(?=\n|```|#)/gm) as [string, string, string];
    const run = async (command: string) =>
      (
        await promisify(exec)(command.replace(':3000', `:${new URL(url).port}`), {
          env: { PATH: process.env.PATH, TOKEN: token },
        })
      ).stdout;
    const session = /^mcp-session-id: (\S+)/im.exec(await run(initialize))![1];
    const { result } = JSON.parse(await run(ask.replace(/Mcp-Session-Id: [^']+/, `Mcp-Session-Id: ${session}`)));
    expect(JSON.parse(result.content[0].text).answer).toContain('Sources:\n[1] Tea');
    expect(await run(health)).toBe('{"status":"ok","protocol":"mcp-streamable-http"}');
  });
});

test('the n8n workflow adds URLs and fetches a podcast, once a day', async () => {
  const notebook = rig.notebook(['write', 'web']);
  const { url, headers: credential } = await rig.http(['--notebook', notebook.id]);
  const { nodes } = JSON.parse(
    readFileSync(join(REPO, 'docs/n8n-nightly-podcast.json'), 'utf8').replace(
      'http://host.docker.internal:3000/mcp',
      url,
    ),
  );
  // Stands in for n8n: its expressions and Code nodes are JavaScript.
  async function runWorkflow() {
    const outputs: Record<string, any> = {};
    let json: any;
    const $ = (name: string) => ({ first: () => ({ json: outputs[name] }) });
    const run = (code: string) => new Function('$', '$json', '$input', code)($, json, { first: () => ({ json }) });
    const value = (text?: string) => (text?.startsWith('={{') ? run(`return ${text.slice(3, -2)}`) : text);
    for (const { name, parameters: node } of nodes.slice(1)) {
      if (node.jsCode) json = run(node.jsCode)[0].json;
      else {
        const own = (node.headerParameters?.parameters ?? []).map((header: any) => [header.name, value(header.value)]);
        const headers = { ...credential, 'content-type': 'application/json', ...Object.fromEntries(own) };
        const response = await fetch(value(node.url), { method: node.method, headers, body: value(node.jsonBody) });
        expect(response.status, name).toBe(200);
        const body = Buffer.from(await response.arrayBuffer());
        json = node.options.response?.response.fullResponse
          ? { headers: Object.fromEntries(response.headers) }
          : node.jsonBody
            ? JSON.parse(`${body}`)
            : body;
      }
      outputs[name] = json;
    }
    return json;
  }
  for (let run = 0; run < 2; run++)
    expect((await runWorkflow()).equals(bytesOf(notebook.artifacts[0]!, 'm140-dv'))).toBe(true);
  expect([notebook.sources.length, notebook.artifacts.map(({ sources }) => sources.length)]).toEqual([3, [2]]);
});
