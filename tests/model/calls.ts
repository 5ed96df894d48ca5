import type { Call, WriteCall } from '../../extension/google/batchexecute.ts';
import { at, textAt } from '../../extension/google/slots.ts';
import { type Effect, type Entry, type Notebook, type Noun, nounOf, type Shape } from './notebook.ts';

export const DEAD_URL = 'https://example.test/dead';
export const DEFAULT_AUDIO: Shape = { type: 'audio', title: '', content: '' };

function statusOf({ type, content, isFinished }: Entry): string {
  if (type === 'audio') return isFinished ? 'ready' : 'generating';
  if (content === DEAD_URL) return 'failed';
  return content ? 'ready' : 'pending';
}

/** An entry as the decoders would give it, without the truth about who made it. */
export function decoded(entry: Entry) {
  const { id, type, title, content, createdAt, editedAt } = entry;
  if (type === 'note') return { id, title, content, createdAt, editedAt };
  const status = statusOf(entry);
  if (type === 'audio') return { id, kind: 'audio', status, createdAt, sourceIds: [], row: [] };
  return { id, title, status, createdAt, url: type === 'url' ? content : undefined };
}

export function answerRead(notebook: Notebook, { id, params }: Call<unknown>): unknown {
  const list = (noun: Noun) => notebook.entries.filter((entry) => nounOf(entry) === noun).map(decoded);
  if (id === 'cFji9') return list('note');
  if (id === 'gArtLc') return list('audio');
  if (id === 'rLM1Ne') return { sources: list('source'), limits: {} };
  if (id === 'hizoJc') return [[0, 0, [[[0, 0, [notebook.find(textAt(params, 0, 0))?.content]]]]]];
  throw new Error(`The model has no read ${id}`);
}

export function effectsOf({ id, params }: WriteCall<unknown>): Effect[] {
  const text = (...path: number[]) => textAt(params, ...path) ?? '';
  const create = (type: Shape['type'], title: string, content: string): Effect[] => [
    { does: 'create', shape: { type, title, content } },
  ];
  const deletions = (ids: unknown) => [ids].flat(2).map((each): Effect => ({ does: 'delete', id: `${each}` }));
  const url = text(0, 0, 2, 0);
  switch (id) {
    case 'CYK0Xb':
      return create('note', text(4), text(1));
    case 'izAoDd':
      return url ? create('url', url, url) : create('text', text(0, 0, 1, 0), text(0, 0, 1, 1));
    case 'o4cbdc':
      return create('file', text(0, 0, 0), '');
    case 'R7cb6c':
      return [{ does: 'create', shape: DEFAULT_AUDIO }];
    case 'cYAfTb':
      return [{ does: 'write', id: text(1), content: text(2, 0, 0, 0) }];
    case 'AH0mwd':
      return deletions(at(params, 2));
    case 'tGMBJ':
      return deletions(at(params, 0));
    case 'V5N4be':
      return deletions(at(params, 1));
    default:
      throw new Error(`The model has no write ${id}`);
  }
}

/** The reply to an add of sources is a list, which leaves out what failed. */
export function replyTo({ id }: WriteCall<unknown>, entry: Entry | undefined): unknown {
  if (id !== 'izAoDd') return entry && decoded(entry);
  return entry && entry.content !== DEAD_URL ? [decoded(entry)] : [];
}
