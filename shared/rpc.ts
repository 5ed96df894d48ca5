import * as z from 'zod';
import { BridgeError, ErrorBody, errorBody } from './errors.ts';
import { LIMITS } from './limits.ts';

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

/** What a call can be waiting for a person to do. */
const WAITS = {
  approval: {
    agent: 'Waiting for the user to approve in the browser',
    person: 'Waiting for you to approve in the browser',
  },
  sign_in: { agent: 'Waiting for the user to sign in', person: 'Waiting for you to sign in' },
};
type Wait = keyof typeof WAITS;

export const Progress = z.object({
  message: z.string(),
  awaits: z
    .enum(Object.keys(WAITS) as Wait[])
    .optional()
    .catch(undefined),
  /** As far as Google has written it. It need not extend the one before. */
  answer: z.string().optional(),
  done: z.number().optional(),
  total: z.number().optional(),
});
export type Progress = z.infer<typeof Progress>;

export function waitingFor(awaits: Wait): Progress {
  return { message: WAITS[awaits].agent, awaits };
}

export function personProgress(progress: Progress): Progress {
  return progress.awaits ? { ...progress, message: WAITS[progress.awaits].person } : progress;
}

export function progressText({ message, done = 0, total }: Progress): string {
  return total ? `${message} (${done}/${total})` : message;
}

const id = z.int();
export const RpcMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('request'), id, method: z.string().max(64), params: Fields }),
  z.object({ type: z.literal('cancel'), id }),
  z.object({ type: z.literal('progress'), id, progress: Progress }),
  z.object({ type: z.literal('result'), id, value: Fields }),
  z.object({ type: z.literal('error'), id, error: ErrorBody }),
]);
export type RpcMessage = z.infer<typeof RpcMessage>;

export interface Activity {
  signal: AbortSignal;
  progress(progress: Progress): void;
}

export type RequestHandler = (method: string, params: Fields, activity: Activity) => Promise<Fields>;

/** The other side went away with a request open, so nobody knows how far it got. */
export class LinkLost extends BridgeError {
  constructor() {
    super(
      'BROWSER_UNAVAILABLE',
      'The link between server and browser broke during the call. Make sure that the browser is running, then call again.',
    );
  }
}

interface Waiter {
  resolve(value: Fields): void;
  reject(error: unknown): void;
  progress?(progress: Progress): void;
}

/** One end of a link. Either end can make requests, report progress on them and cancel them. */
export class Peer {
  #nextId = 1;
  #closed = false;
  readonly #waiting = new Map<number, Waiter>();
  readonly #serving = new Map<number, AbortController>();

  constructor(
    private readonly send: (message: RpcMessage) => void,
    private readonly handle: RequestHandler,
  ) {}

  async request(method: string, params: Fields, { signal, progress }: Partial<Activity> = {}): Promise<Fields> {
    if (this.#closed) throw new LinkLost();
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = () => {
      this.#waiting.get(id)?.reject(signal?.reason);
      this.#post({ type: 'cancel', id });
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Fields>((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject, progress });
        this.send({ type: 'request', id, method, params });
      });
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  receive(message: RpcMessage): void {
    if (message.type === 'request') void this.#serve(message.id, message.method, message.params);
    else if (message.type === 'cancel') this.#serving.get(message.id)?.abort();
    else if (message.type === 'progress') this.#waiting.get(message.id)?.progress?.(message.progress);
    else if (message.type === 'result') this.#waiting.get(message.id)?.resolve(message.value);
    else this.#waiting.get(message.id)?.reject(BridgeError.fromBody(message.error));
  }

  close(): void {
    this.#closed = true;
    for (const waiter of this.#waiting.values()) waiter.reject(new LinkLost());
    for (const controller of this.#serving.values()) controller.abort();
  }

  async #serve(id: number, method: string, params: Fields): Promise<void> {
    const controller = new AbortController();
    try {
      if (this.#serving.size >= LIMITS.runningCalls) {
        throw new BridgeError(
          'RESOURCE_EXHAUSTED',
          `${LIMITS.runningCalls} calls are running already. Wait for some to end.`,
        );
      }
      this.#serving.set(id, controller);
      const progress = (progress: Progress) => this.#post({ type: 'progress', id, progress });
      this.#post({
        type: 'result',
        id,
        value: await this.handle(method, params, { signal: controller.signal, progress }),
      });
    } catch (error) {
      this.#post({ type: 'error', id, error: errorBody(error) });
    } finally {
      this.#serving.delete(id);
    }
  }

  #post(message: RpcMessage): void {
    if (!this.#closed) this.send(message);
  }
}
