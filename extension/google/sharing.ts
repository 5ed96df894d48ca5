import { type Call, CTX } from './batchexecute.ts';
import { at, listAt } from './slots.ts';

export type Sharing = 'private' | 'shared' | 'public';

export function getSharing(notebook: string): Call<Sharing> {
  return {
    id: 'JFMDGd',
    writes: false,
    notebook,
    params: [notebook, CTX],
    decode(result) {
      if (at(result, 1, 0)) return 'public';
      return listAt('the people of a notebook', result, 0).length > 1 ? 'shared' : 'private';
    },
  };
}
