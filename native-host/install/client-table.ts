import { readdirSync } from 'node:fs';
import { pathsOf, type System } from './system.ts';

export interface McpClient {
  id: string;
  name: string;
  path: string;
  /** The key under which it lists its servers. */
  section: string;
  isInstalled: boolean;
  /** Fields that its entries need beside `command` and `args`. */
  fields?: Record<string, string>;
  /** It starts servers outside any project, so files can come only from a --root. */
  needsRoot?: boolean;
}

/** The Microsoft Store's build keeps its settings inside its package. */
function claudeDesktopFolder(system: System): string {
  const { join, settings, appData } = pathsOf(system);
  const packages = join(appData, 'Packages');
  const fromStore =
    system.platform === 'win32' &&
    system.exists(packages) &&
    readdirSync(packages).find((name) => name.startsWith('Claude_'));
  return fromStore ? join(packages, fromStore, 'LocalCache/Roaming/Claude') : join(settings, 'Claude');
}

export function knownClients(system: System): McpClient[] {
  const { home, env, exists } = system;
  const { join, settings } = pathsOf(system);
  const inFolder = (folder: string, file: string) => ({ path: join(folder, file), isInstalled: exists(folder) });
  const claudeCode = join(env.CLAUDE_CONFIG_DIR || home, '.claude.json');
  return [
    {
      id: 'claude-code',
      name: 'Claude Code',
      section: 'mcpServers',
      path: claudeCode,
      isInstalled: exists(claudeCode),
    },
    {
      id: 'claude-desktop',
      name: 'Claude Desktop',
      section: 'mcpServers',
      needsRoot: true,
      ...inFolder(claudeDesktopFolder(system), 'claude_desktop_config.json'),
    },
    { id: 'cursor', name: 'Cursor', section: 'mcpServers', ...inFolder(join(home, '.cursor'), 'mcp.json') },
    {
      id: 'vscode',
      name: 'VS Code',
      section: 'servers',
      fields: { type: 'stdio' },
      ...inFolder(join(settings, 'Code/User'), 'mcp.json'),
    },
    {
      id: 'codex',
      name: 'Codex',
      section: 'mcp_servers',
      ...inFolder(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
    },
  ];
}
