// Run once for each new version of the journal's schema. Fixtures of earlier versions stay.
import { writeFileSync } from 'node:fs';
import { FAULTS } from '../tests/support/faults.ts';
import { copyJournal } from '../tests/support/journal-copy.ts';
import { ALL_GRANTS, Rig } from '../tests/support/rig.ts';
import { WRITE_CASES } from '../tests/support/write-cases.ts';

const [path] = process.argv.slice(2);
if (!path) throw new Error('Usage: tsx scripts/store-journal.ts tests/fixtures/journal-vN.json');

const rig = await Rig.start();
try {
  const notebook = rig.notebook(ALL_GRANTS);
  const agent = await rig.agentOn(notebook);
  const calls = [];
  for (const [name, plan] of Object.entries(WRITE_CASES)) {
    for (const fault of [undefined, 'landed late', 'lost on the way there'] as const) {
      const tag: string = `tag-${calls.length}-`;
      const write = await plan(rig, notebook, tag);
      const land = fault && FAULTS[fault](rig.google, write);
      const args = { ...write.args, idempotency_key: tag };
      await agent.call(write.tool, args);
      await land?.();
      calls.push({ name, tag, tool: write.tool, args, landed: write.copies ? write.copies().length > 0 : true });
    }
  }
  writeFileSync(path, `${JSON.stringify({ calls, notebook, journal: await copyJournal(rig.browser) })}\n`, {
    flag: 'wx',
  });
} finally {
  await rig.stop();
}
