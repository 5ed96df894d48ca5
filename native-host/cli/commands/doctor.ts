import { ErrorBody, errorBody, personText } from '../../../shared/errors.ts';
import { PRODUCT } from '../../../shared/product.ts';
import type { Activity } from '../../../shared/rpc.ts';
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
}

async function checkSignIn(session: Session, activity: Activity): Promise<Finding> {
  const { authenticated, problem } = await get_health({}, session, activity);
  if (authenticated) return { detail: 'Google accepts the calls' };
  const error = ErrorBody.parse(problem);
  if (error.code === 'AUTH_REQUIRED' && !session.host.settings.account)
    return { detail: 'Signed out', fix: 'Open https://notebook.google.com in that browser and sign in.' };
  return { detail: error.code, fix: personText(error) };
}

function probeFinding({ call, outcome, detail }: { call?: string; outcome: string; detail?: string }): Finding {
  if (outcome === 'not tried')
    return { detail: 'Not tried: the first allowed notebook has nothing to try it on', skipped: true };
  const found = `${call} ${detail ?? outcome}`;
  if (outcome === 'ok') return { detail: found };
  return { detail: found, fix: `Update ${PRODUCT}, or report this output. It holds no content and no ids.` };
}

async function examine(session: Session, activity: Activity, live: boolean): Promise<Check[]> {
  const checks: Check[] = [];
  async function check(name: string, find: () => Finding | Promise<Finding>): Promise<boolean> {
    let finding: Finding;
    try {
      finding = await find();
    } catch (error) {
      finding = { detail: 'It could not be checked', fix: personText(errorBody(error)) };
    }
    const { detail, fix, skipped = false } = finding;
    checks.push({ name, ok: !fix, skipped, detail, fix: fix ?? null });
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
  if (live && isSignedIn) {
    const { result } = await session.sendToFirstAble('probe_reads', {}, activity);
    for (const probe of result.probes) await check(`live: ${probe.name}`, () => probeFinding(probe));
  }
  return checks;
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
    if (check.fix) print(`${' '.repeat(label.length)}Fix: ${check.fix}`);
  }
}

export default defineCommand({
  summary: 'Check each link, and say how to mend a broken one',
  flags: {
    live: { help: "Also make every read call, and report which of Google's replies have changed shape" },
    account: SESSION_FLAGS.account,
    ...JSON_FLAG,
  },
  async run(values) {
    const checks = await TerminalSession.run(values, (terminal) =>
      terminal.watch((activity) => examine(terminal.session, activity, values.live === true)),
    );
    const ok = checks.every((check) => check.ok);
    if (!ok) process.exitCode = 1;
    if (values.json) printJson({ ok, checks });
    else printChecks(checks);
  },
});
