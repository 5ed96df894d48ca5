import { PRODUCT } from './product.ts';

/** Setup leaves it in the extension's folder, since the extension cannot ask a host that does not start. */
export const COMMAND_FILE = 'command.json';

let program = PRODUCT;

/** Each process says at its start what runs this product, since a clone puts nothing on the PATH. */
export function setOwnCommand(line: string): void {
  program = line;
}

/** A line that runs as it is typed. */
export function ownCommand(args: string): string {
  return `${program} ${args}`;
}
