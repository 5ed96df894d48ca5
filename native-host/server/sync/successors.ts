import { shortDigest } from '../../../shared/sync-title.ts';
import { baseName, type Version } from './contents.ts';
import { overlaps, type Wanted } from './plan.ts';
import type { Synced } from './synced.ts';

export interface Successors {
  /** They hold the same paths. */
  inPlace: Wanted[];
  /** They hold a file that has moved out of the old source. */
  elsewhere: Wanted[];
  /** They hold a new file of the same name as one that is gone, which may have been moved and edited. */
  perhaps: Wanted[];
  /** It holds a file that the folder lacks under that path. */
  losesFiles: boolean;
}

/** Gives the way to find what must be ready before an old source may leave. `mirrored` is what the notebook held at the start. */
export function successorsAmong(wanted: Wanted[], mirrored: Version[]) {
  const known = new Set(mirrored.map(({ key }) => key));
  const keys = new Set<string>();
  const [byDigest, newByName] = [new Map<string, Wanted>(), new Map<string, Wanted>()];
  for (const each of wanted) {
    for (const { key, digest } of each.files) {
      keys.add(key);
      // A file that was only renamed lives on in any one copy of its content.
      if (!byDigest.has(shortDigest(digest))) byDigest.set(shortDigest(digest), each);
      if (!known.has(key)) newByName.set(baseName(key), each);
    }
  }
  return (old: Synced, holds: Version[]): Successors => {
    const absent = holds.filter(({ key }) => !keys.has(key));
    const moved = absent.flatMap(({ digest }) => byDigest.get(digest) ?? []);
    const namesakes = absent.flatMap(
      ({ key, digest }) => (!byDigest.has(digest) && newByName.get(baseName(key))) || [],
    );
    return {
      inPlace: wanted.filter((each) => overlaps(each, old)),
      elsewhere: [...new Set(moved)],
      perhaps: [...new Set(namesakes)],
      losesFiles: absent.length > 0,
    };
  };
}
