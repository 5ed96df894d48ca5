import { MINUTE } from './clock.ts';
import type { Step, Trouble } from './history.ts';
import type { Shape } from './notebook.ts';

const create = (trouble: Trouble = {}): Step => ({ act: 'create', which: 0, trouble });
const retry: Step = { act: 'retry', which: 0, trouble: {} };
const land: Step = { act: 'land', which: 0 };
const removeNewest = { act: 'remove', which: 0 } as const;
const wait = (minutes: number): Step => ({ act: 'wait', ms: minutes * MINUTE });

interface Case {
  /** A note, unless it says otherwise. */
  type?: Shape['type'];
  steps: Step[];
  answers: string[];
  entries: number;
}

/** Histories with their exact answers. A journal that refused everything would keep every promise, and fail these. */
export const CASES: Record<string, Case> = {
  'adoption ends 15 minutes after the last answer': {
    steps: [create(), wait(14), create(), wait(16), create()],
    answers: ['ok', 'ok', 'ok'],
    entries: 2,
  },
  'a freeze ends only on release': {
    steps: [create({ faults: ['request lost'] }), wait(24 * 60), create(), { act: 'release' }, retry],
    answers: ['MUTATION_UNKNOWN', 'MUTATION_UNKNOWN', 'ok'],
    entries: 1,
  },
  'a write that a dead worker never sent is sent by its retry': {
    steps: [create({ diesAt: 1 }), retry],
    answers: ['none', 'ok'],
    entries: 1,
  },
  'a note that is deleted before it has its text is not confirmed': {
    steps: [create({ faults: ['title only'], meanwhile: removeNewest }), retry],
    answers: ['MUTATION_UNKNOWN', 'ok'],
    entries: 1,
  },
  "Chrome's second copy is named even if the first was deleted before any answer": {
    steps: [create({ faults: ['sent twice'], readsFailFrom: 1 }), removeNewest, create()],
    answers: ['MUTATION_UNKNOWN', 'ok'],
    entries: 2,
  },
  'a throttled text is not sent again while a look-alike cannot be read': {
    type: 'text',
    steps: [create({ faults: ['429, lands late'] }), land, create({ readsFailFrom: 1 }), retry],
    answers: ['RESOURCE_EXHAUSTED', 'MUTATION_UNKNOWN', 'ok'],
    entries: 1,
  },
  'a released text is sent again, and names a look-alike that cannot be read': {
    type: 'text',
    steps: [create({ faults: ['late'] }), { act: 'release' }, land, create({ readsFailFrom: 1 })],
    answers: ['MUTATION_UNKNOWN', 'ok'],
    entries: 2,
  },
};
