import { ownCommand } from '../own-command.ts';
import type { ErrorCode } from './codes.ts';

/** An error that an agent and a person are told in different words. Its fields go into the error's body. */
export interface Wording<Fields> {
  code: ErrorCode;
  agent(fields: Fields): string;
  person(fields: Fields): string;
}

export function wording<Fields extends object = Record<never, never>>(entry: Wording<Fields>): Wording<Fields> {
  return entry;
}

/** How a person runs a tool. */
export function command(tool: string): string {
  return `"${ownCommand(`call ${tool}`)}"`;
}
