import type { TestBrowser } from './browser.ts';
import { ME } from './rig.ts';
import { sleep, until } from './wait.ts';
import type { Plan } from './write-cases.ts';

/** Writes that a notebook's list_mutations does not show under the caller's key. Making the call again settles them. */
export const UNLISTED_WRITES: Record<string, Plan> = {
  'a sync'(rig, notebook, tag) {
    rig.write(`${tag}/a.md`, `Text of ${tag}`);
    const copies = () => notebook.sources.filter(({ title }) => title.includes(`${tag}/a.md #`));
    return {
      tool: 'sync_folder',
      args: { path: tag, idempotency_key: undefined },
      call: 'izAoDd',
      mark: tag,
      copies,
      hasLanded: () => copies().length > 0,
      idsIn: () => ({ made: [], reported: [] }),
    };
  },
  'a notebook'({ google }, _notebook, tag) {
    const copies = () => [...google.notebooks.values()].filter(({ title }) => title === tag);
    return {
      tool: 'create_notebook',
      args: { title: tag },
      call: 'CCqFvf',
      mark: tag,
      copies,
      hasLanded: () => copies().length > 0,
      // The result tells of other copies, and withholds their ids.
      idsIn: ({ notebook_id, warning }) => ({
        made: notebook_id ? [notebook_id] : [],
        reported: warning ? copies().flatMap(({ id }) => (id === notebook_id ? [] : id)) : [],
      }),
    };
  },
};

async function approveOne(browser: TestBrowser): Promise<void> {
  if (!(await browser.targets()).some(({ url }) => url.endsWith('approve.html'))) return;
  const { context, close } = await browser.attach();
  try {
    const page = await until(
      'the window',
      () => context.pages().find((page) => page.url().endsWith('approve.html')),
      1000,
    );
    page.setDefaultTimeout(2000);
    await page.getByLabel(ME).check();
    await page
      .getByRole('button', { name: 'Approve' })
      .click({ timeout: 300, trial: true })
      .catch(() => sleep(800));
    if (await page.getByLabel(ME).isChecked())
      await page.getByRole('button', { name: 'Approve' }).click({ timeout: 300 });
  } finally {
    await close();
  }
}

/** A person who approves every request, through restarts of the browser, for as long as `task` runs. */
export async function whileApproving<T>(browser: TestBrowser, task: () => Promise<T>): Promise<T> {
  let running = true;
  const approving = (async () => {
    for (; running; await sleep(100)) await approveOne(browser).catch(() => {});
  })();
  return task().finally(() => {
    running = false;
    return approving;
  });
}
