import { describe, expect, test } from 'vitest';
import type { Exchange } from '../simulator/exchange.ts';
import type { Agent } from '../support/agent.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, until } from '../support/wait.ts';
import { idsIn, isFor, WRITE_CASES } from '../support/write-cases.ts';

const rig = useRig();
const { google } = rig;

const KILLS: Record<string, (agents: Agent[]) => unknown> = {
  server: (agents) => agents.map(({ pid }) => process.kill(pid, 'SIGKILL')),
  relay: () => rig.browser.killRelay(),
  worker: () => rig.browser.killWorker(),
  browser: () => rig.browser.restart(),
};
const MOMENTS = ['before it is sent', 'sent and not landed', 'landed and not answered', 'during the read-back'];
const LISTINGS = ['rLM1Ne', 'cFji9', 'gArtLc', 'e3bVqc'];

// Every kind of write is held at the same moment, each in a notebook of its own, so that one kill serves them all.
describe.each(Object.entries(KILLS))('the %s is killed', (_victim, kill) => {
  test.each(MOMENTS)('%s', async (moment) => {
    const cases = Object.entries(WRITE_CASES).map(([name, plan]) => ({ name, plan, notebook: rig.notebook() }));
    rig.allow(cases.map(({ notebook }) => ({ id: notebook.id, account: ME, allow: ALL_GRANTS })));
    const killed = gate();
    const [held, landings] = [new Set<string>(), [] as Promise<unknown>[]];
    const runs = [];
    for (const { name, plan, notebook } of cases) {
      const agent = await rig.agentOn(notebook);
      await agent.ok('list_sources');
      const write = await plan(rig, notebook, `tag-${runs.length}-`);
      const hold = async (exchange: Exchange) => {
        const reply = moment === 'landed and not answered' ? await exchange.apply() : undefined;
        held.add(name);
        landings.push(killed.opened.then(reply ?? (() => exchange.proceed())));
      };
      const wasSent = () => google.log.some((entry) => entry.call === write.call && isFor(write)(entry as any));
      const isDue = (exchange: Exchange) =>
        !held.has(name) && exchange.params.includes(notebook.id) && wasSent() === (moment === 'during the read-back');
      if (moment.includes('landed')) google.on(write.call, hold, { when: isFor(write) });
      else for (const call of LISTINGS) google.on(call, hold, { when: isDue });
      void agent.call(write.tool, { ...write.args, idempotency_key: 'first' }).catch(() => {});
      runs.push({ name, write, agent, notebook });
    }
    await until('every write to be held', () => held.size === runs.length);
    await kill(runs.map(({ agent }) => agent));
    killed.open();
    await Promise.all(landings);

    for (const { name, write, notebook } of runs) {
      const result = await (await rig.agentOn(notebook)).call(write.tool, { ...write.args, idempotency_key: 'fresh' });
      expect(result, `${name}: ${JSON.stringify(result)}`).toMatchObject({ ok: true });
      // A file's empty row is named and left alone when no reply showed whose it is.
      const emptyRows = name === 'a file' ? idsIn(result).reported.length : 0;
      expect([write.hasLanded(), write.copies?.().length ?? 1], name).toEqual([true, 1 + emptyRows]);
    }
  });
});
