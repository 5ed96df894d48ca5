import { rmSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml, patch as patchToml, stringify as toToml } from '@decimalturn/toml-patch';
import * as z from 'zod';
import { invalid, messageOf } from '../../shared/errors.ts';
import { PRODUCT } from '../../shared/product.ts';
import { Fields } from '../../shared/rpc.ts';
import { parseJsonc, readSettings, writePrivate } from '../files/json-file.ts';
import { removeFromJsonc, setInJsonc } from '../files/jsonc-edit.ts';
import { appPaths } from './app.ts';
import type { McpClient } from './client-table.ts';
import { type InstallRecord, makeFolderFor } from './record.ts';

/** Claude Code keeps its history in the same file. */
const LARGEST_CONFIG = 256 * 2 ** 20;
const ServerEntry = z.looseObject({ command: z.string().optional(), args: z.array(z.string()).optional() });

type Target = Pick<McpClient, 'path' | 'section'>;

/** A fault names the file and never quotes it, since it can hold other servers' keys. */
function readConfig({ path, section }: Target) {
  const isToml = path.endsWith('.toml');
  const parse = (text: string) => Fields.parse(structuredClone(isToml ? parseToml(text) : (parseJsonc(text) ?? {})));
  try {
    const text = readSettings(path, LARGEST_CONFIG);
    const config = parse(text ?? '');
    const servers = Fields.optional().parse(config[section]);
    return { isToml, parse, text, config, servers, ours: ServerEntry.optional().parse(servers?.[PRODUCT]) };
  } catch (error) {
    const fault = isToml || error instanceof z.ZodError ? 'it is not a valid config' : messageOf(error);
    throw invalid(`${path} cannot be read (${fault}), so it is left as it is. Mend it and run this again.`);
  }
}

export function configuredEntry(client: Target) {
  return readConfig(client).ours;
}

/** The name of an entry that starts notebooklm-mcp. */
export function otherServerIn(client: Target): string | undefined {
  const startsIt = (entry: unknown) => {
    const { command, args = [] } = ServerEntry.safeParse(entry).data ?? {};
    return [command, ...args].some((word) => /(^|[/\\])notebooklm-mcp(@[^/\\]*)?($|[/\\])/.test(word ?? ''));
  };
  return Object.entries(readConfig(client).servers ?? {}).find(
    ([name, entry]) => name !== PRODUCT && startsIt(entry),
  )?.[0];
}

/** The library would write a new table as one long line. */
function withNewTable(toml: string, section: string, entry: Fields | undefined): string {
  const lineEnd = toml.includes('\r\n') ? '\r\n' : '\n';
  const gap = toml ? '\n' : '';
  return `${toml}${gap}[${section}.${PRODUCT}]\n${toToml(entry)}`.replace(/\r?\n/g, lineEnd);
}

/** Writes only a text that reads back as the old config with our entry set or taken out. */
function changeEntry(client: Target, entry: Fields | undefined, dropEmptySection = false): string {
  const { path, section } = client;
  const { isToml, parse, text = '', config, servers, ours } = readConfig(client);
  const { [PRODUCT]: _old, ...others } = servers ?? {};
  const { [section]: _servers, ...rest } = config;
  const dropsSection = !entry && dropEmptySection && !Object.keys(others).length;
  const wantedServers = entry ? { ...servers, [PRODUCT]: entry } : others;
  const wanted = dropsSection ? rest : { ...config, [section]: wantedServers };
  function edited(): string {
    if (isToml) return ours ? patchToml(text, wanted) : withNewTable(text, section, entry);
    if (entry) return setInJsonc(text || '{}\n', [section, PRODUCT], entry);
    return removeFromJsonc(text, dropsSection ? [section] : [section, PRODUCT]);
  }
  const changed = edited();
  const listed = (config: Fields) => ({ ...config, [section]: config[section] ?? {} });
  if (!isDeepStrictEqual(listed(parse(changed)), listed(structuredClone(wanted))))
    throw invalid(`${path} could not be edited safely, so it is left as it is. Edit its entry "${PRODUCT}" by hand.`);
  writePrivate(path, changed, statSync(path, { throwIfNoEntry: false })?.mode);
  return changed;
}

/** A client on Windows cannot start a .cmd file without a shell. */
export function serverCommand(): [string, ...string[]] {
  const { launcher, main } = appPaths();
  return process.platform === 'win32' ? [process.execPath, main] : [launcher];
}

/** What comes before the server's first flag belongs to another command, such as npx. */
function serverArguments(args: string[], serverFlags: string[]): string[] {
  const isServerFlag = (arg: string) => serverFlags.some((name) => arg === `--${name}` || arg.startsWith(`--${name}=`));
  const first = args.findIndex(isServerFlag);
  return first < 0 ? [] : args.slice(first);
}

/** Arguments and settings that the person gave our entry stay. */
export function addToClient(client: McpClient, roots: string[], serverFlags: string[], record: InstallRecord): void {
  const { text, servers, ours } = readConfig(client);
  const [command, ...lead] = serverCommand();
  const flags = serverArguments(ours?.args ?? [], serverFlags);
  const added = roots.filter((root) => !flags.includes(root)).flatMap((root) => ['--root', root]);
  const { id, path } = client;
  makeFolderFor(path, record);
  changeEntry(client, { ...client.fields, ...ours, command, args: [...lead, ...flags, ...added] });
  if (!record.clients.some((known) => known.path === path))
    record.clients.push({ id, path, madeFile: text === undefined, madeSection: !servers });
}

export function removeFromClient(client: Target, { madeFile, madeSection }: InstallRecord['clients'][number]): void {
  if (!configuredEntry(client)) return;
  const left = changeEntry(client, undefined, madeSection);
  if (madeFile && /^[\s{}]*$/.test(left)) rmSync(client.path);
}
