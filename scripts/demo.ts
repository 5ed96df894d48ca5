import { ME, Rig } from '../tests/support/rig.ts';

console.log('Google is simulated here, on loopback. The browser, the extension and the MCP client are real.');
console.log('They run in a temporary folder, so your own config and browser are not touched.\n');

const rig = await Rig.start();
try {
  const notebook = rig.google.addNotebook(ME, 'HTTP client design');
  rig.google.addSource(
    notebook,
    'retries.md',
    'Timeouts default to 30 seconds.\nA failed request is retried three times, with growing pauses.',
  );
  rig.google.addSource(
    notebook,
    'writes.md',
    'Reads are cached for a minute.\nA request that writes is retried only with an idempotency key.',
  );
  rig.google.addNotebook(ME, 'Private diary');
  rig.allow([notebook.id]);

  const agent = await rig.agent();
  const { notebooks } = await agent.ok('list_notebooks');
  console.log(
    `list_notebooks   ${notebooks.map(({ title }: { title: string }) => title).join(', ')} (the one of two that is allowed)`,
  );
  console.log(`select_notebook  ${(await agent.ok('select_notebook', { notebook_id: notebooks[0].id })).title}`);
  const { answer, sources } = await agent.ok('query_notebook', { question: 'When is a request retried?' });
  console.log(`query_notebook\n\n${answer}\n`);
  for (const { index, title, excerpt } of sources) console.log(`[${index}] ${title}: "${excerpt}"`);
} finally {
  await rig.stop();
}
