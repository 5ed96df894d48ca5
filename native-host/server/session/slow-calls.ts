import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { unlessAborted } from '../../../shared/async.ts';
import { type Contract, isWrite } from '../../../shared/contracts/contract.ts';
import { BridgeError, errorBody, failure } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Activity, Fields, Progress } from '../../../shared/rpc.ts';
import type { Asker } from './outdated.ts';
import { type Earlier, IS_OUTDATED } from './outdated.ts';
import { Trail, type Work } from './trail.ts';

/** A denial or a failure must be told once, or the same call would open another window or spend quota again. */
const FAILURE_KEPT_MINUTES = 15;
const HEARTBEAT_MS = 5000;

export interface ToolCall {
  session: Asker;
  name: string;
  contract: Contract;
  input: Fields;
  run(work: Work): Promise<Fields>;
}

interface Job extends Earlier {
  key: string;
  digest: string;
  /** Absent under a request_key, which any session may use. */
  session?: Asker;
  contract: Contract;
  conversation: unknown;
  result: Promise<Fields>;
  controller: AbortController;
  waiters: Set<Activity>;
  awaitsClick?: boolean;
  endedAt?: number;
}

/** A result that lay waiting says since when. */
async function collect({ result, startedAt, endedAt }: Job, calledAt: number): Promise<Fields> {
  if (!endedAt || startedAt >= calledAt) return result;
  const kept_at = new Date(endedAt).toISOString();
  try {
    return { ...(await result), kept_at };
  } catch (error) {
    throw BridgeError.fromBody({ ...errorBody(error), kept_at });
  }
}

function digestOf({ name, input: { timeout_ms, notebook_id, ...request } }: ToolCall): string {
  return createHash('sha256')
    .update(JSON.stringify([name, request]))
    .digest('base64');
}

/** Clients cut a call off after about a minute. So work outlives its call, and the same call, made again, joins it. */
export class SlowCalls {
  readonly #jobs = new Set<Job>();
  /** The jobs that have ended. */
  readonly #kept = new LRUCache<Job, true>({
    max: LIMITS.keptResults,
    ttlAutopurge: true,
    dispose: (_, job) => this.#jobs.delete(job),
  });

  async run(call: ToolCall, waitMs: number, caller: Activity): Promise<Fields> {
    const calledAt = Date.now();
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
    const inProgress = () => failure('still_running', { doing: latest.message, tool: call.name });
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
      const result = await unlessAborted(collect(job, calledAt), patience.signal);
      for (const acknowledge of job.trail.onReturn.splice(0)) acknowledge();
      return result;
    } finally {
      clearTimeout(deadline);
      clearInterval(heartbeat);
      caller.signal.removeEventListener('abort', giveUp);
      job?.waiters.delete(waiter);
      const collected = !patience.signal.aborted;
      // Nobody should be asked to approve what its client has cancelled.
      const unwanted = caller.signal.aborted && (call.contract.effect === 'read' || job?.awaitsClick);
      if (job?.session && (collected || unwanted)) this.#drop(job);
      else if (job && collected) job.result.catch(() => job && this.#drop(job));
    }
  }

  forget(session: Asker): void {
    for (const job of this.#jobs) if (job.session === session) this.#drop(job);
  }

  forgetAnswersIn(conversation: string): void {
    for (const job of this.#jobs) {
      if (!job.waiters.size && job.contract.effect === 'ask' && job.conversation === conversation) this.#drop(job);
    }
  }

  async #joinOrStart(call: ToolCall, waiter: Activity): Promise<Job> {
    const { session, contract, input } = call;
    const digest = digestOf(call);
    const activity = { ...waiter, signal: new AbortController().signal };
    const joinable = (key: string) =>
      [...this.#jobs].find((job) => job.key === key && (!job.session || !job.waiters.size));

    // The locked notebook may be named or not, but a lent one makes it another call.
    const lent = session.lent.has(String(input.notebook_id)) ? input.notebook_id : '';
    let key = `${session.id} ${digest} ${lent}`;
    const needsLock = input.request_key || (contract.scope === 'notebook' && joinable(key));
    const lock = needsLock ? await session.checkLock(input.notebook_id?.toString(), activity) : undefined;
    if (input.request_key) key = `${lock?.account} ${lock?.notebook_id} ${input.request_key}`;
    const earlier = joinable(key);
    if (earlier && earlier.digest !== digest) {
      throw new BridgeError('REQUEST_KEY_CONFLICT', 'That request_key belongs to another question. Use a new key.');
    }
    if (earlier) {
      const wasSwitched = earlier.session && lock && lock.released_at > earlier.startedAt;
      const checks = (contract.outdatedBy ?? []).map((cause) =>
        IS_OUTDATED[cause](earlier, { session, lock, activity }),
      );
      if (wasSwitched || (await Promise.all(checks)).includes(true)) this.#retire(earlier);
    }
    const job = joinable(key) ?? this.#start(call, key, digest);
    job.waiters.add(waiter);
    return job;
  }

  #start({ session, contract, input, run }: ToolCall, key: string, digest: string): Job {
    if (isWrite(contract)) for (const job of this.#jobs) if (job.session === session) job.isOvertaken = true;
    const controller = new AbortController();
    const waiters = new Set<Activity>();
    const progress = (progress: Progress) => {
      job.awaitsClick = progress.awaits === 'approval';
      for (const waiter of waiters) waiter.progress(progress);
    };
    const trail = new Trail();
    const job: Job = {
      key,
      digest,
      session: input.request_key ? undefined : session,
      contract,
      conversation: input.session_id,
      startedAt: Date.now(),
      trail,
      result: Promise.resolve().then(() => run({ signal: controller.signal, progress, trail })),
      controller,
      waiters,
    };
    this.#jobs.add(job);
    job.result.then(
      () => this.#keep(job, contract.keptMinutes),
      () => this.#keep(job, contract.effect === 'read' ? undefined : FAILURE_KEPT_MINUTES),
    );
    return job;
  }

  #keep(job: Job, minutes: number | undefined): void {
    if (!minutes) this.#jobs.delete(job);
    if (!minutes || !this.#jobs.has(job)) return;
    job.endedAt = Date.now();
    this.#kept.set(job, true, { ttl: minutes * 60_000 });
  }

  /** Nobody else may join it. A write, or work that someone waits for, runs to its end. */
  #retire(job: Job): void {
    if (job.endedAt || !(job.waiters.size || isWrite(job.contract))) this.#drop(job);
    else this.#jobs.delete(job);
  }

  #drop(job: Job): void {
    this.#jobs.delete(job);
    this.#kept.delete(job);
    job.controller.abort();
  }
}
