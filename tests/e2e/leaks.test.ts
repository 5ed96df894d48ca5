import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { blocksOf } from '../simulator/rows.ts';
import { errorBody } from '../simulator/wire.ts';
import type { Agent } from '../support/agent.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;

beforeAll(async () => {
  // From here on, every byte that Chrome hands to the host is also kept in the home folder.
  const tap = `#!/bin/bash\nexec '${process.execPath}' '${rig.config('app/host/main.cjs')}' "$@" < <(tee -a '${rig.home}/received') 2>>'${rig.home}/printed'\n`;
  writeFileSync(rig.config('app/notebooklm-mcp-bridge'), tap);
  await rig.browser.killRelay();
});

function everythingOnTheHost(agent: Agent): string {
  const files = readdirSync(rig.home, { recursive: true, encoding: 'utf8' }).map((name) => join(rig.home, name));
  const stored = files
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .map((file) => readFileSync(file, 'latin1'));
  return [...agent.heard, ...stored].join('\n');
}

test('a cookie and a token that Google echoes never reach the host', async () => {
  const notebook = rig.notebook();
  const [{ cookie }, { token }] = [google.signIns.get('first')!, google.account(ME)];
  const echo = `Cookie: SID=${cookie}; at=${token}%3A1 or ${token}:1`;
  const source = google.addSource(notebook, echo, `${'x '.repeat(45)}${echo}`);
  const agent = await rig.agentOn(notebook);

  google.on('chat', (exchange) =>
    exchange.result([snapshot(`${echo} [1]`, [{ sourceId: source.id, blocks: blocksOf(echo) }])]),
  );
  const result = await agent.ok('query_notebook', { question: 'q' });
  expect(result).toMatchObject({
    answer: 'Cookie: SID=[REDACTED]; at=[REDACTED]%3A1 or [REDACTED]:1 [1]',
    redacted: 9,
  });
  google.on('chat', (exchange) => exchange.result([snapshot(echo, [])]));
  await agent.error('query_notebook', { question: 'q' });
  google.on('rLM1Ne', (exchange) => exchange.http(400, errorBody(`${token}:1`) + echo), { times: 3 });
  await agent.error('list_sources');
  // Pages this small would cut the secrets in two.
  const pages = await agent.pages('read_source', { source_id: source.id, max_chars: 110 });

  expect(readFileSync(join(rig.home, 'received'), 'utf8')).toContain('SID=[REDACTED]');
  const seen = everythingOnTheHost(agent) + pages.map(({ text }) => text).join('');
  expect([seen.includes(cookie), seen.includes(token)]).toEqual([false, false]);
});

test('no id or title of a notebook that is not allowed reaches the host', async () => {
  const hidden = google.addNotebook(ME, 'Merger with Zebracorp');
  const allowed = [google.addNotebook(ME, 'One'), google.addNotebook(ME, 'Two')];
  rig.allow(allowed.map(({ id }) => id));
  const agent = await rig.agent();
  await agent.ok('list_notebooks');
  await agent.ok('get_health');
  const byId = await agent.error('select_notebook', { notebook_id: hidden.id });
  expect(await agent.error('select_notebook', { notebook_id: crypto.randomUUID() })).toEqual(byId);
  await agent.error('select_notebook', { title: hidden.title });
  await agent.ok('select_notebook', { title: 'One' });
  await agent.error('list_sources', { notebook_id: hidden.id });
  expect(google.requests('wXbhsf').length).toBeGreaterThan(0);
  const seen = everythingOnTheHost(agent);
  expect([allowed[1]!.id, hidden.id, 'Zebracorp'].map((text) => seen.includes(text))).toEqual([true, false, false]);
});
