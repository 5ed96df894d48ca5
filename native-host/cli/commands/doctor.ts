import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { Reply } from '../../../shared/contracts/index.ts';
import { ErrorBody, errorBody, invalid, personText } from '../../../shared/errors.ts';
import { PRODUCT } from '../../../shared/product.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { trialCost } from '../../../shared/trial-cost.ts';
import {
  checkAllowlist,
  checkClients,
  checkExtension,
  checkLauncher,
  checkManifests,
  checkNode,
  checkVersions,
  type Finding,
} from '../../install/checks.ts';
import { get_health } from '../../server/account/health.ts';
import type { Session } from '../../server/session/session.ts';
import { runTrial } from '../../server/trial.ts';
import { defineCommand } from '../command.ts';
import { SESSION_FLAGS } from '../settings.ts';
import { print, printJson } from '../terminal.ts';
import { JSON_FLAG, TerminalSession } from '../terminal-session.ts';

const PATIENCE_MS = 12_000;

interface Check {
  name: string;
  ok: boolean;
  skipped: boolean;
  detail: string;
  fix: string | null;
  skeleton?: string;
}

async function checkSignIn(session: Session, activity: Activity): Promise<Finding> {
  const { authenticated, problem } = await get_health({}, session, activity);
  if (authenticated) return { detail: 'Google accepts the calls' };
  const error = ErrorBody.parse(problem);
  if (error.code === 'AUTH_REQUIRED' && !session.host.settings.account)
    return { detail: 'Signed out', fix: 'Open https://notebook.google.com in that browser and sign in.' };
  return { detail: error.code, fix: personText(error) };
}

type Probe = Reply<'probe_reads'>['probes'][number];

function fixFor(outcome: string): string {
  if (outcome === 'BROWSER_UNAVAILABLE') return 'The browser closed. Start it, and run this again.';
  return `Update ${PRODUCT}, or report this output. It holds no content and no ids.`;
}

function probeCheck(mode: string, { name, call, outcome, detail, skeleton }: Probe): Check {
  const skipped = outcome === 'not tried';
  const ok = skipped || outcome === 'ok';
  const found = [name.includes(`${call}`) ? undefined : call, detail ?? outcome].filter(Boolean).join(' ');
  return {
    name: `${mode}: ${name}`,
    ok,
    skipped,
    detail: skipped ? 'Not tried: there is nothing to try it on' : found,
    fix: ok ? null : fixFor(outcome),
    skeleton,
  };
}

async function examine(session: Session, activity: Activity) {
  const checks: Check[] = [];
  async function check(name: string, find: () => Finding | Promise<Finding>): Promise<boolean> {
    let finding: Finding;
    try {
      finding = await find();
    } catch (error) {
      finding = { detail: 'It could not be checked', fix: personText(errorBody(error)) };
    }
    const { detail, fix, skipped = false } = finding;
    // The output is meant to be passed on, and a home folder names its owner.
    checks.push({ name, ok: !fix, skipped, detail: detail.replaceAll(homedir() + sep, `~${sep}`), fix: fix ?? null });
    return !fix;
  }
  const launcher = checkLauncher();
  await check('node', checkNode);
  const hasLauncher = await check('launcher', () => launcher);
  const hasManifests = await check('host manifest', checkManifests);
  const links = await session.links(activity, hasLauncher && hasManifests ? PATIENCE_MS : 0).catch(() => []);
  const isConnected = await check('extension', () => checkExtension(links));
  await check('versions', () => checkVersions(launcher.build, links));
  const unchecked = {
    detail: 'Not checked, since no browser is connected',
    fix: 'Mend the link above first.',
    skipped: true,
  };
  const isSignedIn = await check('sign-in', () => (isConnected ? checkSignIn(session, activity) : unchecked));
  await check('allowlist', checkAllowlist);
  await check('client configs', checkClients);
  return { checks, isSignedIn };
}

interface Wanted {
  live?: boolean;
  full?: boolean;
  media?: boolean;
  drive?: string;
}

async function diagnose(session: Session, { live, full, media = false, drive }: Wanted, activity: Activity) {
  const { checks, isSignedIn } = await examine(session, activity);
  if (live && isSignedIn) {
    const { result } = await session.sendToFirstAble('probe_reads', {}, activity);
    checks.push(...result.probes.map((probe) => probeCheck('live', probe)));
  }
  if (!full || !isSignedIn) return { checks };
  const { title, probes, facts } = await runTrial(session, { withMedia: media, driveLink: drive }, activity);
  return { checks: [...checks, ...probes.map((probe) => probeCheck('full', probe))], facts, scratch_notebook: title };
}

function statusOf({ ok, skipped }: Check): string {
  if (skipped) return 'skip';
  return ok ? 'ok  ' : 'FAIL';
}

function printChecks(checks: Check[]): void {
  const width = Math.max(...checks.map(({ name }) => name.length));
  for (const check of checks) {
    const label = `${statusOf(check)}  ${check.name.padEnd(width)}  `;
    print(label + check.detail);
    if (check.skeleton) print(`${' '.repeat(label.length)}Reply: ${check.skeleton}`);
    if (check.fix) print(`${' '.repeat(label.length)}Fix: ${check.fix}`);
  }
}

function verdictOf(checks: Check[], { full, media, drive }: Wanted): string {
  const count = (status: string) => checks.filter((check) => statusOf(check).trim() === status).length;
  const counts = `${count('ok')} passed, ${count('FAIL')} failed, ${count('skip')} skipped.`;
  return full && !(media && drive) ? `${counts} --media and --drive LINK try more.` : counts;
}

export default defineCommand({
  summary: 'Check each link, and say how to mend a broken one',
  examples: ['doctor', 'doctor --live --json', 'doctor --full --media'],
  flags: {
    live: { help: "Also make every read call, and report which of Google's replies have changed shape" },
    full: { help: 'Also make every call in a scratch notebook, after a click in the browser. It spends some quota' },
    media: { help: 'With --full: make and download an Audio Overview too' },
    drive: { value: 'LINK', help: 'With --full: add this Drive file too' },
    account: SESSION_FLAGS.account,
    ...JSON_FLAG,
  },
  async run(values) {
    if ((values.media || values.drive) && !values.full) throw invalid('--media and --drive need --full.');
    if (values.full) console.error(`This spends ${trialCost(values.media === true)} of your quota.`);
    const report = await TerminalSession.run(values, (terminal) =>
      terminal.watch((activity) => diagnose(terminal.session, values, activity)),
    );
    const ok = report.checks.every((check) => check.ok);
    if (!ok) process.exitCode = 1;
    if (values.json) return printJson({ ok, ...report });
    printChecks(report.checks);
    if (report.facts?.length) print(`\n${report.facts.join('\n')}`);
    print(`\n${verdictOf(report.checks, values)}`);
    if (report.scratch_notebook)
      print(`\nNow delete the notebook "${report.scratch_notebook}" in NotebookLM. The bridge deletes no notebook.`);
  },
});
