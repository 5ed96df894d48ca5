import type { Socket } from 'node:net';
import type { AllowlistState } from '../../shared/allowlist.ts';
import { versionMismatch } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { AllowlistEdit, OpenWrites, RELAY_CONNECTION, ToRelay, type ToWorker } from '../../shared/messages.ts';
import { BUILD, PROTOCOL } from '../../shared/product.ts';
import { Peer } from '../../shared/rpc.ts';
import { editAllowlist } from '../files/allowlist-edit.ts';
import { readAllowlist } from '../files/allowlist-file.ts';
import { readTitles } from '../files/allowlist-titles.ts';
import { encodeFrame, FrameDecoder, readFrames } from '../ipc/frames.ts';
import { keepHeapSmall } from '../warm.ts';
import { framesForChrome } from './chrome-frames.ts';
import { listenForServers } from './listener.ts';
import { swapOpenWrites } from './open-writes.ts';

function toWorker(message: ToWorker): void {
  for (const frame of framesForChrome(message)) process.stdout.write(frame);
}

/** The process that Chrome starts. It holds no policy: it carries messages, and the allowlist as it is on disk. */
export function runRelay(): void {
  const servers = new Map<number, Socket>();
  let lastConnection = RELAY_CONNECTION;
  let profile = '';
  let sentAllowlist: AllowlistState | undefined;

  function sendAllowlistIfChanged(): void {
    const state = readAllowlist();
    if (state !== sentAllowlist) toWorker({ type: 'allowlist', state });
    sentAllowlist = state;
  }

  const worker = new Peer(
    (message) => toWorker({ type: 'rpc', connection: RELAY_CONNECTION, message }),
    async (method, params) => {
      if (method === 'swap_writes') return swapOpenWrites(profile, OpenWrites.parse(params).writes);
      if (method === 'read_titles') return { titles: readTitles() };
      if (method === 'edit_allowlist') editAllowlist(AllowlistEdit.parse(params));
      else if (method !== 'read_allowlist') throw versionMismatch('The relay does not know this call.');
      sendAllowlistIfChanged();
      return {};
    },
  );

  function receive(message: ToRelay): void {
    if (message.type === 'rpc') {
      if (message.connection === RELAY_CONNECTION) worker.receive(message.message);
      else servers.get(message.connection)?.write(encodeFrame(JSON.stringify(message.message)));
      return;
    }
    profile = message.profile;
    toWorker({ type: 'hello', protocol: PROTOCOL, build: BUILD });
    setImmediate(keepHeapSmall);
    listenForServers(profile, { protocol: message.protocol, build: message.build }, (socket) => {
      const connection = ++lastConnection;
      servers.set(connection, socket);
      socket.on('close', () => {
        servers.delete(connection);
        toWorker({ type: 'closed', connection });
      });
      return (message) => {
        if (message.type === 'request') sendAllowlistIfChanged();
        toWorker({ type: 'rpc', connection, message });
      };
    });
  }

  // Chrome starts a new relay when this one ends, which is the one way to get back in step.
  readFrames(
    process.stdin,
    new FrameDecoder(LIMITS.replyBytes),
    (message) => receive(ToRelay.parse(message)),
    () => process.exit(1),
  );
  process.stdin.on('end', () => process.exit(0));
  process.stdout.on('error', () => process.exit(0));
  process.on('SIGTERM', () => process.exit(0));
}
