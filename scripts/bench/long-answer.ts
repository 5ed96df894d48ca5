import { snapshot } from '../../tests/simulator/chat.ts';
import { blocksOf } from '../../tests/simulator/rows.ts';
import { chunk, ending, GUARD, resultFrame } from '../../tests/simulator/wire.ts';
import type { Rig } from '../../tests/support/rig.ts';
import { bareWorker } from './in-worker.ts';
import { medians, table, timed } from './measure.ts';

const FRAMES = 30;

export async function longAnswer(rig: Rig): Promise<void> {
  const notebook = rig.notebook();
  const cited = Array.from({ length: 100 }, () => ({
    sourceId: notebook.sources[0]?.id,
    blocks: blocksOf('Thé vert steeps for two minutes, and black tea for four.\n'.repeat(84)),
  }));
  const frames = Array.from({ length: FRAMES }, (_, index) =>
    chunk([resultFrame('chat', snapshot('A sentence [1]. '.repeat(index + 1), cited, { last: index === FRAMES - 1 }))]),
  );
  const stream = Buffer.from(GUARD + frames.join('') + ending(FRAMES, 0));
  rig.google.on('chat', (exchange) => exchange.http(200, stream), { times: Number.POSITIVE_INFINITY });
  const [agent, bare] = [await rig.agentOn(notebook), await bareWorker(rig)];
  const ms = await medians(9, {
    ours: () => timed(() => agent.ok('query_notebook', { question: 'q' })),
    bare: () => bare.replay('chat'),
  });
  await bare.close();
  table(
    'A long answer',
    ['Stream, MB', 'Through MCP, ms', 'Fetched and discarded in the worker, ms', 'Ratio'],
    [[stream.length / 1e6, ms.ours, ms.bare, ms.ours / ms.bare]],
  );
}
