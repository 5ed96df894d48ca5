import type { ServerPart } from '../session/part.ts';

/** Loaded on first use, since the library that locks the folder hooks into the process's signals. */
export const query_batch: ServerPart<'query_batch'> = async (...call) => (await import('./run.ts')).runBatch(...call);
