import { randomUUID } from 'node:crypto';
import type { Grant } from '../../../shared/allowlist.ts';
import { once, SharedRuns, Turns } from '../../../shared/async.ts';
import { type Contract, isWrite } from '../../../shared/contracts/contract.ts';
import type { Reply, WorkerOperation } from '../../../shared/contracts/index.ts';
import {
  type LockState,
  OPERATIONS,
  type OperationName,
  parseReply,
  type WireInput,
} from '../../../shared/contracts/index.ts';
import type { ErrorCode } from '../../../shared/errors.ts';
import { BridgeError, hasCode } from '../../../shared/errors.ts';
import { type Caller, Receipt, SEEN_IN_PART } from '../../../shared/messages.ts';
import { type Activity, type Fields, LinkLost } from '../../../shared/rpc.ts';
import type { Roots } from '../../files/roots.ts';
import { type Link, requireSameProtocol } from '../../ipc/link.ts';
import type { Host } from './host.ts';
import { acrossProfiles } from './profiles.ts';
import type { Work } from './trail.ts';

export interface Client {
  name: string;
  /** The address at which an HTTP client reached this server. */
  origin?: string;
  project(): Promise<string | undefined>;
}

const TRIES_AFTER_LOST_LINK = 2;

function writeInDoubt(): BridgeError {
  return new BridgeError(
    'MUTATION_UNKNOWN',
    'The browser went away during the write, which may or may not have landed. Once it runs again, make the same call with the same idempotency_key if it has one; nothing is sent twice.',
  );
}

/** One MCP session, or one run of the CLI. It holds the lock's token, which the model never sees. */
export class Session {
  readonly id = randomUUID();
  /** Of each note, the version that this session's client last read whole or wrote. */
  readonly noteVersions = new Map<string, string>();
  /** The idempotency key of each question to the user's own chat whose fate this session has not been told. */
  readonly openQuestions = new Map<string, string>();
  #lock?: { token: string; profile: string };
  /** The notebooks that were ever lent to it. The worker decides whether one still is. */
  readonly lent = new Set<string>();
  #wasReleased = false;
  #project?: string;
  readonly #life = new AbortController();
  readonly #selections = new Turns();
  readonly #pinning = new SharedRuns<unknown>();
  /** The last link to each profile that has heard of this session. */
  readonly #told = new Map<string, Link>();

  constructor(
    readonly host: Host,
    readonly client: Client,
  ) {}

  readonly #learnProject = once(async () => {
    this.#project = await this.client.project();
  });

  get hasLock(): boolean {
    return this.#lock !== undefined;
  }

  get #caller(): Caller {
    return {
      session: this.id,
      client: this.client.name,
      project: this.#project,
      streams: this.host.settings.streams,
      account: this.host.settings.account,
      token: this.#lock?.token,
    };
  }

  async roots(): Promise<Roots> {
    const { roots, overHttp } = this.host.settings;
    const project = overHttp ? undefined : await this.client.project();
    return project ? [project, ...roots] : roots;
  }

  /** The profile that holds the lock, or else all of them. */
  links(activity: Activity, patienceMs?: number) {
    return this.host.browsers.links(this.#lock?.profile, activity, patienceMs);
  }

  send<Name extends WorkerOperation>(name: Name, input: WireInput<Name>, activity: Activity): Promise<Reply<Name>> {
    return this.forward(name, input, activity);
  }

  sendTo<Name extends WorkerOperation>(
    link: Link,
    name: Name,
    input: WireInput<Name>,
    activity: Work,
  ): Promise<Reply<Name>> {
    return this.#exchange(link, name, input, activity);
  }

  /** For an input that its contract has parsed already. */
  async forward<Name extends OperationName>(name: Name, input: Fields, activity: Work): Promise<Reply<Name>> {
    return this.#exchange((await this.links(activity))[0], name, input, activity);
  }

  async #exchange<Name extends OperationName>(first: Link, name: Name, input: Fields, activity: Work) {
    try {
      const { link, reply } = await this.#request(first, name, input, activity);
      const { receipt, ...result } = reply;
      this.#take(Receipt.parse(receipt), link, activity);
      return parseReply(name, result);
    } catch (error) {
      // The caller may not know the key, since the server or the CLI can have made it.
      if (hasCode(error, 'MUTATION_UNKNOWN') && 'idempotency_key' in input)
        error.details.idempotency_key = input.idempotency_key;
      throw error;
    }
  }

  #take({ writes, notes, sources }: Receipt, link: Link, { trail }: Work): void {
    const acknowledge = () => {
      for (const [id, version] of Object.entries(notes)) {
        if (version !== SEEN_IN_PART || !this.noteVersions.has(id)) this.noteVersions.set(id, version);
      }
      // If this is lost, a later identical call is merely taken for a retry.
      if (writes.length)
        link.peer.request('mark_returned', { caller: this.#caller, input: { writes } }).catch(() => {});
    };
    if (trail) {
      trail.onReturn.push(acknowledge);
      trail.sources.push(...sources);
    } else acknowledge();
  }

  async #request(first: Link, name: OperationName, input: unknown, activity: Activity) {
    const contract: Contract = OPERATIONS[name];
    await this.#learnProject();
    for (let link = first, tries = 0; ; tries++) {
      requireSameProtocol(link);
      this.#told.set(link.profile, link);
      try {
        return { link, reply: await link.peer.request(name, { caller: this.#caller, input }, activity) };
      } catch (error) {
        if (!(error instanceof LinkLost)) throw error;
        if (contract.effect === 'ask') {
          throw new BridgeError(
            'STREAM_SEVERED',
            'The link to the browser broke before the answer came. Ask again; that may spend quota again.',
          );
        }
        // The journal makes it safe to repeat a write. If the browser stays away, nobody can say whether it landed.
        const lost = isWrite(contract) ? writeInDoubt() : error;
        if (tries === TRIES_AFTER_LOST_LINK) throw lost;
        [link] = await this.host.browsers.links(first.profile, activity).catch(() => Promise.reject(lost));
      }
    }
  }

  /** Tries the profiles in order, and moves on only from one that lacks the account or cannot open the notebook. */
  async sendToFirstAble<Name extends WorkerOperation>(name: Name, input: WireInput<Name>, activity: Activity) {
    const attempt = async (link: Link) => ({ link, result: await this.sendTo(link, name, input, activity) });
    const passedOver: ErrorCode[] = ['AUTH_REQUIRED', 'PERMISSION_DENIED', 'NOT_FOUND', 'VERSION_MISMATCH'];
    return acrossProfiles(await this.links(activity), attempt, { passedOver });
  }

  /** One at a time, so that two profiles cannot each grant a lock. */
  select(input: WireInput<'select_notebook'>, activity: Activity) {
    return this.#selections.take(['lock'], async () => {
      const { link, result } = await this.sendToFirstAble(
        'select_notebook',
        { ...input, was_released: this.#wasReleased },
        activity,
      );
      const { token, ...selection } = result;
      this.#lock = { token, profile: link.profile };
      return selection;
    });
  }

  /** The worker of that profile has given this session a lock on a person's click. One in another profile is given up. */
  async takeLock({ profile }: Link, token: string): Promise<void> {
    const left = this.#lock && this.#lock.profile !== profile ? this.#told.get(this.#lock.profile) : undefined;
    const params = { caller: this.#caller, input: {} };
    this.#lock = { token, profile };
    await left?.peer.request('end_session', params).catch(() => {});
  }

  /** Locks the session to a scratch notebook, and gives that one's title. */
  async startTrial(input: WireInput<'start_trial'>, activity: Activity): Promise<string> {
    const { link, result } = await this.sendToFirstAble('start_trial', input, activity);
    await this.takeLock(link, result.token);
    return result.title;
  }

  /** Once a person has released the lock, the session is no longer tied to that browser profile. */
  async noticeRelease(activity: Activity): Promise<void> {
    if (!this.#lock || (await this.host.browsers.reachable()).length < 2) return;
    await this.#selections.take(['lock'], () =>
      this.send('check_lock', {}, activity).catch((error) => {
        if (!hasCode(error, 'SESSION_UNLOCKED')) return;
        this.#lock = undefined;
        this.#wasReleased = true;
      }),
    );
  }

  /** Takes the lock that --notebook asks for, the first time that it can be had. Calls made meanwhile share one approval. */
  async applyPin({ progress }: Activity, without_asking = false): Promise<void> {
    const { notebook } = this.host.settings;
    if (!notebook || this.#lock || this.#wasReleased) return;
    await this.#pinning.join(`${without_asking}`, () =>
      this.select({ notebook_id: notebook, without_asking }, { progress, signal: this.#life.signal }),
    );
  }

  async checkLock(notebook_id: string | undefined, activity: Activity, needs: Grant[] = []): Promise<LockState> {
    await this.applyPin(activity);
    return this.send('check_lock', { notebook_id, needs }, activity);
  }

  async haveSourcesChanged(revisions: string[], activity: Activity): Promise<boolean> {
    return !(await this.send('check_sources', { revisions }, activity)).unchanged;
  }

  async close(): Promise<void> {
    this.#life.abort();
    this.host.slowCalls.forget(this);
    const params = { caller: this.#caller, input: {} };
    // The worker expires a lock that is left behind.
    await Promise.allSettled(
      [...this.#told.values()].map(({ peer }) =>
        peer.request('end_session', params, { signal: AbortSignal.timeout(400) }),
      ),
    );
  }
}
