import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { BridgeError } from '../../shared/errors.ts';
import { expandHome, realFolder } from '../files/project.ts';
import { permittedPath, type Roots } from '../files/roots.ts';
import { isUpload } from '../files/source-file.ts';
import { walk } from '../server/sync/walk.ts';

const DRIVE_HOSTS = ['docs.google.com', 'drive.google.com'];

/** One call of `add_source`. */
export interface Addition {
  type: 'text' | 'url' | 'file' | 'drive';
  content: string;
  name: string;
}

interface Plan {
  additions: Addition[];
  skipped: { item: string; reason: string }[];
}

/** By the rules of a sync, so that what is ignored or secret stays out. */
function inFolder(given: string, folder: string, roots: Roots): Plan {
  const tree = walk(folder, roots);
  const plan: Plan = { additions: [], skipped: [] };
  const skip = (path: string, reason: string) => plan.skipped.push({ item: join(given, path), reason });
  for (const [path, reason] of [...tree.skipped, ...tree.unreadable]) skip(path, reason);
  for (const [path, content] of [...tree.files].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))) {
    if (isUpload(content)) plan.additions.push({ type: 'file', content, name: join(given, path) });
    else skip(path, 'is not a document, picture or recording. Name it, or use "sync"');
  }
  return plan;
}

async function planOne(thing: string, roots: Roots): Promise<Plan> {
  const only = (type: Addition['type'], content: string) => ({
    additions: [{ type, content, name: thing }],
    skipped: [],
  });
  if (thing === '-') return only('text', await text(process.stdin));
  if (/^https?:\/\//i.test(thing))
    return only(DRIVE_HOSTS.includes(URL.parse(thing)?.hostname ?? '') ? 'drive' : 'url', thing);
  const typed = resolve(expandHome(thing));
  if (!thing || !existsSync(typed))
    throw new BridgeError(
      'NOT_FOUND',
      `There is no file or folder "${thing}", so nothing was added. A link starts with https://.`,
    );
  const path = permittedPath(typed, roots);
  return realFolder(path) ? inFolder(thing, path, roots) : only('file', path);
}

/** Tells files, folders, links and stdin apart. Every path is checked before anything is sent. */
export async function planAdditions(things: string[], roots: Roots): Promise<Plan> {
  const plans: Plan[] = [];
  for (const thing of new Set(things)) plans.push(await planOne(thing, roots));
  const byContent = new Map(plans.flatMap(({ additions }) => additions).map((each) => [each.content, each]));
  return { additions: [...byContent.values()], skipped: plans.flatMap(({ skipped }) => skipped) };
}
