import browser from 'webextension-polyfill';
import { allowingNothing } from '../../shared/allowlist.ts';
import { BridgeError } from '../../shared/errors.ts';
import { RELAY_CONNECTION, type ToRelay, ToWorker } from '../../shared/messages.ts';
import { BUILD, NATIVE_HOST, PROTOCOL } from '../../shared/product.ts';
import { type Activity, type Fields, Peer } from '../../shared/rpc.ts';
import { scrubbed } from './outgoing.ts';

export type CallHandler = (method: string, params: Fields, activity: Activity, server: Peer) => Promise<Fields>;

/** One native port: one relay process, and the servers behind it. */
export class RelayPort {
  allowlist = allowingNothing(
    new BridgeError('ALLOWLIST_DENIED', 'The relay has not read the allowlist yet. Call again.'),
  );
  readonly #port = browser.runtime.connectNative(NATIVE_HOST);
  readonly #peers = new Map<number, Peer>();
  #parts: string[] = [];

  constructor(
    profile: string,
    private readonly events: {
      call: CallHandler;
      ready(): void;
      serverLeft(server: Peer): void;
      closed(reason: string): void;
    },
  ) {
    this.#port.onMessage.addListener((message) => this.#receive(message));
    this.#port.onDisconnect.addListener(() => {
      events.closed(browser.runtime.lastError?.message ?? 'It has exited.');
      for (const connection of [...this.#peers.keys()]) this.#drop(connection);
    });
    this.#post({ type: 'hello', protocol: PROTOCOL, build: BUILD, profile });
  }

  get relay(): Peer {
    return this.#peer(RELAY_CONNECTION);
  }

  #peer(connection: number): Peer {
    const peer: Peer =
      this.#peers.get(connection) ??
      new Peer(
        (message) => this.#post({ type: 'rpc', connection, message: scrubbed(message) }),
        (method, params, activity) => this.events.call(method, params, activity, peer),
      );
    this.#peers.set(connection, peer);
    return peer;
  }

  #drop(connection: number): void {
    const peer = this.#peers.get(connection);
    this.#peers.delete(connection);
    peer?.close();
    if (peer) this.events.serverLeft(peer);
  }

  #post(message: ToRelay): void {
    try {
      this.#port.postMessage(message);
    } catch {
      // The port has closed, and onDisconnect is on its way.
    }
  }

  #receive(raw: unknown): void {
    const message = ToWorker.safeParse(raw).data;
    switch (message?.type) {
      case 'hello':
        this.events.ready();
        break;
      case 'allowlist':
        this.allowlist = message.state;
        break;
      case 'closed':
        this.#drop(message.connection);
        break;
      case 'part':
        this.#parts.push(message.text);
        if (message.last) this.#receive(JSON.parse(this.#parts.splice(0).join('')));
        break;
      case 'rpc':
        this.#peer(message.connection).receive(message.message);
        break;
      default:
        console.warn('The relay sent a message that this version cannot read.');
    }
  }
}
