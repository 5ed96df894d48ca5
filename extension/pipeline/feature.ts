import type { WorkerOperation } from '../../shared/contracts/index.ts';
import type { Kind } from '../journal/kind.ts';
import type { Handler } from './context.ts';
import type { IdList } from './ownership.ts';
import type { Undo } from './undo.ts';
/** What a feature's folder gives the pipeline. */
export interface Feature {
  handlers: { [Name in WorkerOperation]?: Handler<Name> };
  /** How its writes are recognised when no call is there to say. */
  kinds?: Kind[];
  /** How a person can take them back. */
  undos?: Undo[];
  /** By the name of the argument that holds them, so that no operation can forget the check of its ids. */
  ids?: Record<string, IdList>;
}

/** All features together. */
export interface Wiring extends Required<Feature> {
  handlers: { [Name in WorkerOperation]: Handler<Name> };
}
