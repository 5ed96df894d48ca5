import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { addAudio } from '../../tests/simulator/studio.ts';
import { ALL_GRANTS, type Rig } from '../../tests/support/rig.ts';
import { sleep } from '../../tests/support/wait.ts';
import { bareTransfer } from './bare-transfer.ts';
import { median, peakMiB, table, timed } from './measure.ts';

const MIB = 200;

export async function transfers(rig: Rig): Promise<void> {
  const notebook = rig.notebook(ALL_GRANTS);
  const bytes = randomBytes(MIB * 2 ** 20);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const [mover, reader] = [await rig.agentOn(notebook), await rig.agentOn(notebook)];

  async function measure(label: string, transfer: () => Promise<() => string | undefined>) {
    const reads: number[] = [];
    let arrived = (): string | undefined => undefined;
    let running = true;
    const moving = timed(async () => {
      arrived = await transfer();
    }).finally(() => {
      running = false;
    });
    for (; running; await sleep(250)) reads.push(await timed(() => reader.ok('list_sources')));
    const seconds = (await moving) / 1000;
    if (arrived() !== sha256) throw new Error(`${label}: the bytes differ.`);
    const peaks = [mover.pid, rig.browser.relay()?.relayPid ?? 0].map(peakMiB);
    const bare = (await bareTransfer(rig, label, bytes)) / 1000;
    return [label, MIB / seconds, MIB / bare, bare / seconds, ...peaks, median(reads)];
  }

  const content = rig.write('big.pdf', bytes);
  const rows = [
    await measure('Up', async () => {
      await mover.ok('add_source', { type: 'file', content, idempotency_key: 'big' });
      return () => notebook.sources.at(-1)?.sha256;
    }),
    await measure('Down', async () => {
      const { file_path } = await mover.ok('download_audio', { artifact_id: addAudio(notebook, 'Big', { bytes }).id });
      return () => createHash('sha256').update(readFileSync(file_path)).digest('hex');
    }),
  ];
  table(
    `${MIB} MiB, byte for byte`,
    ['Way', 'MiB/s', 'Bare, MiB/s', 'Ratio', 'Server peak, MiB', 'Relay peak, MiB', "Another client's read, ms"],
    rows,
  );
}
