import type { TestBrowser } from './browser.ts';

/** The journal as IndexedDB holds it, schema included, read and written without the product's code. */
export async function copyJournal(browser: TestBrowser): Promise<unknown> {
  const { worker, close } = await browser.attach();
  return worker
    .evaluate(`(async () => {
      const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
      const db = await done(indexedDB.open('journal'));
      const stores = [];
      for (const name of db.objectStoreNames) {
        const store = db.transaction(name).objectStore(name);
        const indexes = [...store.indexNames].map((index) => [index, store.index(index).keyPath]);
        stores.push({ name, keyPath: store.keyPath, indexes, rows: await done(store.getAll()) });
      }
      db.close();
      return { version: db.version, stores };
    })()`)
    .finally(close);
}

/** Replaces the journal from one of the extension's own files, opened in a tab while the worker is stopped. */
export async function restoreJournal(browser: TestBrowser, copy: unknown): Promise<void> {
  const { context, close } = await browser.attach();
  const page = await context.newPage();
  await page.goto(`chrome-extension://${browser.options.extension.extension_id}/manifest.json`);
  const restoring = page.evaluate(`new Promise((resolve, reject) => {
      const { version, stores } = ${JSON.stringify(copy)};
      indexedDB.deleteDatabase('journal');
      const request = indexedDB.open('journal', version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, indexes, rows } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) store.createIndex(...index);
          for (const row of rows) store.put(row);
        }
      };
      request.onerror = reject;
      request.onsuccess = () => resolve(request.result.close());
    })`);
  await browser.killWorker();
  await restoring.finally(close);
}
