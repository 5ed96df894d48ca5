import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { restoreJournal } from '../support/journal-copy.ts';
import { ALL_GRANTS, ME, REPO, Rig } from '../support/rig.ts';
import { WRITE_CASES } from '../support/write-cases.ts';

const FIXTURES = join(REPO, 'tests/fixtures');

test.each(readdirSync(FIXTURES).filter((name) => name.startsWith('journal-')))('%s opens whole', async (file) => {
  const { calls, notebook: stored, journal } = JSON.parse(readFileSync(join(FIXTURES, file), 'utf8'));
  const rig = await Rig.start();
  onTestFinished(() => rig.stop());
  const notebook = rig.google.addNotebook(ME, '', stored);
  await restoreJournal(rig.browser, journal);
  rig.allow([{ id: notebook.id, account: ME, allow: ALL_GRANTS }]);
  const agent = await rig.agentOn(notebook);

  expect((await agent.pages('list_mutations')).flatMap(({ mutations }) => mutations)).toHaveLength(calls.length);
  const sent = new Set<string>();
  await Promise.all(
    calls.map(async ({ name, tag, tool, args, landed }: any) => {
      // Planning it again, elsewhere, writes the files that it needs.
      const scratch = rig.google.addNotebook(ME, 'Scratch', { sources: [...notebook.sources] });
      const { call } = await WRITE_CASES[name]!(rig, scratch, tag);
      // A file whose row landed without a reply goes on in a new row.
      if (name !== 'a file') sent.add(call);
      expect((await agent.call(tool, args)).error?.code, tag).toBe(landed ? undefined : 'MUTATION_UNKNOWN');
    }),
  );
  expect(rig.google.log.filter(({ call }) => sent.has(call))).toEqual([]);
});
