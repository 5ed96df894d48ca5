import { connect } from 'node:net';
import { encodeFrame, FrameDecoder, readFrames } from '../../native-host/ipc/frames.ts';
import { prove } from '../../native-host/ipc/handshake.ts';
import type { TestBrowser } from './browser.ts';
import { until } from './wait.ts';

/** Speaks on a test relay's socket directly, as a faulty server would. */
export async function rawServer(browser: TestBrowser, secret = browser.relay()?.secret ?? '') {
  const socket = connect(browser.relay()?.socket ?? '').on('error', () => {});
  const received: any[] = [];
  readFrames(
    socket,
    new FrameDecoder(2 ** 26),
    (message) => received.push(message),
    () => {},
  );
  const send = (message: unknown) => socket.write(encodeFrame(JSON.stringify(message)));
  const next = () => until('a message', () => received.shift());
  send({ type: 'hello', protocol: 1, build: 'raw', nonce: 'n' });
  send({ type: 'proof', proof: prove(secret, 'server', (await next()).nonce) });
  const request = (method: string, params: unknown) => {
    send({ type: 'request', id: 1, method, params });
    return next();
  };
  return { socket, send, request, closed: () => until('the socket to close', () => socket.destroyed) };
}
