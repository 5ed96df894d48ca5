import type { Rig } from '../../tests/support/rig.ts';
import { bareWorker } from './in-worker.ts';
import { medians, table, timed } from './measure.ts';

export async function overhead(rig: Rig): Promise<void> {
  const notebook = rig.notebook();
  for (let index = 1; index < 20; index++) rig.google.addSource(notebook, `Source ${index}`, 'Some words about tea.');
  const agent = await rig.agentOn(notebook);
  const bare = await bareWorker(rig);
  const ms = await medians(300, {
    read: () => timed(() => agent.ok('list_sources')),
    bareRead: () => bare.replay('rLM1Ne'),
    question: () => timed(() => agent.ok('query_notebook', { question: 'How long does tea steep?' })),
    bareQuestion: () => bare.replay('rLM1Ne', 'chat'),
  });
  await bare.close();
  table(
    'Time that the chain adds',
    ['Call, 20 sources', 'Through MCP, ms', 'Bare fetches in the worker, ms', 'Added, ms', 'Ratio'],
    [
      ['A read', ms.read, ms.bareRead, ms.read - ms.bareRead, ms.read / ms.bareRead],
      ['A question', ms.question, ms.bareQuestion, ms.question - ms.bareQuestion, ms.question / ms.bareQuestion],
    ],
  );
}
