import { homedir } from 'node:os';
import { join } from 'node:path';
import { PRODUCT } from '../../shared/product.ts';

/** From the home folder alone, because MCP clients strip XDG_* and TMPDIR from a server's environment. */
export function configPath(...parts: string[]): string {
  return join(homedir(), '.config', PRODUCT, ...parts);
}
