import { expect, test } from 'vitest';
import { clock, type Note } from '../simulator/state.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

function type(note: Note, content: string): void {
  Object.assign(note, { content, editedAt: clock.now() });
}

async function withOwnNote(grants: string[], content = 'One') {
  const writer = await writerOn(rig, grants);
  const { note_id } = await writer.write('create_note', { title: 'T', content });
  const read = async () => (await writer.agent.ok('list_notes', { note_id })).notes[0];
  const update = (args: object, key?: string) => writer.write('update_note', { note_id, ...args }, key);
  return { ...writer, note_id, note: writer.notes()[0]!, read, update };
}

test.each([[['write']], [['write', 'delete']]])(
  "with %j an update never erases a person's line, and append keeps both",
  async (grants) => {
    const { note, note_id, read, update, write } = await withOwnNote(grants);
    const { content } = await read();
    type(note, 'One\nTheirs');
    expect((await update({ content: `${content}\nOurs` })).error.code).toBe('CONFLICT');
    // The caller has not seen the whole of what it appended to, so it gets no version.
    expect(await update({ append: 'Ours' })).not.toHaveProperty('version');
    expect((await update({ content: 'One\nOurs' })).error.code).toBe('CONFLICT');
    expect((await write('delete_note', { note_id })).error.code).toBe('CONFLICT');
    expect([note.content, note.deleted]).toEqual(['One\nTheirs\nOurs', undefined]);
  },
);

test('a note that a person wrote in needs `delete`, also after it was read and appended to', async () => {
  const { note, note_id, read, update, write } = await withOwnNote(['write']);
  type(note, 'One\nTheirs');
  await read();
  const { version } = await update({ append: 'Ours' });
  for (const result of [await update({ content: 'x', version }), await write('delete_note', { note_id, version })])
    expect(result.error.code).toBe('ALLOWLIST_DENIED');
  expect([note.content, note.deleted]).toEqual(['One\nTheirs\nOurs', undefined]);
});

test('with `write` alone a note that nobody else touched can be changed in every way, from any session', async () => {
  const { notebook, note, note_id, update } = await withOwnNote(['write']);
  for (const args of [{ append: 'Two' }, { title: 'New' }, { content: 'Three' }, { append: 'Four' }])
    expect(await update(args)).toMatchObject({ ok: true, version: expect.any(String) });
  expect(note).toMatchObject({ title: 'New', content: 'Three\nFour' });
  await (await rig.agentOn(notebook)).ok('delete_note', { note_id, idempotency_key: 'd' });
  expect(note.deleted).toBe(true);
});

test('the same update under a new key is a new wish', async () => {
  const { notebook, note, update } = await withOwnNote(['write']);
  await update({ content: 'Good' });
  type(note, 'Spoilt');
  const { code, version } = (await update({ content: 'Good' })).error;
  expect([code, (await update({ content: 'Good', version })).error.code]).toEqual(['CONFLICT', 'ALLOWLIST_DENIED']);
  expect(note.content).toBe('Spoilt');
  rig.allow([{ id: notebook.id, account: ME, allow: ['write', 'delete'] }]);
  expect([(await update({ content: 'Good', version })).ok, note.content]).toEqual([true, 'Good']);
});

test("what a session read of a person's note outlasts the worker; a shortened row is not a read", async () => {
  const { notebook, agent, write } = await writerOn(rig);
  const note = google.addNote(notebook, 'T', 'Words. '.repeat(300));
  await agent.ok('list_notes', { note_id: note.id });
  type(note, `${note.content}Theirs`);
  await rig.browser.restart();
  const [row] = (await agent.ok('list_notes')).notes;
  const update = (args: object) => write('update_note', { note_id: note.id, ...args });
  const { code, version } = (await update({ content: 'Ours' })).error;
  expect([row.version, code]).toEqual([undefined, 'CONFLICT']);
  expect((await update({ content: `${row.content}\nOurs`, version })).error.message).toContain('shortened');
  expect(note.content).toMatch(/Theirs$/);
});

test('prose about bearer tokens comes back whole, and a real redaction is never stored', async () => {
  const { note, read, update } = await withOwnNote(['write'], 'Bearer authentication/authorization');
  await update({ content: `${(await read()).content}\nya29.a0AfB_byC1234567890` });
  const whole = 'Bearer authentication/authorization\nya29.a0AfB_byC1234567890';
  const { content } = await read();
  expect([note.content, content]).toEqual([whole, 'Bearer authentication/authorization\n[REDACTED]']);
  expect((await update({ content: `${content}\nMore` })).error.message).toContain('append');
  await update({ append: 'More' });
  expect(note.content).toBe(`${whole}\nMore`);
});

test.each(['{"name":"My flow","nodes":[]}', '{"name":"My flow","children":[{"name":"a"}]}'])(
  '%s is an ordinary note',
  async (content) => {
    const { agent, note, note_id, update, write } = await withOwnNote(['write']);
    expect([(await update({ content })).ok, note.content]).toEqual([true, content]);
    expect((await agent.ok('list_notes')).notes).toMatchObject([{ id: note_id, content }]);
    expect([(await write('delete_note', { note_id })).ok, note.deleted]).toEqual([true, true]);
  },
);

test('a saved answer is not updated', async () => {
  const { notebook, write } = await writerOn(rig);
  const note = google.addNote(notebook, 'T', 'Cited [1]', { isSavedAnswer: true });
  expect((await write('update_note', { note_id: note.id, append: 'x' })).error.message).toContain('saved answer');
  expect(note.content).toBe('Cited [1]');
});

test('a corrected copy of the shortened text never replaces the whole', async () => {
  const { notebook, agent, write } = await writerOn(rig, ['write', 'delete']);
  const whole = `Teh plan.\n${'A line of the plan.\n'.repeat(200)}`;
  const note = google.addNote(notebook, 'Plan', whole);
  const [{ content }] = (await agent.ok('list_notes')).notes;
  const update = (content: string) => write('update_note', { note_id: note.id, content });
  expect((await update(content.replace('Teh', 'The').slice(0, -1))).error.code).toBe('CONFLICT');
  await agent.ok('list_notes', { note_id: note.id });
  expect((await update(content.replace('Teh', 'The'))).error.code).toBe('INVALID_ARGUMENT');
  expect(note.content).toBe(whole);
  expect((await update('Short')).ok).toBe(true);
});

test('a longer line does not confirm an append', async () => {
  const { note, update } = await withOwnNote(['write']);
  google.on('cYAfTb', (exchange) => exchange.http(504), { times: 2 });
  expect((await update({ append: 'step 1' }, 'a')).error.code).toBe('MUTATION_UNKNOWN');
  type(note, 'One\nstep 10');
  expect((await update({ append: 'step 1' }, 'a')).error.code).toBe('MUTATION_UNKNOWN');
});

test('the same line is appended again by whoever gives the present version', async () => {
  const { note, update } = await withOwnNote(['write']);
  await update({ append: 'PASS' });
  const { version } = await update({ append: 'FAIL' });
  expect((await update({ append: 'PASS' })).replayed).toBe(true);
  await update({ append: 'PASS', version });
  expect(note.content).toBe('One\nPASS\nFAIL\nPASS');
});

test('an update that went out twice says so', async () => {
  const { update } = await withOwnNote(['write']);
  google.on('cYAfTb', (exchange) => exchange.http(504));
  expect((await update({ append: 'Two' })).warning).toContain('twice');
  expect(await update({ append: 'Three' })).not.toHaveProperty('warning');
});
