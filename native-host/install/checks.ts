import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { damageOf } from '../../shared/allowlist.ts';
import { messageOf } from '../../shared/errors.ts';
import { ownCommand } from '../../shared/own-command.ts';
import { BUILD } from '../../shared/product.ts';
import { counted, oneLine } from '../../shared/text.ts';
import { workingGrants } from '../../shared/working-grants.ts';
import { allowlistPath, readAllowlist } from '../files/allowlist-file.ts';
import { realFolder } from '../files/project.ts';
import type { Link } from '../ipc/link.ts';
import { appPaths } from './app.ts';
import { configuredEntry, otherServerIn } from './client-config.ts';
import { knownClients, type McpClient } from './client-table.ts';
import { isCurrent } from './extension-link.ts';
import { readRecord } from './record.ts';
import { brokenPart } from './register.ts';
import { thisSystem } from './system.ts';

/** A finding with a fix is a failure. */
export interface Finding {
  detail: string;
  fix?: string;
  /** The check could not be made. */
  skipped?: boolean;
}

const MOST_QUOTED = 300;
const runSetup = () => `Run "${ownCommand('setup')}".`;

export function checkNode(version = process.versions.node): Finding {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return {
    detail: `Node ${version}`,
    fix: major > 20 || (major === 20 && minor >= 20) ? undefined : `Install Node 20.20 or later. ${runSetup()}`,
  };
}

/** Starts it with as bare an environment as the browser may have. */
export function checkLauncher(): Finding & { build?: string } {
  const { launcher } = appPaths();
  if (!existsSync(launcher)) return { detail: `${launcher} is missing`, fix: runSetup() };
  const { status, stdout, stderr, error } =
    process.platform === 'win32'
      ? spawnSync(`"${launcher}" --version`, { shell: true, encoding: 'utf8', timeout: 10_000 })
      : spawnSync(launcher, ['--version'], {
          env: { HOME: homedir(), PATH: '/usr/bin:/bin' },
          encoding: 'utf8',
          timeout: 10_000,
        });
  if (status === 0) return { detail: `${launcher} starts`, build: stdout.trim() };
  if (error) return { detail: `${launcher} does not start: ${error.message}`, fix: runSetup() };
  return {
    detail: `${launcher} ends with exit code ${status}: ${oneLine(stderr).slice(0, MOST_QUOTED)}`,
    fix: runSetup(),
  };
}

export function checkManifests(): Finding {
  const { browsers } = readRecord();
  const broken = browsers.flatMap((browser) => brokenPart(browser) ?? []);
  if (!browsers.length) return { detail: 'No browser is registered', fix: runSetup() };
  if (broken.length) return { detail: `Missing or changed: ${broken.join(', ')}`, fix: runSetup() };
  return { detail: `Registered for ${browsers.map(({ name }) => name).join(', ')}` };
}

export function checkExtension(links: Link[]): Finding {
  if (links.length) return { detail: `Connected from ${counted(links.length, 'browser profile')}` };
  return {
    detail: 'No browser is connected',
    fix: `Start the browser. At chrome://extensions, see that the extension is on, or use "Load unpacked" on ${appPaths().extension}.`,
  };
}

export function checkVersions(installed: string | undefined, links: Link[]): Finding {
  if ((installed ?? BUILD) === BUILD && links.every(isCurrent)) return { detail: BUILD };
  const running = links.map(
    ({ versions: { relay, extension } }) => `, relay ${relay.build}, extension ${extension.build}`,
  );
  return {
    detail: `This command ${BUILD}, installed host ${installed ?? 'unknown'}${running.join('')}`,
    fix: runSetup(),
  };
}

export function checkAllowlist(): Finding {
  const allowlist = readAllowlist();
  const { notebooks } = allowlist;
  const damage = damageOf(allowlist);
  if (damage) return { detail: damage, fix: `Mend ${allowlistPath()}.` };
  if (!notebooks.length)
    return { detail: 'No notebook is allowed', fix: "Tick one on the extension's notebooks page." };
  const unusable = notebooks.findIndex((entry) => workingGrants(entry).length < entry.allow.length);
  if (unusable < 0) return { detail: `${counted(notebooks.length, 'notebook')} allowed` };
  return {
    detail: `notebooks[${unusable}] has grants that cannot work`,
    fix: `In ${allowlistPath()}, give it ${notebooks[unusable]?.account ? 'the grant "write"' : 'an "account"'}.`,
  };
}

function clientFinding(client: McpClient, wasSetUp: boolean): Finding[] {
  const again = `Run "${ownCommand(`setup --client ${client.id}`)}".`;
  try {
    const entry = configuredEntry(client);
    if (!entry) return [];
    const { command = '', args = [] } = entry;
    if (isAbsolute(command) && !existsSync(command))
      return [{ detail: `${client.name} starts ${command}, which is missing`, fix: again }];
    const other = otherServerIn(client);
    if (other) {
      const detail = `${client.name} also starts notebooklm-mcp, whose tools have the same names`;
      return [{ detail, fix: `Remove its entry "${other}" from ${client.path}.` }];
    }
    const lost = args.find((arg, index) => args[index - 1] === '--root' && isAbsolute(arg) && !realFolder(arg));
    if (!lost) return [{ detail: client.name }];
    return [
      {
        detail: `${client.name} has --root ${lost}, which is missing`,
        fix: `Make that folder, or edit ${client.path}.`,
      },
    ];
  } catch (error) {
    return wasSetUp ? [{ detail: messageOf(error), fix: `Mend ${client.path}.` }] : [];
  }
}

export function checkClients(): Finding {
  const { clients } = readRecord();
  const findings = knownClients(thisSystem()).flatMap((client) =>
    clientFinding(
      client,
      clients.some(({ path }) => path === client.path),
    ),
  );
  const names = findings.map(({ detail }) => detail).join(', ');
  return (
    findings.find(({ fix }) => fix) ?? {
      detail: names || 'None is configured, which is fine for the terminal and HTTP',
    }
  );
}
