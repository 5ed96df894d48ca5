import { ALL_GRANTS, type Rig } from '../../tests/support/rig.ts';
import { medians, table, timed } from './measure.ts';

const LATENCY_MS = 400;

export async function roundTrips(rig: Rig): Promise<void> {
  const agent = await rig.agentOn(rig.notebook(ALL_GRANTS));
  await agent.ok('list_sources');
  rig.google.latencyMs = LATENCY_MS;
  const write = (tool: string, args: (tag: string) => object) => () => {
    const tag = crypto.randomUUID();
    return timed(() => agent.ok(tool, { ...args(tag), idempotency_key: tag }));
  };
  const ms = await medians(3, {
    'A question': () => timed(() => agent.ok('ask_question', { question: 'How long does tea steep?' })),
    'A note, with identity check and read-back': write('create_note', (content) => ({ content })),
    '50 URLs': write('add_source', (tag) => ({
      type: 'url',
      content: Array.from({ length: 50 }, (_, index) => `https://example.com/${tag}/${index}`).join('\n'),
    })),
  });
  table(
    `Round trips, with Google ${LATENCY_MS} ms away`,
    ['Call', 'Round trips'],
    Object.entries(ms).map(([name, ms]) => [name, ms / LATENCY_MS]),
  );
}
