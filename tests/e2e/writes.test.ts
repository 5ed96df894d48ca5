import { createHash, randomBytes } from 'node:crypto';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEAD_HOST } from '../simulator/source-writes.ts';
import { ALL_GRANTS, ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, sleep, until } from '../support/wait.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

const start = (grants?: string[]) => writerOn(rig, grants);

describe('accounts', () => {
  test.each([true, false])(
    'writes follow the email when the order swaps (tokens bound: %s)',
    async (tokensAreBound) => {
      Object.assign(google, { tokensAreBound }).signIn('first', [WORK, ME]);
      const { notebook, write } = await start();
      notebook.members.push(WORK);
      await write('create_note', { content: 'one' });
      google.signIn('first', [ME, WORK]);
      await write('create_note', { content: 'two' });
      google.signIn('first', [WORK]);
      expect((await write('create_note', { content: 'three' })).error.code).toBe('PERMISSION_DENIED');
      expect(notebook.notes.map(({ content, by }) => [content, by])).toEqual([
        ['one', ME],
        ['two', ME],
      ]);
    },
  );

  test('an account behind an expired one is found', async () => {
    google.signIn('first', [WORK, null, ME]);
    const { notebook, write } = await start();
    await write('create_note', { content: 'one' });
    expect(notebook.notes[0]?.by).toBe(ME);
  });
});

describe('grants', () => {
  test('each is needed for what it opens', async () => {
    const { notebook, write, add } = await start([]);
    const denied = (grant: string) => ({
      error: { code: 'ALLOWLIST_DENIED', message: expect.stringContaining(grant) },
    });
    expect(await add('text', 'Words')).toMatchObject(denied('"write"'));
    rig.allow([{ id: notebook.id, allow: ['write'] }]);
    expect(await add('text', 'Words')).toMatchObject(denied('"account"'));
    rig.allow([{ id: notebook.id, account: ME, allow: ['write'] }]);
    expect(await add('url', 'https://example.com')).toMatchObject(denied('"web"'));
    expect(await add('drive', 'https://docs.google.com/document/d/0123456789abc')).toMatchObject(denied('"drive"'));
    const theirs = google.addNote(notebook, 'Theirs', 'Text');
    expect(await write('update_note', { note_id: theirs.id, content: 'x' })).toMatchObject(denied('"delete"'));
    expect(await write('delete_source', { source_ids: [notebook.sources[0]!.id] })).toMatchObject(denied('"delete"'));
    const { sources } = await add('text', 'Words');
    expect((await write('delete_source', { source_ids: [sources[0].id] })).deleted).toEqual([sources[0].id]);
    expect([notebook.sources.length, theirs.content]).toEqual([1, 'Text']);
  });

  test("another notebook's source or note cannot be deleted", async () => {
    const other = google.addNotebook(ME, 'Other');
    const [source, note] = [google.addSource(other, 'a', 'b'), google.addNote(other, 'a', 'b')];
    const { write } = await start();
    expect((await write('delete_source', { source_ids: [source.id] })).error.code).toBe('NOT_FOUND');
    expect((await write('delete_note', { note_id: note.id })).error.code).toBe('NOT_FOUND');
    expect(JSON.stringify(google.log)).not.toMatch(new RegExp(`${source.id}|${note.id}`));
  });
});

describe('sources', () => {
  const urls = (count: number) => Array.from({ length: count }, (_, index) => `https://example.com/${index}`);

  test('an add that lands with status 3 in its reply is a success', async () => {
    const { notebook, add } = await start();
    google.on('izAoDd', (exchange) => exchange.apply().then(() => exchange.status(3)));
    expect([(await add('url', 'https://example.com/a')).sources.length, notebook.sources.length]).toEqual([1, 2]);
  });

  test('an old source with the same URL is not taken for an add that was lost', async () => {
    const { notebook, add } = await start();
    google.addSource(notebook, 'Old', 'Text', { type: 5, url: 'https://example.com/a' });
    google.on('izAoDd', (exchange) => exchange.drop());
    expect((await add('url', 'https://example.com/a')).error.code).toBe('MUTATION_UNKNOWN');
  });

  test('when the reply is lost and the check fails too, nothing is sent again', async () => {
    const { agent, add } = await start();
    google.on('izAoDd', async (exchange) => {
      await exchange.apply();
      google.on('rLM1Ne', (read) => read.drop(), { times: 99 });
      exchange.drop();
    });
    for (const key of ['k', 'k', 'fresh'])
      expect((await add('text', 'Words', key)).error.code).toBe('MUTATION_UNKNOWN');
    google.clearFaults();
    expect((await agent.ok('list_mutations')).mutations).toMatchObject([
      { idempotency_key: 'k', operation: 'add_source', state: 'CONFIRMED' },
    ]);
    expect(google.requests('izAoDd')).toHaveLength(1);
  });

  test('30 slow URLs, two of them dead, leave 28 sources and no ghost; a retry adds nothing', async () => {
    google.processingMs = 600;
    const { notebook, agent, add } = await start();
    const dead = [`https://${DEAD_HOST}/1`, `https://${DEAD_HOST}/2`];
    const content = [dead[0], ...urls(28), '', ` ${dead[1]} `].join('\r\n');
    const heard: string[] = [];
    const onprogress = ({ message }: any) => heard.push(message);
    const result = await agent.call('add_source', { type: 'url', content, idempotency_key: 'k' }, { onprogress });
    expect(result.sources.map(({ status, url }: any) => [status, url])).toEqual(urls(28).map((url) => ['ready', url]));
    expect(result.failed.map(({ item }: any) => item)).toEqual(dead);
    expect(heard.join()).toContain('/28)');
    expect(
      google
        .requests('izAoDd')
        .map(({ params }) => params[0].length)
        .sort(),
    ).toEqual([10, 20]);
    for (const key of ['k', 'fresh']) expect((await add('url', content, key)).sources).toEqual(result.sources);
    expect(notebook.sources.map(({ status }) => status)).toEqual(Array(29).fill(2));
  });

  test('30 adds to an empty notebook get 30 ids, and one more names the limit', async () => {
    google.account(ME).sourceLimit = 30;
    const { notebook, agent, add } = await start();
    notebook.sources = [];
    const results = await Promise.all(urls(30).map((url) => add('url', url)));
    expect(new Set(results.map(({ sources }) => sources[0].id)).size).toBe(30);
    expect((await add('text', 'More', 'full')).error).toMatchObject({
      code: 'RESOURCE_EXHAUSTED',
      message: expect.stringContaining('limit of 30'),
    });
    expect(JSON.stringify(await agent.pages('list_mutations'))).not.toContain('"full"');
    expect(google.requests('izAoDd')).toHaveLength(30);
  });

  test.each([
    ['an audio file at status 3', 'upload-bytes', 3, () => ['file', rig.write('talk.mp3', 'ID3')]],
    ['a URL at status 5', 'izAoDd', 5, () => ['url', 'https://example.com/slow']],
  ])('%s that then turns ready is a success', async (_name, call, status, args) => {
    const { notebook, add } = await start();
    google.on(call, async (exchange) => {
      const reply = await exchange.apply();
      const source = Object.assign(notebook.sources.at(-1)!, { status });
      reply();
      await sleep(700);
      source.status = 2;
    });
    expect(await add(...(args() as [string, string]))).toMatchObject({ sources: [{ status: 'ready' }], failed: [] });
    expect(google.requests('tGMBJ')).toEqual([]);
  });

  test('a key cannot be used for another request, and a deleted source can be added again', async () => {
    const { notebook, write, add } = await start();
    const { sources } = await add('text', 'Words', 'k');
    expect((await add('text', 'Other words', 'k')).error.code).toBe('REQUEST_KEY_CONFLICT');
    await write('delete_source', { source_ids: [sources[0].id] });
    expect((await add('text', 'Words')).sources[0].id).toBe(notebook.sources[1]!.id);
  });

  test('an uncollected answer is dropped when the sources change', async () => {
    const { agent, add } = await start();
    const ask = () => agent.ok('query_notebook', { question: 'coffee', request_key: 'q' });
    await ask();
    await add('text', 'Coffee is roasted.');
    expect((await ask()).answer).toContain('Coffee is roasted.');
  });
});

describe('files', () => {
  test('20 MB arrive byte for byte, under the title that was asked for', async () => {
    const { notebook, write } = await start();
    const bytes = randomBytes(20_000_001);
    rig.write('docs/Big Report.PDF', bytes);
    const { sources } = await write('add_source', { type: 'file', content: 'docs/Big Report.PDF', title: 'Report' });
    expect(sources).toMatchObject([{ title: 'Report', status: 'ready' }]);
    expect(notebook.sources[1]?.sha256).toBe(createHash('sha256').update(bytes).digest('hex'));
  });

  test.each(['notes.md', 'main.rs'])('%s reads the same with a BOM and CRLF', async (name) => {
    const { notebook, add } = await start();
    await add('file', rig.write(name, '\ufeffone é\r\ntwo\r\n'), 'k');
    expect(notebook.sources[1]).toMatchObject({ title: name, text: 'one é\ntwo\n' });
    expect((await add('file', rig.write(name, 'one é\ntwo\n'), 'k')).replayed).toBe(true);
    expect((await add('file', rig.write(name, 'changed'), 'k')).error.code).toBe('REQUEST_KEY_CONFLICT');
  });

  test('a client with no project folder is told of --root', async () => {
    const notebook = rig.notebook(ALL_GRANTS);
    const args = { type: 'file', content: rig.write('a.txt', 'Words'), idempotency_key: 'k' };
    const homeless = (extra: string[]) => rig.agent(['--notebook', notebook.id, ...extra], { cwd: '/' });
    expect((await (await homeless([])).error('add_source', args)).message).toContain('--root');
    await (await homeless(['--root', rig.project])).ok('add_source', args);
  });

  test('bad input is refused before anything is sent or journalled', async () => {
    const { agent, add } = await start();
    const outside = rig.write(join(rig.root, 'outside.txt'), 'Words');
    symlinkSync(outside, join(rig.project, 'link.txt'));
    symlinkSync(rig.write('.env', 'A=1'), join(rig.project, 'harmless.txt'));
    truncateSync(rig.write('huge.pdf', ''), 200 * 2 ** 20 + 1);
    for (const [type, content, code, cause] of [
      ['file', 'missing.pdf', 'NOT_FOUND', 'no file'],
      ['file', rig.write('empty.pdf', ''), 'INVALID_ARGUMENT', 'empty'],
      ['file', 'huge.pdf', 'INVALID_ARGUMENT', '200 MiB'],
      ['file', rig.write('a.exe', Buffer.from([77, 90, 0])), 'INVALID_ARGUMENT', 'binary'],
      ['file', rig.project, 'INVALID_ARGUMENT', 'not a file'],
      ['file', outside, 'PERMISSION_DENIED', 'outside'],
      ['file', '../../../outside.txt', 'PERMISSION_DENIED', 'outside'],
      ['file', 'link.txt', 'PERMISSION_DENIED', 'outside'],
      ['file', '.env', 'PERMISSION_DENIED', 'dotfile'],
      ['file', 'harmless.txt', 'PERMISSION_DENIED', 'dotfile'],
      ['file', rig.write('.git/config.txt', 'x'), 'PERMISSION_DENIED', 'dot-folder'],
      ['file', rig.write('server.PEM', 'x'), 'PERMISSION_DENIED', 'key file'],
      ['url', 'https://example.com\nfile:///etc/hosts', 'INVALID_ARGUMENT', 'Line 2'],
      ['url', 'https://a.example https://b.example', 'INVALID_ARGUMENT', 'one whole URL a line'],
      ['url', 'example.com/b,example.com/c', 'INVALID_ARGUMENT', 'one whole URL a line'],
      ['url', 'notes.md', 'INVALID_ARGUMENT', 'not an http'],
      ['drive', 'https://example.com/d/1', 'INVALID_ARGUMENT', 'not a link'],
      ['text', ' \n', 'INVALID_ARGUMENT', 'empty'],
    ] as const) {
      expect((await add(type, content)).error, content).toMatchObject({
        code,
        message: expect.stringContaining(cause),
      });
    }
    expect([
      google.requests('izAoDd'),
      google.requests('o4cbdc'),
      (await agent.ok('list_mutations')).mutations,
    ]).toEqual([[], [], []]);
  });
});

describe('notes', () => {
  test('a long note is found and shown whole; deleted notes and mind maps are not listed', async () => {
    const { notebook, agent, write } = await start();
    google.addNote(notebook, 'Gone', 'x', { deleted: true });
    google.addNote(notebook, 'Map', '{"name":"a","children":[]}', { isMindMap: true });
    const content = 'A line with 🍵.\n'.repeat(50_000);
    const { note_id } = await write('create_note', { title: 'Long', content });
    expect(await agent.ok('list_notes')).toMatchObject({
      notes: [{ id: note_id, total_chars: content.length }],
      truncated: expect.any(String),
    });
    expect((await agent.ok('list_notes', { note_id })).notes[0].content).toBe(content);
  });

  test('if Google stores only the title at first, the content follows', async () => {
    const { notebook, write } = await start();
    google.on('CYK0Xb', (exchange) => {
      exchange.params[1] = '';
      return exchange.proceed();
    });
    await write('create_note', { title: 'T', content: 'Words' });
    expect(notebook.notes).toMatchObject([{ title: 'T', content: 'Words' }]);
  });

  test("an update's reply is lost, the person edits, the agent retries: the person's edit stays", async () => {
    const { notebook, write } = await start();
    const note = google.addNote(notebook, 'T', 'Old', { isSource: true });
    google.on('cYAfTb', async (exchange) => {
      await exchange.apply();
      Object.assign(note, { content: 'Theirs', editedAt: Date.now() + 1 });
      exchange.drop();
    });
    const codes = [];
    for (const key of ['k', 'k', 'fresh'])
      codes.push((await write('update_note', { note_id: note.id, content: 'Ours' }, key)).error.code);
    expect(codes).toEqual(['MUTATION_UNKNOWN', 'CONFLICT', 'CONFLICT']);
    expect(note).toMatchObject({ title: 'T', content: 'Theirs', isSource: true });
  });

  test('an update can be made, undone and made again', async () => {
    const { notebook, write } = await start();
    const note = google.addNote(notebook, 'T', 'a');
    for (const content of ['b', 'a', 'b']) {
      await write('update_note', { note_id: note.id, content });
      expect(note.content).toBe(content);
    }
  });

  test('when stdin closes during a write, the server exits and the journal settles it', async () => {
    const { notebook, agent, write } = await start();
    const left = gate();
    google.on('CYK0Xb', (exchange) => left.opened.then(() => exchange.proceed()));
    void write('create_note', { content: 'Words' }).catch(() => {});
    await until('the write', () => google.requests('CYK0Xb').length);
    // The client ends stdin, and sends a signal only if the server is still there after 2 s.
    const closedAt = Date.now();
    await agent.client.close();
    expect(Date.now() - closedAt).toBeLessThan(2000);
    left.open();
    const later = await rig.agentOn(notebook);
    await until('the record', async () => (await later.ok('list_mutations')).mutations[0].state === 'CONFIRMED');
    expect(notebook.notes).toHaveLength(1);
  });
});
