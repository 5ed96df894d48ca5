import { randomUUID } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withTimeout } from '../../shared/async.ts';
import type { Contract } from '../../shared/contracts/contract.ts';
import type { Reply } from '../../shared/contracts/index.ts';
import { TOOLS } from '../../shared/contracts/index.ts';
import type { Scratch, TrialStep } from '../../shared/contracts/trial.ts';
import { type ErrorBody, errorBody, hasCode } from '../../shared/errors.ts';
import type { Activity, Fields } from '../../shared/rpc.ts';
import { callTool } from './call-tool.ts';
import type { Session } from './session/session.ts';

type Probe = Reply<'end_trial'>['probes'][number];

const TEXT =
  'Green tea steeps for two minutes, in water of 80 degrees. Black tea steeps for four minutes, in water that has just boiled. Both come from the leaves of one plant.';
const STAGES = ['make', 'use', 'remove'];
const STEP_WITHIN_MS = 30 * 60_000;

/** A message can hold a title or an id, so only its code and its reason are told. */
function failed(name: string, { code, reason }: ErrorBody): Probe {
  return { name, outcome: code, detail: reason && `${code} (${reason})` };
}

async function runStep(
  tool: string,
  contract: Contract,
  step: TrialStep<Fields>,
  scratch: Scratch,
  session: Session,
  activity: Activity,
): Promise<Probe> {
  const name = step.name ? `${tool}: ${step.name}` : tool;
  const input = step.input(scratch);
  if (!input) return { name, outcome: 'not tried' };
  const key = contract.input.shape.idempotency_key ? { idempotency_key: randomUUID() } : {};
  const progress = () => activity.progress({ message: `Trying ${name}` });
  progress();
  const result = await withTimeout(STEP_WITHIN_MS, (signal) =>
    callTool(session, tool, { ...input, ...key }, { signal, progress }),
  );
  if (!result.ok) return failed(name, result.error);
  step.keep?.(result, scratch);
  if (result.unread) return { name, outcome: 'UPSTREAM_SCHEMA_DRIFT', detail: 'Part of the reply was not understood' };
  const isRight = step.check?.(result, scratch) ?? true;
  return isRight ? { name, outcome: 'ok' } : { name, outcome: 'wrong', detail: 'The result is not what was put in' };
}

/** Runs each tool's steps, as its contract gives them. One that fails stops no other, unless the browser is gone. */
async function runSteps(scratch: Scratch, session: Session, activity: Activity): Promise<Probe[]> {
  const probes: Probe[] = [];
  for (const stage of STAGES) {
    for (const [tool, contract] of Object.entries<Contract>(TOOLS)) {
      const steps = Array.isArray(contract.trial) ? contract.trial : [];
      for (const step of steps.filter((step) => (step.stage ?? 'use') === stage)) {
        const probe = await runStep(tool, contract, step, scratch, session, activity);
        probes.push(probe);
        if (probe.outcome === 'BROWSER_UNAVAILABLE') return probes;
      }
    }
  }
  return probes;
}

/** A browser that has gone takes its part of the report with it, and no more. */
async function collectReports(session: Session, activity: Activity): Promise<Reply<'end_trial'>[]> {
  try {
    const links = await session.links(activity);
    return await Promise.all(links.map((link) => session.sendTo(link, 'end_trial', {}, activity)));
  } catch (error) {
    return [{ probes: [failed("the browser's record of calls", errorBody(error))], facts: [] }];
  }
}

/** `doctor --full`. `title` names the scratch notebook, if one was made. */
export async function runTrial(
  session: Session,
  options: Pick<Scratch, 'driveLink' | 'withMedia'>,
  activity: Activity,
) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'bridge-test-')));
  const scratch: Scratch = { ...options, text: TEXT, folder, file: join(folder, 'tea.md'), ids: { sources: [] } };
  writeFileSync(scratch.file, TEXT);
  session.host.settings.roots.push(folder);
  const steps: Probe[] = [];
  let title: string | undefined;
  try {
    title = await session.startTrial(
      { with_media: options.withMedia, with_drive: Boolean(options.driveLink) },
      activity,
    );
    steps.push({ name: 'create_notebook', outcome: 'ok' }, ...(await runSteps(scratch, session, activity)));
  } catch (error) {
    if (hasCode(error, 'APPROVAL_DENIED')) throw error;
    steps.push(failed('create_notebook', errorBody(error)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const reports = await collectReports(session, activity);
  return {
    title,
    probes: [...steps, ...reports.flatMap(({ probes }) => probes)],
    facts: reports.flatMap(({ facts }) => facts),
  };
}
