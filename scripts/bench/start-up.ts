import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Rig } from '../../tests/support/rig.ts';
import { median, medians, residentMiB, table, timed } from './measure.ts';

const PEER = 'notebooklm-mcp@2.0.0';
const ROUNDS = 15;

/** Installed outside the project, and only ever asked for its tools. */
function peerMain(): string | undefined {
  const folder = join(tmpdir(), `bench-peer-${process.getuid?.()}`);
  const main = join(folder, 'node_modules/.bin/notebooklm-mcp');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(main))
      execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', PEER], { stdio: 'ignore' });
    return realpathSync(main);
  } catch {
    console.log(`${PEER} could not be installed, so it is left out.`);
    return undefined;
  }
}

async function listTools(main: string, home: string) {
  const start = performance.now();
  const child = spawn(process.execPath, [main], { cwd: home, env: { HOME: home }, stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
  });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list' });
    }
    if (id !== 2) continue;
    const ms = performance.now() - start;
    const memory = residentMiB(child.pid ?? 0);
    child.kill();
    await once(child, 'exit');
    return { ms, memory, bytes: Buffer.byteLength(JSON.stringify(result.tools)), tools: Number(result.tools.length) };
  }
  throw new Error(`${main} ended without listing its tools.`);
}

export async function startUp(rig: Rig): Promise<void> {
  const peer = peerMain();
  const runs: Record<'ours' | 'peer', Awaited<ReturnType<typeof listTools>>[]> = { ours: [], peer: [] };
  const measure = (name: 'ours' | 'peer', main?: string) => async () => {
    if (main) runs[name].push(await listTools(main, rig.home));
    return runs[name].at(-1)?.ms ?? Number.NaN;
  };
  const ms = await medians(ROUNDS, {
    node: () => timed(() => once(spawn(process.execPath, ['-e', '0'], { env: {} }), 'exit')),
    ours: measure('ours', rig.main),
    peer: measure('peer', peer),
  });
  const compare = (label: string, of: (run: (typeof runs.ours)[number]) => number) => {
    const [ours, theirs] = [median(runs.ours.slice(1).map(of)), median(runs.peer.slice(1).map(of))];
    return [label, ours, theirs, theirs / ours];
  };
  table(
    'Start-up',
    ['Measure', 'Ours', PEER, 'Times better'],
    [
      compare('Spawn to `tools/list`, ms', (run) => run.ms),
      compare('Resident memory, MiB', (run) => run.memory),
      compare('Tool list, bytes a tool', (run) => run.bytes / run.tools),
      compare('Tool list, bytes', (run) => run.bytes),
    ],
  );
  console.log(
    `\nOur start takes ${(ms.ours / ms.node).toFixed(1)} times as long as \`node -e 0\` (${ms.node.toFixed(0)} ms).`,
  );
}
