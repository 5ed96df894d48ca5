import type { Fields, RpcMessage } from '../../shared/rpc.ts';
import { Scrubber } from '../../shared/scrubber.ts';

function fieldsOf(message: RpcMessage): Fields | undefined {
  if (message.type === 'result') return message.value;
  if (message.type === 'error') return message.error;
  return undefined;
}

/** Every message passes here on its way out, but for the bytes of a download. */
export function scrubbed(message: RpcMessage): RpcMessage {
  if (message.type === 'request' && message.method === 'write_chunk') return message;
  const scrubber = new Scrubber();
  const clean = scrubber.data(message);
  const fields = fieldsOf(clean);
  if (fields && scrubber.count) fields.redacted = scrubber.count + Number(fields.redacted ?? 0);
  return clean;
}
