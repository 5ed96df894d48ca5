import { dirname } from 'node:path';
import { confirm } from '@clack/prompts';
import { messageOf } from '../../shared/errors.ts';
import { PRODUCT } from '../../shared/product.ts';
import { appPaths } from '../install/app.ts';
import { isOnPath, linkPath, linkState, makeLink, pathFolders } from '../install/path-link.ts';
import { answerTo } from './prompts.ts';

function link(): string {
  const [path, state] = [linkPath(), linkState()];
  if (state === 'other') return `${path} is another file, and is left as it is.`;
  if (state === 'none') makeLink();
  if (pathFolders().includes(dirname(path))) return `You can now type "${PRODUCT}" in any folder.`;
  return `The command is in ${dirname(path)}. Add that folder to the PATH in your shell's profile.`;
}

/** Puts the command on the PATH if the person wants that. Gives what to tell them. */
export async function offerPath(isWanted: boolean, mayAsk: boolean): Promise<string | undefined> {
  if (!isWanted && !mayAsk) return undefined;
  if (process.platform === 'win32') return `To type "${PRODUCT}" in any folder, add ${appPaths().folder} to your PATH.`;
  try {
    if (isWanted) return link();
    if (isOnPath() || linkState() !== 'none') return undefined;
    const message = `Put the command on the PATH, as ${linkPath()}?`;
    return (await answerTo<boolean>(confirm({ message }))) ? link() : undefined;
  } catch (error) {
    return `${linkPath()} could not be made: ${messageOf(error)}`;
  }
}
