import { HOSTILE } from '../../tests/support/hostile.ts';
import { medians, table, timed } from './measure.ts';

export async function parsers(): Promise<void> {
  const rows = [];
  for (const [name, feeds] of Object.entries(HOSTILE)) {
    const all = (size: number) => () =>
      timed(async () => {
        for (const feed of feeds) await (async () => feed(size))().catch(() => {});
      });
    const ms = await medians(3, { small: all(200_000), large: all(2_000_000) });
    rows.push([name, ms.small, ms.large, ms.large / ms.small]);
  }
  table('Parsers on hostile input', ['Parser', '0.2 MB, ms', '2 MB, ms', 'Ratio'], rows);
}
