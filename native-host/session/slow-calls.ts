import { createHash } from 'node:crypto';
import { unlessAborted } from '../../shared/async.ts';
import { BridgeError } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { type Contract, isWrite } from '../../shared/operations/contract.ts';
import type { LockState } from '../../shared/operations/session.ts';
import type { Activity, Fields, Progress } from '../../shared/rpc.ts';
import type { Session } from './session.ts';

const KEPT_MS = 15 * 60_000;
const HEARTBEAT_MS = 5000;

export interface ToolCall {
  session: Session;
  name: string;
  contract: Contract;
  input: Fields;
  run(activity: Activity): Promise<Fields>;
}

interface Job {
  key: string;
  digest: string;
  /** Absent under a request_key, which any session may use. */
  session?: Session;
  contract: Contract;
  conversation: unknown;
  startedAt: number;
  result: Promise<Fields>;
  controller: AbortController;
  waiters: Set<Activity>;
  expiry?: NodeJS.Timeout;
}

function digestOf({ name, input: { timeout_ms, notebook_id, ...request } }: ToolCall): string {
  return createHash('sha256')
    .update(JSON.stringify([name, request]))
    .digest('base64');
}

/** Clients cut a call off after about a minute. So work outlives its call, and the same call, made again, joins it. */
export class SlowCalls {
  readonly #jobs = new Set<Job>();

  async run(call: ToolCall, waitMs: number, caller: Activity): Promise<Fields> {
    let latest: Progress = { message: 'Working' };
    const patience = new AbortController();
    const giveUp = () => patience.abort(caller.signal.reason);
    const waiter: Activity = {
      signal: patience.signal,
      progress(progress) {
        latest = progress;
        caller.progress(progress);
      },
    };
    const inProgress = () =>
      new BridgeError(
        'IN_PROGRESS',
        `${latest.message}: still under way. Call ${call.name} again with the same arguments to get the result; nothing is done twice.`,
      );
    const deadline = Number.isFinite(waitMs) ? setTimeout(() => patience.abort(inProgress()), waitMs) : undefined;
    const heartbeat = setInterval(() => caller.progress(latest), HEARTBEAT_MS);
    caller.signal.addEventListener('abort', giveUp);
    let job: Job | undefined;
    try {
      const joining = this.#joinOrStart(call, waiter);
      joining.then(
        (late) => patience.signal.aborted && late.waiters.delete(waiter),
        () => {},
      );
      job = await unlessAborted(joining, patience.signal);
      return await unlessAborted(job.result, patience.signal);
    } finally {
      clearTimeout(deadline);
      clearInterval(heartbeat);
      caller.signal.removeEventListener('abort', giveUp);
      job?.waiters.delete(waiter);
      const collected = !patience.signal.aborted;
      const unwanted = caller.signal.aborted && call.contract.effect === 'read';
      if (job?.session && (collected || unwanted)) this.#drop(job);
      else if (job && collected) job.result.catch(() => job && this.#drop(job));
    }
  }

  forget(session: Session): void {
    for (const job of this.#jobs) if (job.session === session) this.#drop(job);
  }

  forgetAnswersIn(conversation: string): void {
    this.#dropUnwatched((job) => job.contract.effect === 'ask' && job.conversation === conversation);
  }

  #dropUnwatched(isOutdated: (job: Job) => boolean): void {
    for (const job of this.#jobs) if (!job.waiters.size && isOutdated(job)) this.#drop(job);
  }

  async #joinOrStart(call: ToolCall, waiter: Activity): Promise<Job> {
    const { session, contract, input } = call;
    const digest = digestOf(call);
    const checkLock = () =>
      session.checkLock(input.notebook_id?.toString(), { ...waiter, signal: new AbortController().signal });
    const isOutdated = (job: Job, lock: LockState) =>
      (job.session && lock.released_at > job.startedAt) ||
      (contract.effect === 'ask' && lock.sources_changed_at > job.startedAt);
    const joinable = (key: string) =>
      [...this.#jobs].find((job) => job.key === key && (!job.session || !job.waiters.size));

    let key = `${session.id} ${digest}`;
    const lock = input.request_key || (contract.scope === 'notebook' && joinable(key)) ? await checkLock() : undefined;
    if (input.request_key) key = `${lock?.account} ${lock?.notebook_id} ${input.request_key}`;
    let job = joinable(key);
    if (job && job.digest !== digest) {
      throw new BridgeError('REQUEST_KEY_CONFLICT', 'That request_key belongs to another question. Use a new key.');
    }
    if (job && lock && isOutdated(job, lock)) {
      if (job.waiters.size) this.#jobs.delete(job);
      else this.#drop(job);
      job = undefined;
    }
    job ??= this.#start(call, key, digest);
    job.waiters.add(waiter);
    return job;
  }

  #start({ session, contract, input, run }: ToolCall, key: string, digest: string): Job {
    // What this session read or downloaded before its write, and never collected, is out of date.
    if (isWrite(contract))
      this.#dropUnwatched(
        (job) =>
          job.session === session &&
          job.contract.scope === 'notebook' &&
          ['read', 'local'].includes(job.contract.effect),
      );
    const controller = new AbortController();
    const waiters = new Set<Activity>();
    const progress = (progress: Progress) => {
      for (const waiter of waiters) waiter.progress(progress);
    };
    const startedAt = Date.now();
    const result = run({ signal: controller.signal, progress });
    const job: Job = {
      key,
      digest,
      session: input.request_key ? undefined : session,
      contract,
      conversation: input.session_id,
      startedAt,
      result,
      controller,
      waiters,
    };
    this.#jobs.add(job);
    // Outside a notebook there is no lock by which to tell later whether the result may still be shown.
    const keepsSuccess = contract.scope === 'notebook' && !contract.isRepeatable;
    const keepsFailure = contract.scope === 'notebook' || contract.effect !== 'read';
    void result
      .then(
        () => keepsSuccess,
        () => keepsFailure,
      )
      .then((keep) => (keep ? this.#keep(job) : this.#jobs.delete(job)));
    return job;
  }

  #keep(job: Job): void {
    if (!this.#jobs.has(job)) return;
    job.expiry = setTimeout(() => this.#drop(job), KEPT_MS).unref();
    for (const oldest of this.#jobs) {
      if (this.#jobs.size <= LIMITS.keptResults) break;
      if (oldest.expiry) this.#drop(oldest);
    }
  }

  #drop(job: Job): void {
    this.#jobs.delete(job);
    clearTimeout(job.expiry);
    job.controller.abort();
  }
}
