import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { __BUILD__: '"unit"' },
  resolve: { alias: { 'webextension-polyfill': new URL('tests/stubs/browser-api.ts', import.meta.url).pathname } },
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['**/*.test.ts'], exclude: ['tests/e2e', 'node_modules'], testTimeout: 30_000 },
      },
      {
        test: {
          name: 'browser',
          include: ['tests/e2e/**/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          // A file spends most of its time waiting on its own browser.
          maxWorkers: 3,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
