import { connect } from 'node:net';
import { invalid, versionMismatch } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { BUILD, PROTOCOL } from '../../shared/product.ts';
import { LinkLost, Peer, type RequestHandler, RpcMessage } from '../../shared/rpc.ts';
import type { Announcement } from './announcements.ts';
import { encodeFrame, FrameDecoder, readFrames } from './frames.ts';
import { HANDSHAKE_TIMEOUT_MS, isSameSecret, prove, randomSecret, Welcome } from './handshake.ts';

/** A server's open connection to one browser profile. */
export interface Link {
  profile: string;
  peer: Peer;
  versions: Pick<Welcome, 'relay' | 'extension'>;
  close(): void;
}

export function requireSameProtocol({ versions: { relay, extension } }: Link): void {
  if (relay.protocol === PROTOCOL && extension.protocol === PROTOCOL) return;
  throw versionMismatch(
    `The server (${BUILD}), the relay (${relay.build}) and the extension (${extension.build}) do not fit together.`,
  );
}

export function openLink(
  { socket: path, secret, profile }: Announcement,
  serve: RequestHandler,
  onClose: () => void,
): Promise<Link> {
  return new Promise((resolve, reject) => {
    const socket = connect(path).setTimeout(HANDSHAKE_TIMEOUT_MS, () => socket.destroy());
    const send = (message: object) => {
      const frame = encodeFrame(JSON.stringify(message));
      if (frame.length > LIMITS.frameBytes)
        throw invalid(`The call passes the limit of ${LIMITS.frameBytes / 2 ** 20} MiB. Send less at a time.`);
      socket.write(frame);
    };
    const peer = new Peer(send, serve);
    const nonce = randomSecret();
    let receive = (message: unknown) => {
      const welcome = Welcome.parse(message);
      if (!isSameSecret(welcome.proof, prove(secret, 'relay', nonce))) throw new LinkLost();
      send({ type: 'proof', proof: prove(secret, 'server', welcome.nonce) });
      socket.setTimeout(0);
      receive = (message) => peer.receive(RpcMessage.parse(message));
      resolve({ profile, peer, versions: welcome, close: () => socket.end() });
    };
    readFrames(
      socket,
      new FrameDecoder(LIMITS.replyBytes),
      (message) => receive(message),
      () => socket.destroy(),
    );
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      onClose();
      peer.close();
      reject(new LinkLost());
    });
    send({ type: 'hello', protocol: PROTOCOL, build: BUILD, nonce });
  });
}
