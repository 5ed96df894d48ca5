import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { ME, REPO, type Rig } from '../../tests/support/rig.ts';
import { medians, peakMiB, table, timed } from './measure.ts';

const PACKAGES = ['zod', 'hono', '@modelcontextprotocol/sdk'];

export async function sync(rig: Rig): Promise<void> {
  rig.google.account(ME).sourceLimit = 50;
  const rows = [];
  for (const copies of [1, 10]) {
    const folder = rig.newProject();
    for (let copy = 0; copy < copies; copy++)
      for (const name of PACKAGES)
        cpSync(join(REPO, 'node_modules', name), join(folder, `${copy}`, name), { recursive: true });
    const notebook = rig.notebook(['write']);
    const agent = await rig.agentOn(notebook, ['--wait', '3600']);
    const run = () => agent.ok('sync_folder', { path: '.' });
    const first = await timed(run);
    const ms = await medians(3, {
      same: () => timed(run),
      edit() {
        appendFileSync(join(folder, '0/zod/README.md'), 'One more line\n');
        return timed(run);
      },
    });
    const { counts, sources } = await run();
    if (counts.failed) throw new Error(`${counts.failed} files failed.`);
    const megabytes = notebook.sources.reduce((sum, { text }) => sum + text.length, 0) / 1e6;
    rows.push([`${counts.unchanged}`, megabytes, `${sources.total}`, first, ms.same, ms.edit, peakMiB(agent.pid)]);
  }
  table(
    'Sync of installed npm packages into 50 sources',
    ['Files', 'MB', 'Sources', 'First run, ms', 'No change, ms', 'One edit, ms', 'Server peak, MiB'],
    rows,
  );
}
