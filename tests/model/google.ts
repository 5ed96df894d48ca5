import type { Call, WriteCall } from '../../extension/google/batchexecute.ts';
import { Refusal } from '../../extension/google/failures.ts';
import type { Sender } from '../../extension/google/sender.ts';
import { BridgeError } from '../../shared/errors.ts';
import { answerRead, effectsOf, replyTo } from './calls.ts';
import { clock } from './clock.ts';
import { type Fault, pick } from './history.ts';
import type { Judge } from './judge.ts';
import type { Effect, Entry, Notebook, Sent, Shape } from './notebook.ts';

const RECONNECT_MS = 30;

/** How the link behaves during one call. */
export interface Link {
  faults: Fault[];
  goodReads: number;
  wanted?: Shape;
  beforeRequest(): void;
  afterRequest(): void;
}

const lost = () => new BridgeError('UPSTREAM_UNAVAILABLE', 'The connection died.');

/** The notebook, behind a link that fails as it is told to. */
export class Google {
  /** Requests that have yet to land. */
  readonly late: Sent[] = [];

  constructor(
    private readonly notebook: Notebook,
    private readonly judge: Judge,
  ) {}

  async read<Result>(call: Call<Result>, link: Link): Promise<Result> {
    if (link.goodReads-- <= 0) throw lost();
    return answerRead(this.notebook, call) as Result;
  }

  sender(link: Link): Sender {
    const sender: Pick<Sender, keyof Sender> = {
      mayHaveLanded: false,
      trace: { resent: 'no', reconnectMs: 0 },
      send: async <Result>(call: WriteCall<Result>) =>
        replyTo(call, this.#request(effectsOf(call), sender, link)) as Result,
      upload: async ({ sourceId }) => {
        if (!this.notebook.find(sourceId)) throw new Refusal('INVALID_ARGUMENT', 'No such row.', true, 400);
        this.#request([{ does: 'write', id: sourceId, content: link.wanted?.content ?? '' }], sender, link);
      },
    };
    return sender as Sender;
  }

  landLate(which: number): void {
    const sent = pick(this.late, which);
    if (!sent) return;
    this.late.splice(this.late.indexOf(sent), 1);
    this.#land(sent);
  }

  #request(effects: Effect[], sender: Pick<Sender, 'mayHaveLanded' | 'trace'>, link: Link): Entry | undefined {
    link.beforeRequest();
    const fault = link.faults.shift() ?? 'none';
    if (fault === 'refused') throw new Refusal('UPSTREAM_UNAVAILABLE', 'Refused.', true, 503);
    sender.mayHaveLanded = true;
    const isThrottled = fault.startsWith('429');
    const isReplyLost = isThrottled || fault === 'late' || fault.endsWith('lost');
    let result: Entry | undefined;
    for (const effect of effects) {
      const sent = { effect, sentAt: clock.now(), wanted: link.wanted, isReplyLost, isGivenUp: isThrottled };
      this.judge.sent(sent, this.late);
      if (fault.startsWith('sent twice')) {
        this.#land(sent);
        clock.pass(2 * RECONNECT_MS);
        sender.trace = { resent: 'yes', reconnectMs: RECONNECT_MS };
      }
      if (fault.endsWith('late')) this.late.push(sent);
      else if (fault !== 'request lost' && fault !== '429') result = this.#land(sent, fault === 'title only');
    }
    link.afterRequest();
    if (isThrottled) throw new Refusal('RESOURCE_EXHAUSTED', 'HTTP 429.', false, 429);
    if (isReplyLost) throw lost();
    return result;
  }

  #land(sent: Sent, isTitleOnly = false): Entry | undefined {
    const { effect } = sent;
    if (effect.does === 'delete') return this.notebook.delete(effect.id);
    if (effect.does === 'write') return this.notebook.change(effect.id, { content: effect.content });
    const { shape } = effect;
    return this.notebook.add(isTitleOnly && shape.type === 'note' ? { ...shape, content: '' } : shape, sent);
  }
}
