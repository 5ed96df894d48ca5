import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { errorBody } from '../../shared/errors.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();

test('a root on an unplugged drive stops nothing else, and works once it is there', async () => {
  const drive = join(rig.home, 'drive');
  const agent = await rig.agentOn(rig.notebook(['write']), ['--root', drive]);
  const adding = { type: 'file', content: join(drive, 'tea.md'), idempotency_key: 'tea' };
  expect((await agent.error('add_source', adding)).message).toContain('Plug in');
  expect((await agent.error('export_notebook', { destination_dir: drive })).message).toContain('Plug in');
  expect(existsSync(drive)).toBe(false);
  rig.write(adding.content, 'Tea is brewed.');
  await agent.ok('add_source', adding);
});

test('a BOM before the first message on stdio is passed over', async () => {
  const server = rig.spawn([]);
  server.stdin.end('\ufeff{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n');
  expect(JSON.parse(await once(server.stdout, 'data').then(String))).toMatchObject({ id: 1, result: {} });
});

test('a body of countless small values is refused within a small heap, and a long text about them is not', async () => {
  const { url, headers } = await rig.http([], { NODE_OPTIONS: '--max-old-space-size=256' });
  const status = async (body: string) => (await fetch(url, { method: 'POST', headers, body })).status;
  const values = `[${'{},'.repeat(5_000_000)}{}]`;
  expect([await status(values), await status(JSON.stringify(values))]).toEqual([413, 400]);
});

test('a folder that cannot be written to is named, and is no fault of ours', () => {
  const refused = Object.assign(new Error('read-only file system'), { code: 'EROFS', path: '/settings/file' });
  expect(errorBody(refused)).toMatchObject({
    code: 'PERMISSION_DENIED',
    message: expect.stringContaining('/settings/file'),
  });
});
