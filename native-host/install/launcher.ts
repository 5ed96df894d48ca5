import { win32 } from 'node:path';
import { shellQuoted } from './command-line.ts';

/** Chrome's PATH may hold no Node, and the one that ran setup may move, so the usual other places are tried after it. */
function posixLauncher(node: string, main: string): string {
  return `#!/bin/sh
main=${shellQuoted(main)}
[ -x ${shellQuoted(node)} ] && exec ${shellQuoted(node)} "$main" "$@"
for node in "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node "$HOME"/.volta/bin/node \\
  "$HOME"/.nvm/versions/node/*/bin/node "$HOME"/.local/share/fnm/node-versions/*/installation/bin/node; do
  if [ -x "$node" ] && "$node" -e 'process.exit(URL.parse ? 0 : 1)' </dev/null >/dev/null 2>&1; then
    exec "$node" "$main" "$@"
  fi
done
echo 'notebooklm-mcp-bridge: no Node 20.20 or later was found. Install one and run setup again.' >&2
exit 127
`;
}

/** The host is found from the script's own folder, so that a home with non-Latin letters never passes through a code page. */
function windowsLauncher(node: string): string {
  const lines = [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    'chcp 65001 >nul 2>&1 <nul',
    `set "BRIDGE_NODE=${win32.normalize(node).replaceAll('%', '%%')}"`,
    'if not exist "%BRIDGE_NODE%" set "BRIDGE_NODE=node"',
    '"%BRIDGE_NODE%" "%~dp0host\\main.cjs" %*',
  ];
  return `${lines.join('\r\n')}\r\n`;
}

export function launcherScript(platform: NodeJS.Platform, node: string, main: string): string {
  return platform === 'win32' ? windowsLauncher(node) : posixLauncher(node, main);
}
