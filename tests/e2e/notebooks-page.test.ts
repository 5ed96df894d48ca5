import { exec } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Exchange } from '../simulator/exchange.ts';
import { expectAccessible, personAt } from '../support/person.ts';
import { ALL_GRANTS, ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig("Zoë's home");
const { google } = rig;
const HTML = '<img src=x onerror="document.title=1"><b>Plans</b>';
const allowlistText = () => readFileSync(rig.config('allowlist.json'), 'utf8');

const entries = () => JSON.parse(allowlistText()).notebooks;
const openPage = async () => (await personAt(rig.browser)).open('notebooks');
const linkTo = ({ id }: { id: string }) => `https://notebook.google.com/notebook/${id}`;
const under = (page: Page, account: string) =>
  page.locator('section').filter({ has: page.getByRole('heading', { name: account }) });

/** With no recent notebook at all, the fallback calls would list this one too. */
function addUnlisted(title: string, members = [ME]) {
  for (const member of members) google.addNotebook(member, 'Opened lately');
  return google.addNotebook(ME, title, { members, isRecent: false });
}

async function expectSound(page: Page, state: string): Promise<void> {
  await expectAccessible(page, `notebooks-${state}`);
  await page.setViewportSize({ width: 360, height: 760 });
  await expectAccessible(page, `notebooks-${state}-narrow`);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  await page.setViewportSize({ width: 900, height: 760 });
}

test('the notebooks page lists each account, works by keyboard and keeps what was typed by hand', async () => {
  google.signIn('first', [ME, WORK]);
  const titles = ['HTTP client design', 'Sourdough experiments', 'Reading list: distributed systems', 'Tax 2026'];
  const [design] = titles.map((title) => google.addNotebook(ME, title));
  const [onboarding] = ['Onboarding handbook', 'Incident reviews'].map((title) => google.addNotebook(WORK, title));
  for (const [index, notebook] of [...google.notebooks.values()].entries())
    for (let count = 0; count < ((index * 7) % 19) + 4; count++) google.addSource(notebook, 'Source', 'Text');
  rig.write(
    rig.config('allowlist.json'),
    `{\r\n  // Mine\r\n  "Notebooks": [\r\n    "${onboarding!.id}" // keep\r\n  ]\r\n}`,
  );
  const page = await (await personAt(rig.browser)).open('notebooks');
  await page.getByRole('checkbox', { name: /Onboarding/, checked: true }).waitFor();

  await page.getByRole('searchbox').focus();
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Read only' }).nth(1).waitFor();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('checkbox', { name: /^Web/ }).press('Space');
  await until('the grant', () => allowlistText().includes('"web"'));
  await expectAccessible(page, 'notebooks-full');
  expect(allowlistText()).toMatch(new RegExp(`// Mine\r\n.*${onboarding!.id}", // keep\r\n`, 's'));
  expect((await (await rig.agent()).ok('list_notebooks')).notebooks).toMatchObject([
    { id: onboarding!.id, account: WORK, allow: [] },
    { id: design!.id, account: ME, allow: ['write', 'web'] },
  ]);
  await page.getByRole('checkbox', { name: /Onboarding/ }).click();
  await until('the removal', () => !allowlistText().includes(onboarding!.id));
});

test('among 500 notebooks search finds one, a link finds one that is not recent, and HTML shows as text', async () => {
  rig.allow([]);
  for (let index = 0; index < 499; index++) google.addNotebook(ME, `Notebook ${index}`);
  google.addNotebook(ME, HTML);
  const old = google.addNotebook(ME, 'Long unopened', { isRecent: false });
  const page = await (await personAt(rig.browser)).open('notebooks');
  await expect.poll(() => page.getByRole('listitem').count()).toBe(500);
  await page.getByRole('searchbox').fill('PLANS');
  await expect.poll(() => page.getByRole('listitem').allTextContents()).toEqual([expect.stringContaining(HTML)]);
  await page.getByRole('searchbox').fill(`https://notebooklm.google.com/notebook/${old.id}`);
  await page.getByRole('checkbox', { name: /Long unopened/ }).click();
  await until('the entry', () => allowlistText().includes(old.id));
});

function typeCommentedEntry(id: string): string {
  const text = `{"notebooks": [
  { "id": "${id}", "account": "${ME}", "confirm": false, "allow": [
    "write", // for the minutes
    /* "delete", */ "web"
  ] }
]}`;
  rig.write(rig.config('allowlist.json'), text);
  return text;
}

test('a change of terms rewrites only what changed', async () => {
  const typed = typeCommentedEntry(google.addNotebook(ME, 'Minutes').id);
  const page = await openPage();
  await page.getByRole('button', { name: 'Read, write, web' }).click();
  await page.getByRole('checkbox', { name: /^Ask first/ }).click();
  await expect.poll(allowlistText).toBe(typed.replace('false', 'true'));
});

test.each([true, false])('a double click leaves an entry as it was typed (recent: %s)', async (isRecent) => {
  const typed = typeCommentedEntry((isRecent ? google.addNotebook(ME, 'Minutes') : addUnlisted('Minutes')).id);
  const page = await openPage();
  await page.getByRole('checkbox', { name: /Allowed only/ }).click();
  const row = page.getByRole('checkbox', { name: /Minutes/ });
  await row.dblclick();
  await page.getByRole('button', { name: 'Read, write, web' }).waitFor();
  // Edits are made in order, so this one shows that both of those are done.
  await row.click();
  await until('the removal', () => !allowlistText().includes('minutes'));
  await row.click();
  await expect.poll(allowlistText).toBe(typed);
});

test('every entry is listed and can be revoked, by title and with the reason, signed out too', async () => {
  const old = addUnlisted('Long unopened');
  rig.allow([
    { id: crypto.randomUUID(), account: ME, title: 'Deleted plans' },
    { id: crypto.randomUUID(), account: WORK, title: 'Office plans' },
    { id: crypto.randomUUID(), title: 'Stray plans' },
  ]);
  const page = await openPage();
  const row = (title: string) => page.getByRole('listitem').filter({ hasText: title });
  await page.getByRole('searchbox').fill(linkTo(old));
  await row('Long unopened').getByRole('checkbox').click();
  await page.getByRole('searchbox').fill('');
  await page.getByRole('checkbox', { name: 'Allowed only (4)' }).click();
  await row('Long unopened').getByText('0 sources').waitFor();
  await row('Deleted plans').getByText('Cannot be opened. Google').waitFor();
  await row('Office plans').getByText(`${WORK} is signed out`).waitFor();
  await expectSound(page, 'unopened');

  google.signIn('first', []);
  await page.reload();
  await page.getByText('not signed in').waitFor();
  await expectSound(page, 'signed-out-entries');
  for (const title of ['Long unopened', 'Deleted plans', 'Office plans', 'Stray plans'])
    await row(title).getByRole('checkbox').click();
  await expect.poll(entries).toEqual([]);
});

test('a pasted link says that it is loading, or why it cannot be opened', async () => {
  rig.allow([]);
  const [slow, foreign] = [addUnlisted('Slow'), google.addNotebook(WORK, 'Theirs')];
  const page = await openPage();
  for (const [link, words] of [
    [linkTo({ id: crypto.randomUUID() }), /That link cannot be opened. Google/],
    [`${linkTo(foreign)}?authuser=${WORK}`, /work@example.org is not signed in/],
    [linkTo(foreign), /Google denies this account access/],
    ['https://example.com/notebook', /expected a notebook id or a link/],
  ] as const) {
    await page.getByRole('searchbox').fill(link);
    await page.getByRole('status').getByText(words).waitFor();
  }
  const held: Exchange[] = [];
  google.on('rLM1Ne', (exchange) => void held.push(exchange), { when: ({ params }) => params[0] === slow.id });
  await page.getByRole('searchbox').fill(linkTo(slow));
  await page.getByText('Opening that link').waitFor();
  await (await until('the request', () => held[0])).proceed();
  await page.getByRole('checkbox', { name: /Slow/ }).waitFor();
});

test('each row of a notebook that two accounts can open tells the truth and changes only itself', async () => {
  google.signIn('first', [ME, WORK]);
  const shared = addUnlisted('Shared', [ME, WORK]);
  const { id } = shared;
  rig.allow([]);
  const page = await openPage();
  const box = (account: string) => under(page, account).getByRole('checkbox', { name: /Shared/ });
  await page.getByRole('searchbox').fill(`${linkTo(shared)}?authuser=${encodeURIComponent(WORK)}`);
  await box(WORK).click();
  await expect.poll(entries).toMatchObject([{ id, account: WORK }]);
  await page.getByRole('searchbox').fill(linkTo(shared));
  await expect.poll(() => Promise.all([box(ME).isChecked(), box(WORK).isChecked()])).toEqual([false, true]);

  shared.isRecent = true;
  rig.allow([{ id, allow: ['write'], confirm: true }]);
  await page.reload();
  await under(page, ME).getByRole('button', { name: 'Allow write' }).click();
  await expect.poll(entries).toEqual([
    { id, allow: ['write'], confirm: true },
    { id, title: 'Shared', account: ME, allow: ['write'], confirm: true },
  ]);
  await box(ME).click();
  await expect.poll(entries).toEqual([{ id, account: WORK, allow: [], confirm: true }]);
});

test('grants that cannot work are said, and one click mends them', async () => {
  const [nameless, webOnly] = [google.addNotebook(ME, 'Nameless'), google.addNotebook(ME, 'Web only')];
  const chatOnly = { id: google.addNotebook(ME, 'Chat only').id, account: ME, allow: ['chat'] };
  rig.allow([{ id: nameless.id, allow: ['write'] }, { id: webOnly.id, account: ME, allow: ['web'] }, chatOnly]);
  const page = await openPage();
  await page.getByText('names no account').waitFor();
  await page.getByText('works only with write').waitFor();
  expect(await page.getByRole('button', { name: 'Read only', exact: true }).count()).toBe(2);
  expect(await page.getByText('Not in effect').count()).toBe(2);
  await expectSound(page, 'idle-grants');
  for (const name of ['Allow write', 'Allow write, web']) await page.getByRole('button', { name, exact: true }).click();
  await expect
    .poll(entries)
    .toEqual([
      { id: nameless.id, account: ME, allow: ['write'] },
      { id: webOnly.id, account: ME, allow: ['web', 'write'] },
      chatOnly,
    ]);
});

test('a broken file is said in view, and no longer once it is mended', async () => {
  for (let index = 0; index < 60; index++) google.addNotebook(ME, `Notebook ${index}`);
  rig.allow([]);
  const page = await openPage();
  const last = page.getByRole('listitem').last().getByRole('checkbox');
  await last.scrollIntoViewIfNeeded();
  rig.write(rig.config('allowlist.json'), '{"notebooks": [');
  await last.dispatchEvent('click');
  const top = (await page.getByRole('alert').boundingBox())?.y;
  expect(top).toBeGreaterThanOrEqual(0);
  expect(await page.evaluate('scrollY')).toBeGreaterThan(1000);
  await expectSound(page, 'broken-scrolled');
  rig.allow([]);
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test.each(['hangs', 'fails'])("when one account's list %s, the other shows and it can be tried again", async (how) => {
  google.signIn('first', [ME, WORK]);
  google.addNotebook(ME, 'Recipes');
  rig.allow([]);
  const fault = (exchange: Exchange) => (how === 'fails' ? exchange.http(500) : undefined);
  google.on('wXbhsf', fault, { times: 99, when: ({ account }) => account === WORK });
  const page = await openPage();
  await page.getByRole('checkbox', { name: /Recipes/ }).waitFor({ timeout: 5000 });
  const retry = under(page, WORK).getByRole('button', { name: 'Try again' });
  await retry.waitFor({ timeout: 5000 });
  await expectSound(page, `list-${how}`);
  google.clearFaults();
  google.addNotebook(WORK, 'Handbook');
  await retry.click();
  await page.getByRole('checkbox', { name: /Handbook/ }).waitFor();
});

test('search ignores accents, and long titles stay readable in a narrow window', async () => {
  const titles = [
    'Café notes',
    'Quarterly planning and retrospective notes '.repeat(3),
    'ملاحظات حول تصميم الأنظمة الموزعة (2026)!',
    'x'.repeat(120),
  ];
  rig.allow(
    titles.map((title) => ({ id: google.addNotebook(ME, title).id, account: ME, allow: ALL_GRANTS, confirm: true })),
  );
  const page = await openPage();
  await page
    .getByRole('button', { name: /asks first/ })
    .last()
    .click();
  await expectSound(page, 'titles');
  await page.setViewportSize({ width: 360, height: 760 });
  expect((await page.getByText('Quarterly').boundingBox())?.width).toBeGreaterThan(200);
  await page.getByRole('searchbox').fill('cafe');
  await expect.poll(() => page.getByRole('listitem').allTextContents()).toEqual([expect.stringContaining('Café')]);
});

test('the page asks for the icon to be pinned until it is', async () => {
  const person = await personAt(rig.browser);
  const page = await person.open('notebooks');
  await page.getByText('Pin the icon').waitFor();
  const settings = await person.visit('chrome://extensions');
  const pin = { extensionId: rig.browser.options.extension.extension_id, pinnedToToolbar: true };
  await settings.evaluate(`chrome.developerPrivate.updateExtensionConfiguration(${JSON.stringify(pin)})`);
  await page.bringToFront();
  await page.getByText('Pin the icon').waitFor({ state: 'detached' });
});

test('setup run again says where the page is, and leaves out a client that was removed', async () => {
  rig.allow([]);
  const config = `${rig.home}/.cursor/mcp.json`;
  const setup = (...args: string[]) => rig.cli(['setup', '--user-data-dir', rig.browser.options.userDataDir, ...args]);
  await setup('--client', 'cursor');
  rig.write(config, '{"mcpServers": {}}');
  const { stdout } = await setup();
  expect(readFileSync(config, 'utf8')).toBe('{"mcpServers": {}}');
  expect(stdout).not.toMatch(/has opened|Cursor/);
  const page = await (await personAt(rig.browser)).visit(/chrome-extension:\S+/.exec(stdout)![0]);
  await page.getByRole('searchbox').waitFor();
  await setup('--client', 'cursor');
  expect(readFileSync(config, 'utf8')).toContain('notebooklm-mcp-bridge');
});

test('a broken link shows a command that mends it as it is typed, and so does doctor', async () => {
  const page = await openPage();
  const env = { HOME: rig.home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  const launcher = rig.config('app/notebooklm-mcp-bridge');
  rmSync(launcher);
  const { checks } = JSON.parse((await rig.cli(['doctor', '--json'])).stdout);
  await promisify(exec)(/"(.*)"/.exec(checks.find(({ name }: any) => name === 'launcher').fix)![1]!, { env });

  rmSync(launcher);
  await rig.browser.killRelay();
  const alert = page.getByRole('alert').filter({ hasText: 'not registered' });
  const command = (await alert.innerText()).split('\n').at(-1)!;
  await expectSound(page, 'no-link');
  expect((await promisify(exec)(command, { env })).stdout).toContain('The browser is connected');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});
