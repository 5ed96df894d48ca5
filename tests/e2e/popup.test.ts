import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible, personAt } from '../support/person.ts';
import { ME, WORK } from '../support/rig.ts';
import { hasXvfb, virtualScreen } from '../support/screen.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const LONG = `Minutes of the committee on ${'very '.repeat(30)}long titles`;
const HEBREW = 'מתכונים של סבתא (2024)!';
const rows = (popup: Page, text: string) => popup.getByRole('listitem').filter({ hasText: text });
const openPopup = async () => (await personAt(rig.browser)).open('popup');

async function agentIn(folder: string, { id }: { id: string }) {
  const cwd = join(rig.project, folder);
  mkdirSync(cwd, { recursive: true });
  const agent = await rig.agent(['--notebook', id], { cwd, client: new Client({ name: 'editor', version: '1' }) });
  await agent.ok('list_sources');
  return agent;
}

function allowed(titles: string[], allow: string[] = [], account = ME) {
  const notebooks = titles.map((title) => google.addNotebook(account, title));
  rig.allow(notebooks.map(({ id }) => ({ id, account, allow })));
  return notebooks;
}

/** Two clicks on one spot, with time between them for the rows to move. */
async function doubleClick(popup: Page, name: string, moved: () => Promise<unknown>): Promise<void> {
  await popup.getByRole('button', { name }).first().click();
  await moved();
  // The pointer is put on the next such button, wherever this layout has left it.
  await popup.getByRole('button', { name }).first().hover();
  await popup.mouse.down({ clickCount: 2 });
  await popup.mouse.up({ clickCount: 2 });
  await sleep(500);
}

test('windows of one client differ by folder, and a double click acts on one', async () => {
  const [held, other] = allowed([LONG, HEBREW]);
  const folders = ['api', `${'deep/'.repeat(20)}site`, 'tools'];
  const agents = await Promise.all(folders.map((folder) => agentIn(folder, held!)));
  for (const agent of agents) await agent.error('select_notebook', { notebook_id: other!.id });
  const popup = await openPopup();
  for (const folder of folders)
    expect(await rows(popup, join(rig.project, folder)).innerText()).toMatch(
      /editor · used (just now|\d+ seconds? ago).*me@example/s,
    );
  await expectAccessible(popup, 'popup-clients');
  const count = (text: string) => rows(popup, text).count();
  await doubleClick(popup, 'Switch', () => expect.poll(() => count('Asked for')).toBe(2));
  expect(await count('Asked for')).toBe(2);
  await doubleClick(popup, 'Release', () => expect.poll(() => count('Locked to')).toBe(2));
  expect(await count('Locked to')).toBe(2);
});

test('idle sessions share a row, and one click releases them', async () => {
  const [notebook] = allowed([HEBREW]);
  const server = await rig.http(['--notebook', notebook!.id]);
  const agents = await Promise.all(Array.from({ length: 7 }, server.agent));
  for (const agent of agents) await agent.ok('list_sources');
  const popup = await openPopup();
  await expect.poll(() => rows(popup, 'Locked to').count()).toBe(7);
  await popup.evaluate('{ const now = Date.now; Date.now = () => now() + 6 * 60_000; }');
  await rows(popup, '7 sessions · used 6 minutes ago').waitFor();
  expect(await rows(popup, 'Locked to').count()).toBe(1);
  await expectAccessible(popup, 'popup-idle');
  await popup.getByRole('button', { name: 'Release all' }).click();
  await popup.getByText('No notebook selected').waitFor();
  await expect.poll(() => rows(popup, 'Locked to').count()).toBe(0);
  for (const agent of agents) expect((await agent.error('list_sources')).code).toBe('SESSION_UNLOCKED');
});

test('a lock still shows after a browser restart, and can be released', async () => {
  const agent = await agentIn('api', allowed(['Recipes'])[0]!);
  await rig.browser.restart();
  const popup = await openPopup();
  const row = rows(popup, 'Locked to Recipes');
  expect(await row.innerText()).toContain(join(rig.project, 'api'));
  await row.getByRole('button', { name: 'Release' }).click();
  await row.waitFor({ state: 'detached' });
  expect((await agent.error('list_sources')).code).toBe('SESSION_UNLOCKED');
});

test('a row brings the approval window back, and a click ends what was lent or granted', async () => {
  const [held, lent] = allowed(['Recipes', HEBREW]);
  const [agent, person] = [await agentIn('api', held!), await personAt(rig.browser)];
  const popup = await person.open('popup');
  const lending = agent.ok('request_access', { to: 'read', notebooks: [lent!.id] });
  const window = await person.approval();
  await window.evaluate(
    "chrome.windows.getCurrent().then(({ id }) => chrome.windows.update(id, { state: 'minimized' }))",
  );
  const state = () => window.evaluate('chrome.windows.getCurrent().then(({ state }) => state)');
  await expect.poll(state).toBe('minimized');
  await popup.getByText('editor waits for your answer').waitFor();
  await expectAccessible(popup, 'popup-approval');
  await popup.getByRole('button', { name: 'Show request' }).click();
  await expect.poll(state).toBe('normal');
  await Promise.all([lending, person.answer('Approve')]);
  await Promise.all([agent.ok('request_access', { to: 'grant', grants: ['write'] }), person.answer('Approve')]);
  const note = (title: string) => agent.call('create_note', { title, content: title, idempotency_key: title });
  const read = () => agent.call('list_sources', { notebook_id: lent!.id });
  const end = async (text: string) => {
    const given = popup.locator('.given', { hasText: text });
    await given.getByRole('button', { name: 'End' }).click();
    await given.waitFor({ state: 'detached' });
  };
  await popup.getByText('For this session: write').waitFor();
  await expectAccessible(popup, 'popup-given');
  expect((await read()).ok).toBe(true);
  await end(`Also reads ${HEBREW}`);
  expect([(await read()).error.code, (await note('First')).ok]).toEqual(['SESSION_LOCKED', true]);
  await end('For this session: write');
  expect([(await note('Second')).ok, (await agent.call('list_sources')).ok]).toEqual([false, true]);
});

test('an unresolved write says whose it is, where to look and what the last check found', async () => {
  google.signIn('first', [ME, WORK]);
  const [notebook] = allowed([HEBREW], ['write'], WORK);
  const agent = await agentIn('api', notebook!);
  const { note_id } = await agent.ok('create_note', { title: 'Old', content: 'Old', idempotency_key: 'old' });
  for (const call of ['CYK0Xb', 'AH0mwd']) google.on(call, (exchange) => exchange.drop(), { times: 9 });
  await agent.error('create_note', { title: LONG, content: 'New', idempotency_key: 'new' });
  await agent.error('delete_note', { note_id, idempotency_key: 'gone' });
  await agent.client.close();
  await rig.browser.restart();
  const popup = await openPopup();
  const [adding, deleting] = [rows(popup, 'Adding Minutes'), rows(popup, 'Deleting Old')];
  for (const text of [
    'editor',
    join(rig.project, 'api'),
    `notes of ${HEBREW} as ${WORK}`,
    'If it is missing',
    'Not checked',
  ])
    expect(await adding.innerText()).toContain(text);
  expect(await deleting.innerText()).toContain('If it is still there');
  const link = new URL((await adding.getByRole('link').getAttribute('href'))!);
  expect([link.pathname, link.searchParams.get('authuser')]).toEqual([`/notebook/${notebook!.id}`, WORK]);

  google.on('cFji9', (exchange) => exchange.drop(), { times: 99 });
  await popup.getByRole('button', { name: 'Check again' }).click();
  await adding.getByText('The check failed').waitFor();
  await expectAccessible(popup, 'popup-writes');
  google.clearFaults();
  await popup.getByRole('button', { name: 'Check again' }).click();
  await adding.getByText('no sign that it was done').waitFor();
  await popup.reload();
  await deleting.getByText('no sign that it was done').waitFor();
  await doubleClick(popup, 'Release', () => deleting.waitFor({ state: 'detached' }));
  await adding.getByRole('button', { name: 'Release' }).click();
  await adding.waitFor({ state: 'detached' });
});

test('"This tab" gives the reason and the account while Google fails', async () => {
  google.signIn('first', [ME, WORK]);
  rig.allow([]);
  const { id } = google.addNotebook(WORK, LONG);
  google.on('rLM1Ne', (exchange) => exchange.drop(), { times: 99 });
  const person = await personAt(rig.browser);
  const popup = await person.open('popup');
  await person.visit(`https://notebook.google.com/notebook/${id}?authuser=1`);
  await popup.reload();
  const section = popup.locator('section', { hasText: 'This tab' });
  expect(await section.getByRole('alert').innerText()).toContain('Google');
  await section.getByText(WORK).waitFor();
  await popup.bringToFront();
  await expectAccessible(popup, 'popup-tab-failing');
  google.clearFaults();
  await section.getByRole('button', { name: 'Try again' }).click();
  await section.getByRole('button', { name: 'Allow this notebook' }).waitFor();
  await expectAccessible(popup, 'popup-tab');
});

test('the toolbar popup fits its frame and allows the notebook under it', async ({ skip }) => {
  skip(!hasXvfb && !process.env.REQUIRE_XVFB, 'Xvfb is not installed');
  rig.allow([]);
  const { id } = google.addNotebook(ME, HEBREW);
  const browser = await rig.addBrowser('windowed', [ME]);
  browser.display = await virtualScreen();
  const person = await personAt(await browser.start());
  await person.visit(`https://notebook.google.com/notebook/${id}`);
  await person.worker.evaluate('chrome.action.openPopup()');
  // A debugger hears of a toolbar popup only when it connects.
  const { context } = await personAt(browser);
  const popup = await until('the popup', () => context.pages().find((page) => page.url().endsWith('popup.html')));
  expect(await popup.evaluate("chrome.extension.getViews({ type: 'popup' }).includes(window)")).toBe(true);
  await popup.getByRole('button', { name: 'Allow this notebook' }).click();
  await popup.getByText('1 notebook allowed').waitFor();
  expect(JSON.parse(readFileSync(rig.config('allowlist.json'), 'utf8')).notebooks).toMatchObject([{ id, account: ME }]);
  expect(await popup.evaluate('document.documentElement.scrollWidth <= innerWidth && innerWidth < 430')).toBe(true);
  expect(await popup.getByRole('link', { name: 'All activity, and undo' }).getAttribute('href')).toBe('activity.html');
  await expectAccessible(popup, 'popup-toolbar');
});
