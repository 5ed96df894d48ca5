import { fc } from '../support/property.ts';
import { DEAD_URL, DEFAULT_AUDIO } from './calls.ts';
import { MINUTE } from './clock.ts';
import type { Shape } from './notebook.ts';

const link = (url: string): Shape => ({ type: 'url', title: url, content: url });

/** A history keeps to one family, so that its writes and the person's collide. */
const FAMILIES: Shape[][] = [
  ['one', 'two'].map((content) => ({ type: 'note', title: 'Plan', content })),
  [{ type: 'note', title: 'Plan', content: 'one' }],
  ['one', 'two'].map((content) => ({ type: 'text', title: 'Plan', content })),
  ['one', 'two'].map((content) => ({ type: 'file', title: 'plan.pdf', content })),
  [link('https://example.test/page'), link(DEAD_URL)],
  [DEFAULT_AUDIO],
];

const act = <const Name extends string>(...names: Name[]) => fc.constantFrom(...names);
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, value);
/** Counts back from the newest, and wraps round. */
const which = fc.nat(3);

const fault = fc.oneof(
  act('none'),
  act('request lost', 'reply lost', 'late', 'refused', '429', '429, lands late', 'title only'),
  act('reply lost', 'late', 'sent twice', 'sent twice, reply lost'),
);
const byPerson = fc.record({
  act: act('make empty', 'make with other text', 'make the same', 'edit', 'remove'),
  which,
});
const byGoogle = fc.record({ act: act('land', 'finish audio'), which });
const outside = fc.oneof(byPerson, byGoogle);

const trouble = fc.record({
  /** One for each request, in order. */
  faults: fc.array(fault, { maxLength: 3 }),
  /** Happens between the first request and the read after it. */
  meanwhile: sometimes(outside),
  readsFailFrom: sometimes(fc.nat(3)),
  /** The worker dies at this save or request. */
  diesAt: sometimes(fc.nat(6)),
  isResultLost: sometimes(fc.constant(true)),
});

const byAgent = fc.record({
  act: fc.oneof(act('create'), act('update', 'append', 'delete'), act('retry', 'retry under a fresh key')),
  which,
  trouble,
});

const step = fc.oneof(
  { weight: 9, arbitrary: byAgent },
  { weight: 4, arbitrary: outside },
  { weight: 2, arbitrary: fc.record({ act: act('release', 'list_mutations', 'restart') }) },
  fc.record({ act: act('wait'), ms: fc.constantFrom(...[0.5, 2, 9, 11, 16, 24 * 60].map((count) => count * MINUTE)) }),
);

export const history = fc.record({
  shapes: fc.constantFrom(...FAMILIES),
  steps: fc.array(step, { maxLength: 20, size: 'max' }),
});

type ValueOf<Of> = Of extends fc.Arbitrary<infer Value> ? Value : never;
export type Fault = ValueOf<typeof fault>;
export type Outside = ValueOf<typeof outside>;
export type Trouble = Partial<ValueOf<typeof trouble>>;
export type AgentStep = Omit<ValueOf<typeof byAgent>, 'trouble'> & { trouble: Trouble };
export type Step = AgentStep | Exclude<ValueOf<typeof step>, { trouble: unknown }>;
export type History = { shapes: Shape[]; steps: Step[] };

export function pick<T>(items: T[], back: number): T | undefined {
  return items.at(-1 - (back % items.length));
}
