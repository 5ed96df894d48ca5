import { ErrorBody, messageOf } from '../../shared/errors.ts';
import { PRODUCT } from '../../shared/product.ts';
import type { Activity } from '../../shared/rpc.ts';
import {
  checkAllowlist,
  checkClients,
  checkExtension,
  checkLauncher,
  checkManifests,
  checkNode,
  checkVersions,
  type Finding,
} from '../install/checks.ts';
import { get_health } from '../server/account/health.ts';
import type { Session } from '../server/session/session.ts';
import { parseCommand } from './command.ts';
import { SESSION_FLAGS } from './settings.ts';
import { print, printJson } from './terminal.ts';
import { JSON_FLAG, TerminalSession } from './terminal-session.ts';

const FLAGS = {
  live: { help: "Also make every read call, and report which of Google's replies have changed shape" },
  account: SESSION_FLAGS.account,
  ...JSON_FLAG,
};
const PATIENCE_MS = 12_000;

async function checkSignIn(session: Session, activity: Activity): Promise<Finding> {
  const { authenticated, problem } = await get_health({}, session, activity);
  if (authenticated) return { detail: 'Google accepts the calls' };
  const { code, message } = ErrorBody.parse(problem);
  return code === 'AUTH_REQUIRED' && !session.host.settings.account
    ? { detail: 'Signed out', fix: 'Open https://notebook.google.com in that browser and sign in.' }
    : { detail: code, fix: message };
}

async function liveFindings(session: Session, activity: Activity): Promise<[string, Finding][]> {
  const { probes } = (await session.sendToFirstAble('probe_reads', {}, activity)).result;
  return probes.map(({ name, call, outcome, detail }) => [
    `live: ${name}`,
    outcome === 'not tried'
      ? { detail: 'Not tried: the first allowed notebook has nothing to try it on' }
      : {
          detail: `${call} ${detail ?? outcome}`,
          fix:
            outcome === 'ok' ? undefined : `Update ${PRODUCT}, or report this output. It holds no content and no ids.`,
        },
  ]);
}

async function examine(session: Session, activity: Activity, live: boolean) {
  const checks: { name: string; ok: boolean; detail: string; fix: string | null }[] = [];
  async function check(name: string, find: () => Finding | Promise<Finding>): Promise<boolean> {
    const { detail, fix } = await (async () => find())().catch((error) => ({
      detail: 'It could not be checked',
      fix: messageOf(error),
    }));
    checks.push({ name, ok: !fix, detail, fix: fix ?? null });
    return !fix;
  }
  const launcher = checkLauncher();
  await check('node', checkNode);
  const canStart = [await check('launcher', () => launcher), await check('host manifest', checkManifests)].every(
    Boolean,
  );
  const links = await session.links(activity, canStart ? PATIENCE_MS : 0).catch(() => []);
  const isConnected = await check('extension', () => checkExtension(links));
  await check('versions', () => checkVersions(launcher.build, links));
  const unchecked = { detail: 'Not checked, since no browser is connected', fix: 'Mend the link above first.' };
  const isSignedIn = await check('sign-in', () => (isConnected ? checkSignIn(session, activity) : unchecked));
  await check('allowlist', checkAllowlist);
  await check('client configs', checkClients);
  if (live && isSignedIn)
    for (const [name, finding] of await liveFindings(session, activity)) await check(name, () => finding);
  return checks;
}

export async function doctor(args: string[], usage: string): Promise<void> {
  const { values } = parseCommand(args, usage, FLAGS);
  const checks = await TerminalSession.run(values, (terminal) =>
    terminal.watch((activity) => examine(terminal.session, activity, values.live === true)),
  );
  const ok = checks.every((check) => check.ok);
  if (!ok) process.exitCode = 1;
  if (values.json) return printJson({ ok, checks });
  const width = Math.max(...checks.map(({ name }) => name.length));
  for (const { name, detail, fix } of checks)
    print(
      `${/^Not (checked|tried)/.test(detail) ? 'skip' : fix ? 'FAIL' : 'ok  '}  ${name.padEnd(width)}  ${detail}${fix ? `\n${' '.repeat(width + 8)}Fix: ${fix}` : ''}`,
    );
}
