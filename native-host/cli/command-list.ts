/// <reference types="vite/types/importMeta.d.ts" />
import { basename } from 'node:path';
import type { CommandSpec } from './command.ts';

const FILES = import.meta.glob<CommandSpec>(['./commands/*.ts', '!**/*.test.ts'], { import: 'default' });
/** A run loads only the command that it names. */
export const LOADERS = new Map(Object.entries(FILES).map(([path, load]) => [basename(path, '.ts'), load]));

export async function allCommands(): Promise<Record<string, CommandSpec>> {
  const commands: Record<string, CommandSpec> = {};
  for (const [name, load] of LOADERS) commands[name] = await load();
  return commands;
}
