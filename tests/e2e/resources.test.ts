import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { ResourceListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { addAudio } from '../simulator/studio.ts';
import { personAt } from '../support/person.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;

test("the locked notebook's texts are resources, whole, and no other notebook's are", async () => {
  const [notebook, other] = [google.addNotebook(ME, 'Mine'), google.addNotebook(ME, 'Other')];
  const long = google.addSource(notebook, 'Long', 'word '.repeat(300_000).trim());
  for (let number = 0; number < 90; number++) google.addSource(notebook, `Source ${number}`, 'Text');
  google.addNote(notebook, 'Plan', 'The plan');
  addAudio(notebook, 'Podcast');
  const foreign = google.addSource(other, 'Diary', 'Dear diary');
  rig.allow([{ id: notebook.id, account: ME, allow: ['write'] }, other.id]);
  const agent = await rig.agent();
  const { client } = agent;
  let changes = 0;
  client.setNotificationHandler(ResourceListChangedNotificationSchema, () => void changes++);
  const read = async (uri: string) => ((await client.readResource({ uri })).contents[0] as any).text;
  const uriOf = (book: { id: string }, { id }: { id: string }) => `notebooklm://${book.id}/sources/${id}`;
  expect((await client.listResources()).resources).toEqual([]);
  await expect(read(uriOf(notebook, long))).rejects.toMatchObject({ data: { code: 'SESSION_UNLOCKED' } });

  await agent.ok('select_notebook', { notebook_id: notebook.id });
  await agent.ok('generate_artifact', { kind: 'report', idempotency_key: 'r' });
  const { resources } = await client.listResources();
  expect([changes, resources.length, await read(uriOf(notebook, long))]).toEqual([1, 93, long.text]);
  expect([await read(resources.at(-2)!.uri), await read(resources.at(-1)!.uri)]).toEqual([
    'The plan',
    expect.stringMatching(/\w/),
  ]);
  await expect(read(uriOf(other, foreign))).rejects.toMatchObject({ data: { code: 'SESSION_LOCKED' } });
  await expect(read(uriOf(notebook, foreign))).rejects.toMatchObject({ data: { code: 'NOT_FOUND' } });
});

test('--tools read can change nothing, and with --notebook the model is not told to select', async () => {
  const notebook = rig.notebook(ALL_GRANTS);
  const agent = await rig.agentOn(notebook, ['--tools', 'read']);
  const names = (await agent.client.listTools()).tools.map(({ name }) => name);
  expect([
    names.includes('query_notebook'),
    names.filter((name) => /^(create|update|delete|generate|sync|share|import|start|configure)_|add_source/.test(name)),
  ]).toEqual([true, []]);
  for (const [name, args] of [
    ['create_note', { content: 'x', idempotency_key: 'k' }],
    ['ask_question', { question: 'q', in_web_chat: true }],
  ] as const)
    expect((await agent.error(name, args)).code).toBe('INVALID_ARGUMENT');
  expect([notebook.notes, notebook.visibleChat, agent.client.getInstructions()]).toEqual([
    [],
    [],
    expect.not.stringContaining('select_notebook'),
  ]);
});

test.each(['stdio', 'http'])('the second generation of the MCP client works in its auto mode, over %s', async (way) => {
  const flags = ['--notebook', rig.notebook().id];
  const client = new Client({ name: 'second', version: '1.0.0' }, { versionNegotiation: { mode: 'auto' } });
  onTestFinished(() => client.close());
  const http = way === 'http' ? await rig.http(flags) : undefined;
  await client.connect(
    http
      ? new StreamableHTTPClientTransport(new URL(http.url), { requestInit: { headers: http.headers } })
      : new StdioClientTransport({
          command: process.execPath,
          args: [rig.main, ...flags],
          env: { HOME: rig.home },
          stderr: 'ignore',
        }),
  );
  const answer = await client.callTool({ name: 'query_notebook', arguments: { question: 'Tea?' } });
  expect([answer.structuredContent, (await client.listResources()).resources]).toMatchObject([
    { sources: [{ title: 'Tea' }] },
    [{ name: 'Tea' }],
  ]);
});

test("after import, notebooklm-mcp's names and arguments work, and none lifts the lock", async () => {
  const [notebook, other] = [rig.notebook([], 'Field guide'), google.addNotebook(ME, 'Other')];
  rig.allow([]);
  const entry = (id: string, name: string, book: { id: string }) => ({
    id,
    name,
    url: `https://notebooklm.google.com/notebook/${book.id}`,
  });
  const library = {
    active_notebook_id: 'tea-docs',
    notebooks: [entry('tea-docs', 'All about tea', notebook), entry('misc', 'Misc', other)],
  };
  const importing = rig.cli(['import', rig.write('library.json', JSON.stringify(library))]);
  await (await personAt(rig.browser)).answer('Approve');
  expect((await importing).stdout).toContain(`--notebook ${notebook.id}`);
  expect((await (await rig.agent()).ok('select_notebook', { title: 'all about TEA' })).notebook_id).toBe(notebook.id);
  const agent = await rig.agent();
  for (const _again of [1, 2])
    expect((await agent.ok('select_notebook', { id: 'tea-docs' })).notebook_id).toBe(notebook.id);
  await agent.ok('ask_question', {
    question: 'Tea?',
    notebook_id: 'tea-docs',
    show_browser: true,
    browser_options: {},
  });
  expect((await agent.error('ask_question', { question: 'Tea?', notebook_url: library.notebooks[1]!.url })).code).toBe(
    'SESSION_LOCKED',
  );
  expect((await agent.error('select_notebook', { id: 'misc' })).code).toBe('SESSION_LOCKED');
  expect((await agent.error('get_audio_status')).message).toContain('list_artifacts');
});

test('doctor notices that a client starts both servers', async () => {
  rig.notebook();
  const config = (mcpServers: object) => rig.write(`${rig.home}/.cursor/mcp.json`, JSON.stringify({ mcpServers }));
  const ours = { 'notebooklm-mcp-bridge': { command: 'npx', args: ['notebooklm-mcp-bridge'] } };
  config({ ...ours, old: { command: 'npx', args: ['notebooklm-mcp@latest'] } });
  expect((await rig.cli(['doctor'])).stdout).toContain('Remove its entry "old"');
  config(ours);
  expect((await rig.cli(['doctor'])).status).toBe(0);
});

test('near misses name only allowed notebooks, and a replaced binding is told', async () => {
  const [recipes, work] = ['Recipes', 'Work', 'Recipes, secret'].map((title) => google.addNotebook(ME, title));
  rig.allow([recipes!.id, work!.id]);
  const agent = await rig.agent();
  for (const title of ['Recipies', 'recip'])
    expect((await agent.error('select_notebook', { title })).titles).toEqual(['Recipes']);
  expect((await agent.ok('list_notebooks', { query: 'tax' })).user_prompt).toContain('2 allowed notebooks');
  expect(await agent.ok('select_notebook', { title: 'Work' })).not.toHaveProperty('project_replaced');
  expect((await agent.error('select_notebook', { title: 'Recipies' })).message).not.toContain('Recipes');
  expect((await (await rig.agent()).ok('select_notebook', { title: 'Recipes' })).project_replaced).toBe(true);
});
