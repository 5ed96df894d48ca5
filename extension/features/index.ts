import type { KindName } from '../../shared/contracts/index.ts';
import type { Kind } from '../journal/kind.ts';
import type { Wiring } from '../pipeline/feature.ts';
import { account } from './account/index.ts';
import { chat } from './chat/index.ts';
import { exporting } from './export/index.ts';
import { notebooks } from './notebooks/index.ts';
import { notes } from './notes/index.ts';
import { research } from './research/index.ts';
import { sources } from './sources/index.ts';
import { studio } from './studio/index.ts';
import { sync } from './sync/index.ts';

const kinds = [...chat.kinds, ...notebooks.kinds, ...notes.kinds, ...research.kinds, ...sources.kinds, ...studio.kinds];

/** The compiler refuses this while a contract names an operation or a kind of write that no feature gives. */
export const WIRING: Wiring = {
  handlers: {
    ...account.handlers,
    ...chat.handlers,
    ...exporting.handlers,
    ...notebooks.handlers,
    ...notes.handlers,
    ...research.handlers,
    ...sources.handlers,
    ...studio.handlers,
    ...sync.handlers,
  },
  kinds: kinds satisfies KindName extends (typeof kinds)[number]['name'] ? Kind[] : never,
  undos: [...notebooks.undos, ...notes.undos, ...sources.undos, ...studio.undos],
  ids: { ...notes.ids, ...research.ids, ...sources.ids, ...studio.ids },
};
