import { randomBytes } from 'node:crypto';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { LIMITS } from '../../shared/limits.ts';
import type { Version } from '../../shared/messages.ts';
import { BUILD, PRODUCT, PROTOCOL } from '../../shared/product.ts';
import { RpcMessage } from '../../shared/rpc.ts';
import { announce, relayFolder, secureRelayFolder } from '../ipc/announcements.ts';
import { encodeFrame, FrameDecoder, readFrames } from '../ipc/frames.ts';
import {
  HANDSHAKE_BYTES,
  HANDSHAKE_TIMEOUT_MS,
  Hello,
  isSameSecret,
  Proof,
  prove,
  randomSecret,
  type Welcome,
} from '../ipc/handshake.ts';

/** macOS allows 104 bytes, Linux 108. */
const LONGEST_SOCKET_PATH = 100;

function socketPath(): string {
  const name = randomBytes(6).toString('hex');
  if (process.platform === 'win32') return `\\\\.\\pipe\\${PRODUCT}-${name}`;
  const inConfig = join(relayFolder(), `${name}.sock`);
  // Servers learn the path from the announcement, so a long home folder can be avoided.
  const folder = Buffer.byteLength(inConfig) > LONGEST_SOCKET_PATH ? mkdtempSync(`/tmp/${PRODUCT}-`) : undefined;
  process.on('exit', () => rmSync(folder ?? inConfig, { recursive: true, force: true }));
  return folder ? join(folder, 'relay.sock') : inConfig;
}

/** Gives the receiver of a proven server's messages. */
type Admit = (socket: Socket) => (message: RpcMessage) => void;

function greet(socket: Socket, secret: string, extension: Version, admit: Admit): void {
  const decoder = new FrameDecoder(HANDSHAKE_BYTES);
  const nonce = randomSecret();
  const checkProof = (message: unknown) => {
    if (!isSameSecret(Proof.parse(message).proof, prove(secret, 'server', nonce))) throw new Error('wrong proof');
    socket.setTimeout(0);
    decoder.maxBytes = LIMITS.frameBytes;
    const forward = admit(socket);
    receive = (message) => forward(RpcMessage.parse(message));
  };
  let receive = (message: unknown) => {
    const proof = prove(secret, 'relay', Hello.parse(message).nonce);
    const welcome: Welcome = { type: 'welcome', relay: { protocol: PROTOCOL, build: BUILD }, extension, nonce, proof };
    socket.write(encodeFrame(JSON.stringify(welcome)));
    receive = checkProof;
  };
  // A server that breaks the rules loses its own connection and no more.
  const drop = () => socket.destroy();
  socket.on('error', drop).setTimeout(HANDSHAKE_TIMEOUT_MS, drop);
  readFrames(socket, decoder, (message) => receive(message), drop);
}

export function listenForServers(profile: string, extension: Version, admit: Admit): void {
  secureRelayFolder();
  const [socket, secret] = [socketPath(), randomSecret()];
  createServer((connection) => greet(connection, secret, extension, admit)).listen(socket, () => {
    if (process.platform !== 'win32') chmodSync(socket, 0o600);
    announce({ profile, browserPid: process.ppid, relayPid: process.pid, socket, secret });
  });
}
