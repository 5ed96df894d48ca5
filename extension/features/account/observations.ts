import type { WorkerResult } from '../../../shared/contracts/index.ts';
import type { Observation } from '../../google/witness.ts';
import { witnesses } from '../../google/witness.ts';

type Probe = WorkerResult<'probe_reads'>['probes'][number];

/** What Google's calls came to while it listened: for each call its first fault, or else that it went well. */
export class Observations {
  readonly #byCall = new Map<string, Observation>();
  readonly counts = new Map<string, number>();

  /** Calls about another notebook are other clients'. */
  constructor(private readonly notebook: () => string | undefined) {
    witnesses.add(this.#hear);
  }

  readonly #hear = (observation: Observation): void => {
    const { call, notebook } = observation;
    if (notebook && notebook !== this.notebook()) return;
    this.counts.set(call, (this.counts.get(call) ?? 0) + 1);
    if ((this.#byCall.get(call)?.outcome ?? 'ok') === 'ok') this.#byCall.set(call, observation);
  };

  stop(): void {
    witnesses.delete(this.#hear);
  }

  skeletonOf(call: string): string | undefined {
    return this.#byCall.get(call)?.skeleton;
  }

  get probes(): Probe[] {
    return [...this.#byCall.values()].map(({ call, outcome, status, skeleton }) => ({
      name: `call ${call}`,
      call,
      outcome,
      detail: status === undefined ? undefined : `${outcome} (status ${status})`,
      skeleton,
    }));
  }
}
