import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crx } from '@crxjs/vite-plugin';
import { build, type InlineConfig, type Plugin } from 'vite';
import manifest from '../manifest.json';
import { version } from '../package.json';

/** Names the sources that a build came from, so that host and extension can tell when they differ. */
function buildId(): string {
  const sources = ['shared', 'extension', 'native-host']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => statSync(path).isFile() && !path.endsWith('.test.ts'))
    .sort();
  const hash = createHash('sha256');
  for (const path of [...sources, 'manifest.json', 'package.json', 'scripts/build.ts']) hash.update(readFileSync(path));
  return `${version}+${hash.digest('hex').slice(0, 8)}`;
}

const id = buildId();
const common: InlineConfig = {
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  define: { __BUILD__: JSON.stringify(id) },
};
const license = { fileName: 'THIRD-PARTY.md' };

await build({
  ...common,
  plugins: [crx({ manifest: { ...manifest, version, version_name: id } })],
  build: {
    outDir: 'dist/extension',
    target: 'chrome140',
    modulePreload: false,
    license,
    rolldownOptions: { input: ['extension/ui/approve.html', 'extension/ui/activity.html'] },
  },
});

/** The secret scanner is as large as all the rest, and a start does not need it. Its own file is read on first use. */
const scannerApart: Plugin = {
  name: 'scanner-apart',
  enforce: 'pre',
  resolveId: (source) => (source === './secretlint.ts' ? { id: './secretlint.cjs', external: true } : null),
};

function hostFile(entry: string, file: string, licenseFile?: string): InlineConfig {
  return {
    ...common,
    plugins: [scannerApart],
    ssr: { noExternal: true },
    resolve: {
      alias: [
        { find: /^.*\/ajv-provider\.js$/, replacement: join(process.cwd(), 'native-host/mcp/no-validator.ts') },
        // Its default entry is a UMD file that cannot be bundled.
        { find: /^jsonc-parser$/, replacement: 'jsonc-parser/lib/esm/main.js' },
      ],
    },
    build: {
      ssr: entry,
      outDir: 'dist/host',
      emptyOutDir: false,
      license: licenseFile ? { fileName: licenseFile } : false,
      target: 'node20',
      minify: true,
      rolldownOptions: {
        output: { format: 'cjs', entryFileNames: file, codeSplitting: false, dynamicImportInCjs: false },
      },
    },
  };
}

rmSync('dist/host', { recursive: true, force: true });
// The CLI holds every library that the server and the relay use, so its list of licences serves for them too.
await build(hostFile('native-host/entries/cli.ts', 'cli.cjs', license.fileName));
await build(hostFile('native-host/entries/stdio.ts', 'stdio.cjs'));
await build(hostFile('native-host/entries/relay.ts', 'relay.cjs'));
await build(hostFile('native-host/files/secretlint.ts', 'secretlint.cjs', 'THIRD-PARTY-secretlint.md'));
await build(hostFile('native-host/main.ts', 'main.cjs'));
chmodSync('dist/host/main.cjs', 0o755);
