import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Exchange } from '../simulator/exchange.ts';
import { METER_RESETS_AT } from '../simulator/reads.ts';
import { addAudio } from '../simulator/studio.ts';
import { ALL_GRANTS, ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;

async function start(grants = ALL_GRANTS, args: string[] = []) {
  const notebook = rig.notebook(grants);
  const agent = await rig.agentOn(notebook, args);
  return {
    notebook,
    agent,
    write: (tool: string, args: object) => agent.call(tool, { ...args, idempotency_key: crypto.randomUUID() }),
  };
}

describe('Studio', () => {
  test('every kind is generated, listed, saved in each format and deleted with write alone', async () => {
    const { notebook, agent, write } = await start(['write']);
    const expected = {
      audio: { m4a: 'm140-dv of' },
      video: { mp4: 'm22-dv of' },
      infographic: { png: 'w2752 of', md: 'A chart of teas.\n\nTITLE\nSix teas' },
      slides: { pdf: 'pdf of', pptx: 'pptx of', md: '## Slide 2\n\nA kettle.\n\nBREWING' },
      interactive_report: {
        md: 'Tea, a tour\n\n[embedded Studio work 00000000-0000-4000-8000-000000000005]\n\nThe end',
      },
      report: { md: '# Briefing Doc\n' },
      quiz: { md: '## 1. Is tea < coffee?\n\n- [x] No\n  - It is not.\n- [ ] Yes', json: '"correct": true' },
      flashcards: {
        csv: `#html:true\n"&#61;Tea &amp; ""milk""","One<br>Two"\n`,
        md: '## =Tea & "milk"\n\nOne\nTwo',
        json: '"back": "One\\nTwo"',
      },
      mind_map: { json: '"name": "Sencha"', md: '# Tea\n\n- Green\n  - Sencha' },
      data_table: {
        csv: `\ufeff"Item","Note","Source","Source titles"\n"'=1+1","'+1","[1]","[1] Tea book"\n"'-2","'@SUM(A1)","[1, 2]","[1] Tea book\n[2] Kettle manual"\n"Thé, ""vert""","'=A1",,\n"Hot\nCold",`,
        md: '| Item | Note |',
        json: '"=1+1"',
      },
    };
    for (const [kind, files] of Object.entries(expected)) {
      const { artifact_id } = await write('generate_artifact', { kind });
      expect((await agent.ok('list_artifacts')).artifacts).toMatchObject([{ id: artifact_id, kind, status: 'ready' }]);
      for (const [index, [format, content]] of Object.entries(files).entries()) {
        const { file_path } = await agent.ok('download_artifact', {
          kind,
          format: index ? format : undefined,
          destination_dir: 'out',
        });
        expect([file_path, readFileSync(file_path, 'utf8')]).toEqual([
          join(rig.project, `out/All-about-Field-guide-${artifact_id.slice(0, 8)}.${format}`),
          expect.stringContaining(content),
        ]);
      }
      const read = await agent.call('read_artifact', { artifact_id });
      expect(read.text ?? read.error.message).toContain('md' in files ? files.md : 'download_artifact');
      await write('delete_artifact', { artifact_id });
      expect(notebook.artifacts).toEqual([]);
    }
    expect(agent.heard.join()).not.toContain('usercontent');
  });

  test('of 40 old sources and 5 new ones, only those named are used', async () => {
    const { notebook, agent } = await start();
    const source_ids = Array.from({ length: 44 }, () => google.addSource(notebook, 'S', 'Text').id).slice(-5);
    await agent.ok('generate_audio', { source_ids });
    expect(notebook.artifacts[0]!.sources.flat(2)).toEqual(source_ids);
  });

  test("a download waits for the new audio, even while the listing has only last week's", async () => {
    const { notebook, agent } = await start(ALL_GRANTS, ['--wait', '1']);
    addAudio(notebook, 'Last week', { createdAt: Date.now() - 7 * 86_400_000 });
    notebook.holdsWork = true;
    google.on('R7cb6c', async (exchange) => {
      const reply = await exchange.apply();
      notebook.artifacts[1]!.isUnlisted = true;
      reply();
    });
    const { artifact_id } = await agent.ok('generate_audio');
    expect((await agent.ok('generate_audio')).artifact_id).toBe(artifact_id);
    expect(await agent.error('download_audio')).toMatchObject({
      code: 'IN_PROGRESS',
      message: expect.stringContaining('making the audio'),
    });
    notebook.artifacts[1]!.status = 3;
    expect(await until('the file', async () => (await agent.call('download_audio')).artifact_id)).toBe(artifact_id);
  });

  test("work that failed says so, and another notebook's cannot be reached", async () => {
    const { notebook, agent, write } = await start();
    addAudio(notebook, 'Broken', { status: 4 });
    expect((await agent.error('download_audio')).message).toContain('Google failed to make');
    const artifact_id = addAudio(google.addNotebook(ME, 'Other'), 'Secret').id;
    for (const result of [
      await agent.call('download_audio', { artifact_id }),
      await write('delete_artifact', { artifact_id }),
    ])
      expect(result.error.code).toBe('NOT_FOUND');
    expect(JSON.stringify(google.log)).not.toContain(artifact_id);
  });

  test('work that has started stays a success when watching it fails, or its source is deleted', async () => {
    const { notebook, agent } = await start();
    notebook.holdsWork = true;
    google.on('v9rmvd', (exchange) => exchange.http(429));
    const args = { source_ids: [notebook.sources[0]!.id], idempotency_key: 'k' };
    const { artifact_id, problem } = await agent.ok('generate_audio', { ...args, timeout_ms: 9000 });
    notebook.sources = [];
    expect([problem.code, (await agent.ok('generate_audio', args)).artifact_id]).toEqual([
      'RESOURCE_EXHAUSTED',
      artifact_id,
    ]);
  });

  test('a download that was never collected is not given for audio made since', async () => {
    const { notebook, agent } = await start(ALL_GRANTS, ['--wait', '1']);
    addAudio(notebook, 'Old');
    google.on('media', (exchange) => sleep(1100).then(() => exchange.proceed()));
    expect((await agent.error('download_audio')).code).toBe('IN_PROGRESS');
    const { artifact_id } = await agent.ok('generate_audio');
    expect(await until('the file', async () => (await agent.call('download_audio')).artifact_id)).toBe(artifact_id);
  });

  test('spent quota says when it returns', async () => {
    const { agent } = await start();
    google.account(ME).metered = 100;
    const resets_at = new Date(METER_RESETS_AT).toISOString().replace('.000', '');
    for (const call of ['R7cb6c', 'chat']) google.on(call, (exchange) => exchange.status(8));
    for (const error of [await agent.error('generate_audio'), await agent.error('ask_question', { question: 'q' })])
      expect(error).toMatchObject({
        code: 'RESOURCE_EXHAUSTED',
        resets_at,
        message: expect.stringContaining(resets_at),
      });
    expect(await agent.ok('get_health')).toMatchObject({
      limits: { sources_per_notebook: 300 },
      quota: { blocked: ['audio', 'chat'] },
    });
  });
});

describe('downloads', () => {
  const page = '<!DOCTYPE html><p>Sign in';
  test.each<[string, string, (exchange: Exchange) => unknown]>([
    [
      'cut short',
      'UPSTREAM_UNAVAILABLE',
      (exchange) => exchange.stream(randomBytes(3_000_000)).then(() => exchange.drop()),
    ],
    ['ended early', 'UPSTREAM_UNAVAILABLE', (exchange) => exchange.http(200, 'half', { 'content-length': '8' })],
    ['empty', 'UPSTREAM_UNAVAILABLE', (exchange) => exchange.http(200)],
    ['refused', 'PERMISSION_DENIED', (exchange) => exchange.http(403)],
    ['a sign-in page', 'AUTH_REQUIRED', (exchange) => exchange.http(200, page, { 'content-type': 'text/html' })],
    ['a sign-in page under another type', 'AUTH_REQUIRED', (exchange) => exchange.http(200, page)],
  ])('one that is %s leaves no file', async (_name, code, fault) => {
    const { notebook, agent } = await start();
    addAudio(notebook, 'Audio');
    google.on('media', fault, { times: 9 });
    expect([(await agent.error('download_audio', { destination_dir: '.' })).code, readdirSync(rig.project)]).toEqual([
      code,
      [],
    ]);
  });

  test('it passes a 404 at first, a host that wants cross-site, and a second account', async () => {
    google.signIn('first', [WORK, ME]);
    const { notebook, agent } = await start();
    const { bytes } = addAudio(notebook, 'Audio', { bytes: randomBytes(5 * 2 ** 20 + 7) });
    google.on('media', (exchange) => exchange.http(404));
    google.on('media', (exchange) => exchange.http(403), {
      times: 9,
      when: ({ request }) => request.headers['sec-fetch-site'] !== 'cross-site',
    });
    expect(readFileSync((await agent.ok('download_audio')).file_path).equals(bytes!)).toBe(true);
  });

  test('a title cannot steer the path, nothing is overwritten, and the folder must be allowed', async () => {
    const { notebook, agent } = await start();
    const { id } = addAudio(notebook, `../../.ssh/AGENTS.md\0${'長'.repeat(300)}`);
    const download = (destination_dir: string) => agent.call('download_audio', { destination_dir });
    const names = (await Promise.all([download('.'), download('./')]))
      .map(({ file_path }) => basename(file_path))
      .sort();
    expect([names, readdirSync(rig.project).sort()]).toEqual([
      expect.arrayContaining(['', '2-'].map((copy) => `ssh-AGENTS-md-${'長'.repeat(39)}-${copy}${id.slice(0, 8)}.m4a`)),
      names,
    ]);
    symlinkSync(rig.root, join(rig.project, 'link'));
    for (const folder of ['..', '.git/hooks', 'link/new', '~'])
      expect((await download(folder)).error.code, folder).toBe('PERMISSION_DENIED');
    expect(existsSync(join(rig.root, 'new'))).toBe(false);
  });
});

describe('research and search', () => {
  test('a fast run gives candidates, and the chosen ones are imported', async () => {
    google.processingMs = 300;
    const { notebook, write } = await start();
    const { research_id, results } = await write('start_research', { query: 'tea' });
    expect(notebook.sources).toHaveLength(1);
    expect((await write('import_research', { research_id, results: [9] })).error.message).toContain('3 results');
    const { sources } = await write('import_research', { research_id, results: ['1', results[2].url, 1] });
    expect(sources.map(({ url, status }: any) => [url, status])).toEqual(
      [0, 2].map((index) => [results[index].url, 'ready']),
    );
  });

  test('a deep run that ends after the client left is collected later, with its report', async () => {
    const { notebook, agent, write } = await start(ALL_GRANTS, ['--wait', '1']);
    notebook.holdsWork = true;
    expect((await write('start_research', { query: 'tea', mode: 'deep' })).error.code).toBe('IN_PROGRESS');
    await agent.client.close();
    notebook.runs[0]!.status = 2;
    const later = await rig.agentOn(notebook);
    const [{ research_id }] = (await later.ok('get_research')).runs;
    expect((await later.pages('get_research', { research_id, report: true })).map(({ text }) => text).join('')).toBe(
      `# Report\n\n${'A **finding**.\n'.repeat(1000)}`,
    );
    expect(
      (await later.ok('import_research', { research_id, results: 'all', idempotency_key: 'k' })).sources,
    ).toHaveLength(4);
  });

  test('each corpus needs its grant, to start, to read and to import', async () => {
    const { notebook, agent, write } = await start(['write', 'drive']);
    expect((await write('start_research', { query: 'tea' })).error.message).toContain('"web"');
    const { research_id } = await write('start_research', { query: 'tea', corpus: 'drive' });
    await write('import_research', { research_id, results: [1] });
    expect(notebook.sources[1]).toMatchObject({ driveId: '0123456789abcdef', type: 1 });
    rig.allow([{ id: notebook.id, account: ME, allow: ['write', 'web'] }]);
    for (const result of [
      await write('import_research', { research_id, results: [1] }),
      await agent.call('get_research', { research_id }),
    ])
      expect(result.error.message).toContain('"drive"');
  });

  test('search gives the best passage first, asks no question and leads into the source', async () => {
    const { notebook, agent } = await start([]);
    const { id } = google.addSource(notebook, 'Coffee', 'Beans are roasted.\nEspresso takes 25 seconds.');
    const [best] = (await agent.ok('search_sources', { query: 'Espresso' })).passages;
    expect(best).toMatchObject({ source_id: id, title: 'Coffee', text: 'Espresso takes 25 seconds.' });
    expect((await agent.ok('read_source', { source_id: id, cursor: best.cursor })).text).toBe(best.text);
    expect([
      (await agent.ok('search_sources', { query: 'Espresso', source_ids: [notebook.sources[0]!.id] })).total,
      google.requests('chat'),
    ]).toEqual([2, []]);
  });
});
