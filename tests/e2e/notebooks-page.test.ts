import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectAccessible, personAt } from '../support/person.ts';
import { ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const HTML = '<img src=x onerror="document.title=1"><b>Plans</b>';
const allowlistText = () => readFileSync(rig.config('allowlist.json'), 'utf8');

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
