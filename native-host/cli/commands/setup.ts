import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { confirm } from '@clack/prompts';
import { options_page } from '../../../manifest.json';
import { poll } from '../../../shared/async.ts';
import { BridgeError } from '../../../shared/errors.ts';
import { readAllowlist } from '../../files/allowlist-file.ts';
import { configPath } from '../../files/config-folder.ts';
import { expandHome } from '../../files/project.ts';
import { appPaths, extensionId, installApp } from '../../install/app.ts';
import { findBrowsers, registrationFor } from '../../install/browser-table.ts';
import { serverCommand } from '../../install/client-config.ts';
import { typedWord } from '../../install/command-line.ts';
import { refreshExtensions } from '../../install/extension-link.ts';
import { findOldLibraries } from '../../install/old-libraries.ts';
import { readRecord, recording } from '../../install/record.ts';
import { register } from '../../install/register.ts';
import { thisSystem } from '../../install/system.ts';
import type { Browsers } from '../../ipc/browsers.ts';
import { defineCommand } from '../command.ts';
import { numberFlag } from '../flag-values.ts';
import { importLibraries } from '../import-libraries.ts';
import { withProgress } from '../progress.ts';
import { answerTo, canPrompt } from '../prompts.ts';
import { existingFolder } from '../settings.ts';
import { clientsNamed, setUpClients } from '../setup-clients.ts';
import { offerPath } from '../setup-path.ts';
import { EXIT_CODES, print, printJson } from '../terminal.ts';
import { TerminalSession } from '../terminal-session.ts';

const NEVER_CONNECTED = 'The host is registered, but no browser has connected. The usual causes:';
const USUAL_CAUSES = `- The extension is not loaded yet, or is switched off. Load it, then run setup again.
- A policy forbids unpacked extensions or native hosts. See chrome://policy (ExtensionInstallBlocklist, ExtensionDeveloperModeSettings, NativeMessagingUserLevelHosts), and ask your administrator.
- The browser is a fork that we do not list. Run setup with --user-data-dir, giving the folder above the "Profile Path" at chrome://version.`;

function browsersToRegister(userDataDir: string | undefined) {
  if (userDataDir) return { found: [registrationFor(resolve(expandHome(userDataDir)), thisSystem())], unsupported: [] };
  const { found, unsupported } = findBrowsers(thisSystem());
  const earlier = readRecord().browsers.filter(({ name }) => !found.some((browser) => browser.name === name));
  if (found.length || earlier.length) return { found: [...found, ...earlier], unsupported };
  throw new BridgeError(
    'BROWSER_UNAVAILABLE',
    [
      'No usable Chrome, Chromium, Edge or Brave was found, so nothing was installed.',
      ...unsupported,
      'For another Chromium-based browser, give its profile folder with --user-data-dir.',
    ].join(' '),
  );
}

async function waitForExtension(browsers: Browsers, seconds: number): Promise<void> {
  const isLoaded = (await browsers.reachable()).length > 0;
  if (!isLoaded) {
    print(
      `\nNow load the extension, if you have not yet:\n  1. Open chrome://extensions and turn on "Developer mode".\n  2. Click "Load unpacked" and pick this folder (paste the path, since the folder is hidden):\n\n     ${appPaths().extension}\n`,
    );
  }
  const connected = await withProgress((report) => {
    report({
      message: isLoaded ? 'Waiting for the extension to load the new version' : 'Waiting for the browser to connect',
    });
    return poll(async () => (await refreshExtensions(browsers)) || undefined, {
      forMs: seconds * 1000,
      maxPauseMs: 500,
    });
  });
  if (connected) return;
  const isOtherCopy = (await browsers.reachable()).length > 0;
  if (!isOtherCopy) throw new BridgeError('BROWSER_UNAVAILABLE', NEVER_CONNECTED, { lines: USUAL_CAUSES.split('\n') });
  throw new BridgeError(
    'VERSION_MISMATCH',
    `The browser runs another copy of the extension. At chrome://extensions, load it from ${appPaths().extension}.`,
  );
}

async function offerImport(mayAsk: boolean): Promise<void> {
  const libraries = findOldLibraries(thisSystem());
  if (!libraries.length) return;
  const found = 'A library of notebooklm-mcp was found.';
  if (!mayAsk) return print(`${found} The command "import" brings it in.`);
  const question = confirm({
    message: `${found} Import it? You approve each notebook in the browser.`,
    initialValue: !existsSync(configPath('accounts')),
  });
  if (await answerTo<boolean>(question)) await importLibraries(libraries);
}

export default defineCommand({
  summary: 'Install the host and the extension, or upgrade them',
  examples: ['setup', 'setup --client cursor --link'],
  flags: {
    'user-data-dir': { value: 'DIR', help: 'Register for this browser profile folder only' },
    client: {
      value: 'NAME',
      multiple: true,
      help: 'Add the server to claude-code, claude-desktop, cursor, vscode or codex without asking',
    },
    root: { value: 'DIR', multiple: true, help: 'A folder that those clients may upload from' },
    link: { help: 'Put the command in ~/.local/bin without asking' },
    wait: { value: 'SECONDS', help: 'How long to wait for the browser (300)' },
    json: { help: 'Ask nothing, wait for nothing, and print the result as JSON' },
  },
  async run(values) {
    const seconds = numberFlag('--wait', values.wait, 300, 86_400);
    const named = clientsNamed(values.client ?? []);
    const roots = (values.root ?? []).map((root) => existingFolder('--root', root));
    const { found, unsupported } = browsersToRegister(values['user-data-dir']);
    const mayAsk = canPrompt() && !values.json;

    installApp();
    for (const browser of found) recording((record) => register(browser, record));
    const names = found.map(({ name }) => name);
    if (!values.json) print([`Registered the host for ${names.join(', ')}.`, ...unsupported].join('\n'));
    const clients = await setUpClients(named, roots, mayAsk);
    if (clients.some(({ problem }) => problem)) process.exitCode = EXIT_CODES.INVALID_ARGUMENT;
    const path_note = await offerPath(values.link === true, mayAsk);
    if (path_note && !values.json) print(path_note);

    await TerminalSession.run({}, async (terminal) => {
      const { browsers } = terminal.session.host;
      if (values.json) {
        await refreshExtensions(browsers);
        return printJson({
          extension_dir: appPaths().extension,
          extension_id: extensionId(),
          command: serverCommand(),
          browsers: names,
          unsupported,
          clients,
          path_note,
        });
      }
      for (const { name, path, problem } of clients)
        print(problem ?? `${name} has the server (${path}). Restart it to load this version.`);
      await waitForExtension(browsers, seconds);
      print('The browser is connected.');
      await offerImport(mayAsk);
      if (!readAllowlist().notebooks.length)
        print(
          `Last step: tick a notebook on the extension's page. If it is not open, paste this in the browser:\n  chrome-extension://${extensionId()}/${options_page}`,
        );
      print(
        `\nThe command for any MCP client, and for "ask" and "doctor":\n  ${serverCommand()
          .map((word) => typedWord(word))
          .join(' ')}`,
      );
    });
  },
});
