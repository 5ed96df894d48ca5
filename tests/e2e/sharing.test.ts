import { expect, test } from 'vitest';
import { expectAccessible, personAt } from '../support/person.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { holdBack, writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;
const [ANN, BOB] = ['ann@example.com', 'bob@example.com'];
const sent = () => google.requests('QDyure').map(({ params }: any) => params);

async function sharer(grants = ALL_GRANTS) {
  const { notebook, agent, write } = await writerOn(rig, grants);
  const person = await personAt(rig.browser);
  const share = (args: object, key?: string) => write('share_notebook', args, key);
  async function approved(args: object, key?: string) {
    const sharing = share(args, key);
    await person.answer('Approve');
    return sharing;
  }
  const sharing = async () => (await agent.ok('get_notebook_metadata')).sharing;
  return { notebook, person, share, approved, sharing };
}

test.each([
  ['viewer', 3, /become viewers/],
  ['editor', 2, /become editors/],
])(
  'nothing is sent before a click, and then the very addresses and role that were shown: %s',
  async (role, code, words) => {
    const { notebook, person, share, sharing } = await sharer();
    expect(await sharing()).toBe('private');
    const args = { emails: ['Bob@Example.com', ANN, BOB], role, notify: true };
    const asking = share(args, 'k');
    const window = await person.approval();
    await window.getByText(words).waitFor();
    await window.getByText('Google emails').waitFor();
    const shown = await window.getByRole('list', { name: 'People' }).locator('bdi').allTextContents();
    await expectAccessible(window, 'approve-share');
    expect([shown, sent()]).toEqual([[ANN, BOB], []]);
    await person.answer('Approve');
    expect(await asking).toMatchObject({ sharing: 'shared', people: shown.map((email) => ({ email, role })) });
    expect(await share(args, 'k')).toMatchObject({ replayed: true });
    expect(sent()).toEqual([[[[notebook.id, shown.map((email) => [email, null, code]), null, [1, '']]], 1, null, [2]]]);
    expect([await sharing(), notebook.emailed]).toEqual(['shared', shown]);
  },
);

test.each([{ emails: [ANN] }, { public_link: true }])(
  'with every grant, a denial of %j shares nothing',
  async (args) => {
    const { person, share } = await sharer();
    const asking = share(args);
    await person.answer('Deny');
    expect([(await asking).ok, sent()]).toEqual([false, []]);
  },
);

test('a click answers only the request that it showed', async () => {
  const { notebook, person, share } = await sharer();
  const first = share({ emails: [ANN] });
  await (await person.approval()).getByText(ANN).waitFor();
  const second = share({ emails: [BOB], role: 'editor' });
  await person.press('Approve');
  expect((await first).ok).toBe(true);
  await expect
    .poll(
      () =>
        person
          .windows()[0]
          ?.getByText(BOB)
          .count()
          .catch(() => 0),
      { timeout: 20_000 },
    )
    .toBe(1);
  await person.answer('Deny');
  expect([(await second).ok, notebook.members, notebook.emailed]).toEqual([false, [ME, ANN], undefined]);
});

test('the public link goes on and off, and people are removed even beside one who is not there', async () => {
  const { notebook, person, share, approved, sharing } = await sharer(['write']);
  const asking = share({ emails: [ANN], public_link: true });
  await (await person.approval()).getByText('Anyone with the link').waitFor();
  await person.answer('Approve');
  expect([(await asking).sharing, await sharing(), notebook.viewers]).toEqual(['public', 'public', [ANN]]);
  expect((await approved({ emails: [ANN, BOB], role: 'none', public_link: false })).sharing).toBe('private');
  expect([notebook.members, notebook.isPublic]).toEqual([[ME], false]);
});

test('an invitation that lands late, or whose reply is lost, is sent once', async () => {
  const { notebook, approved } = await sharer();
  const land = holdBack(rig, 'QDyure');
  expect((await approved({ emails: [ANN], notify: true })).error.code).toBe('MUTATION_UNKNOWN');
  await land();
  expect(await approved({ emails: [ANN], notify: true })).toMatchObject({ ok: true, replayed: true });
  google.on('QDyure', (exchange) => exchange.apply().then(() => exchange.drop()));
  expect((await approved({ emails: [ANN, BOB], notify: true })).ok).toBe(true);
  expect([sent().length, notebook.emailed]).toEqual([2, [ANN, BOB]]);
});

test('a removal says that a lost invitation may still undo it', async () => {
  const { approved } = await sharer();
  holdBack(rig, 'QDyure');
  await approved({ emails: [ANN], role: 'editor' });
  expect((await approved({ emails: [ANN], role: 'none' })).warning).toContain('can undo this change');
});

test('one that never shows goes out again only after another click, which is warned', async () => {
  const { notebook, person, share, approved } = await sharer();
  holdBack(rig, 'QDyure');
  expect([(await approved({ emails: [ANN] }, 'k')).error.code, sent().length]).toEqual(['MUTATION_UNKNOWN', 1]);
  const asking = share({ emails: [ANN] }, 'k');
  await (await person.approval()).getByText('may still arrive').waitFor();
  expect(sent()).toHaveLength(1);
  await person.answer('Approve');
  expect([(await asking).ok, notebook.viewers]).toEqual([true, [ANN]]);
});

test('bad requests open no window, and an address that Google refuses changes nothing', async () => {
  const { notebook, person, share, approved } = await sharer();
  for (const args of [
    {},
    { emails: [ME] },
    { emails: [`${ANN}\n${BOB}`] },
    { emails: ['аnn@example.com'] },
    { public_link: true, role: 'editor' },
  ])
    expect((await share(args)).error.code, JSON.stringify(args)).toBe('INVALID_ARGUMENT');
  expect([person.windows(), sent()]).toEqual([[], []]);
  expect([(await approved({ emails: ['a@b.invalid'] })).error.code, notebook.members]).toEqual([
    'INVALID_ARGUMENT',
    [ME],
  ]);
});
