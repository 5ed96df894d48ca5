import type { RpcMessage } from '../../shared/rpc.ts';
import { Scrubber } from '../../shared/scrubber.ts';

/** Every message passes here on its way out, but for the bytes of a download. */
export function scrubbed(message: RpcMessage): RpcMessage {
  if (message.type === 'request' && message.method === 'write_chunk') return message;
  const scrubber = new Scrubber();
  const clean = scrubber.data(message);
  const fields = clean.type === 'result' ? clean.value : clean.type === 'error' ? clean.error : undefined;
  if (fields && scrubber.count) fields.redacted = scrubber.count + Number(fields.redacted ?? 0);
  return clean;
}
