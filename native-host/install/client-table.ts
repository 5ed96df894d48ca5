import { pathsOf, type System } from './system.ts';

const CLAUDE_DESKTOP_CONFIG = 'claude_desktop_config.json';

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

/** The Microsoft Store's build reads a file from its package if it is there, so making one would hide the usual one. */
function claudeDesktopFolder(system: System): string {
  const { join, settings, appData } = pathsOf(system);
  const packages = join(appData, 'Packages');
  const fromStore =
    system.platform === 'win32' &&
    system.exists(packages) &&
    system.list(packages).find((name) => name.startsWith('Claude_'));
  const usual = join(settings, 'Claude');
  if (!fromStore) return usual;
  const inPackage = join(packages, fromStore, 'LocalCache/Roaming/Claude');
  const hasConfig = (folder: string) => system.exists(join(folder, CLAUDE_DESKTOP_CONFIG));
  return hasConfig(usual) && !hasConfig(inPackage) ? usual : inPackage;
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
      ...inFolder(claudeDesktopFolder(system), CLAUDE_DESKTOP_CONFIG),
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
