import * as z from 'zod';
import { AllowlistState, Email, Entry } from './allowlist.ts';
import { Fields, RpcMessage } from './rpc.ts';

/** The relay stamps each server's messages with a number of its own, and keeps this one for itself. */
export const RELAY_CONNECTION = 0;

export const Version = z.object({ protocol: z.int(), build: z.string() });
export type Version = z.infer<typeof Version>;

const Stamped = z.object({ type: z.literal('rpc'), connection: z.int(), message: RpcMessage });

export const ToWorker = z.discriminatedUnion('type', [
  Version.extend({ type: z.literal('hello') }),
  z.object({ type: z.literal('allowlist'), state: AllowlistState }),
  z.object({ type: z.literal('closed'), connection: z.int() }),
  // A slice of the JSON of a message that is too big for Chrome.
  z.object({ type: z.literal('part'), text: z.string(), last: z.boolean() }),
  Stamped,
]);
export type ToWorker = z.infer<typeof ToWorker>;

export const ToRelay = z.discriminatedUnion('type', [
  Version.extend({ type: z.literal('hello'), profile: z.string().regex(/^[\w-]{1,64}$/) }),
  Stamped,
]);
export type ToRelay = z.infer<typeof ToRelay>;

/** The MCP session behind a call. */
export const Caller = z.object({
  session: z.uuid(),
  client: z.string().max(200),
  /** Its project folder, for the person to tell sessions apart. */
  project: z.string().max(4096).optional(),
  account: z.string().max(320).optional(),
  streams: z.boolean().optional(),
  token: z.string().max(200).optional(),
});
export type Caller = z.infer<typeof Caller>;

export const CallParams = z.object({ caller: Caller, input: Fields });

/** The other accounts that can open the notebook. They keep what an entry without an account gave them. */
const others = z.array(Email).optional();

/** What the worker may ask of the relay, on a person's click. */
export const AllowlistEdit = z.discriminatedUnion('edit', [
  z.object({ edit: z.literal('allow'), entry: Entry.extend({ account: Email }), title: z.string(), others }),
  z.object({ edit: z.literal('remove'), id: z.string(), account: z.string().optional(), others }),
  // Takes back a removal: to the letter if it was the file's last change, and else as `allow` does.
  z.object({ edit: z.literal('restore'), entry: Entry, title: z.string(), others }),
  z.object({ edit: z.literal('name'), name: z.string(), account: Email }),
]);
export type AllowlistEdit = z.infer<typeof AllowlistEdit>;

export const SavedTitles = z.object({ titles: z.record(z.string(), z.string()) });

/** What the worker may ask of a server: a chunk of a file that the server opened for this call. */
export const ChunkRead = z.object({ handle: z.string(), offset: z.int().nonnegative() });
export const ChunkData = z.object({ base64: z.string() });
export const ChunkWrite = ChunkRead.extend(ChunkData.shape);

/** The relay keeps a profile's open writes for the other profiles, and does not read them. */
export const OpenWrites = z.object({ writes: z.array(Fields) });
export const OtherProfiles = z.object({ profiles: z.array(OpenWrites.extend({ isRunning: z.boolean() })) });
export type OtherProfiles = z.infer<typeof OtherProfiles>;

/** Stands for the version of a note of which a session has seen only the start. */
export const SEEN_IN_PART = 'in part';

/** What comes with a result for the server's own use. No client sees it. */
export const Receipt = z.object({
  /** The writes that the result returns. */
  writes: z.array(z.string()),
  /** The version of each note that the result shows whole or has written, by id. */
  notes: z.record(z.string(), z.string()),
  /** What an answer drew on, each with its revision. */
  sources: z.array(z.string()),
});
export type Receipt = z.infer<typeof Receipt>;
