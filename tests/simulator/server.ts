import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import {
  createSecureServer,
  type Http2SecureServer,
  type Http2ServerRequest,
  type Http2ServerResponse,
} from 'node:http2';
import type { AddressInfo, Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { generate } from 'selfsigned';
import type { BoundSession } from './bound-session.ts';
import { Exchange } from './exchange.ts';
import { MEDIA_HOSTS, serveMedia } from './media.ts';
import { signInPage } from './pages.ts';
import { serveSite } from './site.ts';
import { type Account, clock, State } from './state.ts';
import { serveUpload } from './upload.ts';

export const HOSTS = [
  'google.com',
  'notebook.google',
  'notebook.google.com',
  'notebooklm.google.com',
  'accounts.google.com',
  ...MEDIA_HOSTS,
];

export interface Visit {
  state: State;
  url: URL;
  request: Http2ServerRequest;
  identity(): { account?: Account; index: number };
  refuse(status: number, body?: string): Promise<void>;
  exchange(call: string, params: unknown, effect: ConstructorParameters<typeof Exchange>[3]): Promise<void>;
}

export type Fault = (exchange: Exchange) => unknown;

interface Rule {
  call: string;
  fault: Fault;
  times: number;
  when(exchange: Exchange): boolean;
}

function cookieHeader(value: string): string {
  return `SID=${value}; Domain=google.com; Path=/; Secure; HttpOnly; Max-Age=86400`;
}

/** Google, as far as the protocol notes and the recordings describe it: HTTPS with HTTP/2, on loopback. */
export class Simulator extends State {
  /** Every request that passed the sign-in checks, in order. */
  log: { call: string; params: any; account?: string; headers: Http2ServerRequest['headers']; at: number }[] = [];
  /** Added to each request, as the way to Google and back would be. */
  latencyMs = 0;
  boundSession?: BoundSession;
  port = 0;
  /** For Chromium's --ignore-certificate-errors-spki-list. */
  keyDigest = '';
  #rules: Rule[] = [];
  #server?: Http2SecureServer;
  readonly #sockets = new Map<number | undefined, Socket>();

  async start(): Promise<this> {
    const altNames = HOSTS.map((value) => ({ type: 2 as const, value }));
    const pems = await generate([{ name: 'commonName', value: 'simulator' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      extensions: [{ name: 'subjectAltName', altNames }],
    });
    const spki = new X509Certificate(pems.cert).publicKey.export({ type: 'spki', format: 'der' });
    this.keyDigest = createHash('sha256').update(spki).digest('base64');
    const options = {
      key: pems.private,
      cert: pems.cert,
      maxSessionMemory: 1000,
      settings: { initialWindowSize: 2 ** 24 },
    };
    this.#server = createSecureServer(options, (request, response) => {
      this.#serve(request, response).catch((error) => {
        if (request.aborted || request.stream.destroyed) return;
        console.error('The simulator failed:', error);
        response.writeHead(500).end();
      });
    });
    this.#server.on('session', (session) => session.setLocalWindowSize(2 ** 24));
    this.#server.on('connection', (socket: Socket) => {
      const port = socket.remotePort;
      this.#sockets.set(port, socket);
      socket.on('close', () => this.#sockets.delete(port));
    });
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = (this.#server.address() as AddressInfo).port;
    return this;
  }

  stop(): void {
    for (const socket of this.#sockets.values()) socket.destroy();
    this.#server?.close();
  }

  /** Hands the next request for a call to `fault`. Rules for one call take their turns in order. */
  on(call: string, fault: Fault, { times = 1, when = (_: Exchange): boolean => true } = {}): void {
    this.#rules.push({ call, fault, times, when });
  }

  /** Hears of each request for a call before it takes effect, and leaves it to the rules. */
  watch(call: string, watcher: Fault): void {
    this.#rules.unshift({ call, fault: watcher, times: 1, when: (exchange) => Boolean(void watcher(exchange)) });
  }

  clearFaults(): void {
    this.#rules = [];
  }

  requests(call: string) {
    return this.log.filter((entry) => entry.call === call);
  }

  async #serve(request: Http2ServerRequest, response: Http2ServerResponse): Promise<void> {
    const url = new URL(request.url, `https://${request.authority}`);
    response.setHeader('date', new Date(clock.now()).toUTCString());
    const cookie = /(?:^|; )SID=([^;]+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';
    const signIn = [...this.signIns.values()].find(
      (signIn) => signIn.cookie === cookie || signIn.olderCookies.includes(cookie),
    );
    if (signIn && signIn.cookie !== cookie) response.setHeader('set-cookie', cookieHeader(signIn.cookie));
    if (this.boundSession?.serve(url, request, response, signIn !== undefined)) return;
    const port = request.socket.remotePort;
    const visit: Visit = {
      state: this,
      url,
      request,
      identity: () => {
        const accounts =
          this.needsTabVisit || this.boundSession?.accepts(request) === false ? [] : (signIn?.accounts ?? []);
        const wanted = url.searchParams.get('authuser') ?? '0';
        const asked = /^\d+$/.test(wanted) ? Number(wanted) : accounts.indexOf(wanted);
        // An index that is out of range is not refused.
        const index = asked in accounts ? asked : 0;
        const email = accounts[index];
        return { account: email ? this.account(email) : undefined, index };
      },
      refuse: async (status, body = '') => void response.writeHead(status).end(body),
      exchange: async (call, params, effect) => {
        const account = visit.identity().account?.email;
        const exchange = new Exchange(call, params, account, effect, request, response, () =>
          this.#sockets.get(port)?.destroy(),
        );
        this.log.push({ call, params, account, headers: request.headers, at: performance.now() });
        if (this.latencyMs) await sleep(this.latencyMs);
        const rule = this.#rules.find((rule) => rule.call === call && rule.times > 0 && rule.when(exchange));
        if (rule && --rule.times === 0) this.#rules.splice(this.#rules.indexOf(rule), 1);
        await (rule ? rule.fault(exchange) : exchange.proceed());
      },
    };
    if (url.pathname === '/upload/_/' && url.host.startsWith('notebook')) return serveUpload(visit);
    if (MEDIA_HOSTS.includes(url.host) || url.pathname === '/ServiceLogin') return serveMedia(visit);
    if (url.host === 'notebook.google')
      return void response.writeHead(200, { 'content-type': 'text/html' }).end('<p>About');
    if (url.host === 'notebook.google.com') return serveSite(visit);
    if (url.host === 'notebooklm.google.com')
      return void response.writeHead(302, { location: 'https://notebook.google.com/' }).end();
    // Stands for the person typing their password in a browser profile.
    const typed = url.pathname === '/simulated-sign-in' && this.signIns.get(url.searchParams.get('profile') ?? '');
    if (typed)
      return void response.writeHead(302, { 'set-cookie': cookieHeader(typed.cookie), location: '/signed-in' }).end();
    const call = url.pathname === '/signed-in' && signIn ? 'signed-in' : 'accounts';
    return visit.exchange(
      call,
      url.pathname,
      (exchange) => () => exchange.http(200, signInPage(), { 'content-type': 'text/html' }),
    );
  }
}
