import { poll } from '../../shared/async.ts';
import { failure } from '../../shared/errors.ts';
import type { Activity, RequestHandler } from '../../shared/rpc.ts';
import { type Announcement, isRunning, readAnnouncements } from './announcements.ts';
import { type Link, openLink } from './link.ts';

/** An alarm wakes a dead worker within this time. */
const REVIVAL_MS = 35_000;
/** A browser that had answered gets this long to restart. */
const RESTART_MS = 3000;

/** A server's links to every browser profile that runs the extension, opened on demand. */
export class Browsers {
  readonly #bySocket = new Map<string, Promise<Link>>();
  readonly #byProfile = new Map<string, Link>();
  readonly #silentSince = new Map<string, number>();
  #hadLink = false;

  constructor(private readonly serve: RequestHandler) {}

  /** Whatever answers now, in the profiles' fixed order. */
  async reachable(): Promise<Link[]> {
    return (await this.#scan()).links;
  }

  /** The link to one profile, or to all. Waits for a link that is mending itself. */
  async links(
    profile: string | undefined,
    { signal, progress }: Activity,
    patienceMs = REVIVAL_MS,
  ): Promise<[Link, ...Link[]]> {
    const open = profile && this.#byProfile.get(profile);
    if (open) return [open];
    const startedAt = Date.now();
    const attempt = async (): Promise<Link[] | undefined> => {
      const { links, mending } = await this.#scan(profile);
      const waited = Date.now() - startedAt;
      if (links.length) return mending && waited < RESTART_MS ? undefined : links;
      if (!mending && !(this.#hadLink && waited < RESTART_MS)) return [];
      if (waited > 1000) progress({ message: 'Waiting for the browser extension to reconnect' });
      return undefined;
    };
    const [first, ...rest] =
      (await poll(attempt, { forMs: patienceMs, firstPauseMs: 25, maxPauseMs: 250, signal })) ?? [];
    if (!first) throw failure(profile ? 'profile_silent' : 'no_browser');
    return [first, ...rest];
  }

  close(): void {
    for (const link of this.#byProfile.values()) link.close();
  }

  async #scan(profile?: string): Promise<{ links: Link[]; mending: boolean }> {
    const announced = readAnnouncements().filter((announcement) => !profile || announcement.profile === profile);
    for (const socket of this.#silentSince.keys()) {
      if (!profile && !announced.some((announcement) => announcement.socket === socket))
        this.#silentSince.delete(socket);
    }
    const links = await Promise.all(announced.map((announcement) => this.#open(announcement).catch(() => undefined)));
    const mending = announced.filter((announcement, index) => !links[index] && this.#mayComeBack(announcement));
    return { links: links.filter((link) => link !== undefined), mending: mending.length > 0 };
  }

  #mayComeBack({ socket, browserPid }: Announcement): boolean {
    if (!isRunning(browserPid)) return false;
    const since = this.#silentSince.get(socket) ?? Date.now();
    this.#silentSince.set(socket, since);
    return Date.now() - since < REVIVAL_MS;
  }

  #open(announcement: Announcement): Promise<Link> {
    const { socket, profile } = announcement;
    const known = this.#bySocket.get(socket);
    if (known) return known;
    let opened: Link | undefined;
    const opening = openLink(announcement, this.serve, () => {
      this.#bySocket.delete(socket);
      if (this.#byProfile.get(profile) === opened) this.#byProfile.delete(profile);
    }).then((link) => {
      opened = link;
      this.#hadLink = true;
      this.#byProfile.set(profile, link);
      return link;
    });
    this.#bySocket.set(socket, opening);
    return opening;
  }
}
