import { BridgeError, hasCode } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { plainText } from '../../google/document.ts';
import { framesOf, isFrame, isHtml, payloadOf } from '../../google/envelope.ts';
import { pageInsteadOfData, quotaSpent, tooLarge } from '../../google/failures.ts';
import { at, drift, listAt, named, numberAt, required, textAt } from '../../google/slots.ts';
import { Unread, understood } from '../../google/unread.ts';
import { witnessed } from '../../google/witness.ts';

export interface Citation {
  sourceId?: string;
  excerpt: string;
  /** Where the passage starts in the source, in Google's offsets. */
  start: number;
}

export interface Answer {
  text: string;
  /** Marker n means the entry at n - 1. */
  citations: Citation[];
  followUps: string[];
  /** The same as a tree, with the places of its citations. */
  document: unknown;
}

const NEWLINE = 10;
const HEAD_BYTES = 64;
const LINES_KEPT_AFTER_SNAPSHOT = 8;
const SNAPSHOT_WITH_TEXT = /^\[\s*\[\s*"wrb\.fr",\s*null,\s*"\[\[\\"(?!\\")/;
const decoder = new TextDecoder();

/** Every frame is a whole snapshot, so only the newest with text and the few lines after it are kept, as bytes. */
class Tail {
  #snapshot: Uint8Array[] = [];
  #later: Uint8Array[][] = [];
  #line: Uint8Array[] = [];
  #lineBytes = 0;
  opening = '';

  add(chunk: Uint8Array): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#extendLine(chunk.subarray(start, end));
      this.#endLine();
      start = end + 1;
    }
    this.#extendLine(chunk.subarray(start));
  }

  /** A new one for each frame with text. */
  get snapshot(): Uint8Array[] {
    return this.#snapshot;
  }

  frames(lines = [this.#snapshot, ...this.#later, this.#line]): unknown[] {
    return lines.flatMap((parts) => {
      const text = parts.map((part, index) => decoder.decode(part, { stream: index < parts.length - 1 })).join('');
      this.opening ||= text.slice(0, HEAD_BYTES).trim();
      return framesOf(text);
    });
  }

  #extendLine(part: Uint8Array): void {
    if (part.length) this.#line.push(part);
    this.#lineBytes += part.length;
    if (this.#lineBytes > LIMITS.replyBytes) throw tooLarge(LIMITS.replyBytes);
  }

  #endLine(): void {
    let head = '';
    for (const part of this.#line) {
      if (head.length >= HEAD_BYTES) break;
      head += String.fromCharCode(...part.subarray(0, HEAD_BYTES));
    }
    this.opening ||= head.trim();
    if (SNAPSHOT_WITH_TEXT.test(head)) [this.#snapshot, this.#later] = [this.#line, []];
    else if (head.startsWith('[')) this.#later = [...this.#later, this.#line].slice(-LINES_KEPT_AFTER_SNAPSHOT);
    [this.#line, this.#lineBytes] = [[], 0];
  }
}

/** One that is strange keeps its place, and whatever of it can be read. */
function decodeCitation(citation: unknown, position: number, unread: Unread): Citation {
  const strange = new Unread();
  const blocks = listOrNone('excerpt', strange, citation, 1, 4, 0);
  const excerpt = plainText(blocks, 0, strange);
  if (strange.report || !Array.isArray(at(citation, 1))) unread.note('citation', `number ${position + 1}`);
  return { sourceId: textAt(citation, 1, 5, 0, 0, 0), excerpt, start: numberAt(citation, 1, 3, 0, 1) ?? 0 };
}

function listOrNone(what: string, unread: Unread, value: unknown, ...path: number[]): unknown[] {
  return understood(what, [{ value }], () => listAt(what, value, ...path), unread).flat();
}

/** The quota is spent by now, so nothing beside the text may lose it. */
function withTrimmings(text: string, snapshot: unknown, unread: Unread): Answer {
  const citations = listOrNone('list of citations', unread, snapshot, 0, 4, 3);
  const followUps = listOrNone('list of follow-ups', unread, snapshot, 3, 0);
  return {
    text,
    document: at(snapshot, 0, 4),
    citations: citations.map((citation, position) => decodeCitation(citation, position, unread)),
    followUps: understood(
      'follow-up',
      followUps,
      (_, index) => required('a follow-up', textAt(followUps, index)),
      unread,
    ),
  };
}

/** An answer that the user's chat has stored. */
export function storedAnswer(snapshot: unknown, unread = new Unread()): Answer {
  return withTrimmings(textAt(snapshot, 0, 0) ?? '', [at(snapshot, 0)], unread);
}

function answerText(snapshot: unknown): string | undefined {
  const isThinking = numberAt(snapshot, 0, 4, 4) === 2;
  return (!isThinking && textAt(snapshot, 0, 0)) || undefined;
}

function answerOf(frames: unknown[], unread: Unread): Answer {
  const results = frames.filter((frame) => isFrame(frame, 'wrb.fr') || isFrame(frame, 'er'));
  let partial: string | undefined;
  for (const frame of results) {
    const snapshot = payloadOf(frame);
    if (at(snapshot, 0) !== undefined && !Array.isArray(at(snapshot, 0))) throw drift('a frame of an answer');
    const text = answerText(snapshot);
    partial = text ?? partial;
    if (at(snapshot, 4) !== true) continue;
    if (text) return withTrimmings(text, snapshot, unread);
    const reason = named({ 1: 'it cannot be answered', 2: 'it was filtered' }, numberAt(snapshot, 0, 3));
    if (reason === 'unknown') throw drift('an answer without text');
    throw new BridgeError('UNGROUNDED_RESPONSE', `NotebookLM gave no answer: ${reason}. Rephrase the question.`);
  }
  // A stream that ends properly and never had a result is how Google says that the chat quota is spent.
  if (!results.length && frames.some((frame) => isFrame(frame, 'e'))) throw quotaSpent();
  throw severed(partial);
}

function severed(partial?: string): BridgeError {
  return new BridgeError(
    'STREAM_SEVERED',
    'The answer was cut off before its end, so do not rely on any part of it. Ask again; that spends quota again.',
    {
      partial_answer: partial,
    },
  );
}

export type Listener = (soFar: string) => void;

/** Frames can be megabytes, so after each one that is parsed, ten times as long goes by without. */
function teller(tail: Tail, listener: Listener): () => void {
  let [told, quietUntil] = [tail.snapshot, 0];
  return () => {
    const startedAt = performance.now();
    if (tail.snapshot === told || startedAt < quietUntil) return;
    told = tail.snapshot;
    // The last word may be half a credential, which the scrubber would not know.
    const text = answerText(lastPayload(tail.frames([told])))?.replace(/(?<!\S)\S*$/, '');
    quietUntil = startedAt + (performance.now() - startedAt) * 10;
    if (text) listener(text);
  };
}

async function lastFrames(chunks: AsyncIterable<Uint8Array>, listener?: Listener): Promise<unknown[]> {
  const tail = new Tail();
  const tell = listener && teller(tail, listener);
  let hasBegun = false;
  try {
    for await (const chunk of chunks) {
      hasBegun = true;
      tail.add(chunk);
      tell?.();
    }
  } catch (error) {
    // The frames that did arrive tell whether the answer was whole.
    if (!hasBegun || !hasCode(error, 'UPSTREAM_UNAVAILABLE')) throw error;
  }
  const frames = tail.frames();
  if (isHtml(tail.opening)) throw pageInsteadOfData();
  return frames;
}

/** The last payload, which is what a report of a strange answer needs. */
function lastPayload(frames: unknown[]): unknown {
  return frames.flatMap((frame) => (isFrame(frame, 'wrb.fr') ? framesOf(`[${textAt(frame, 2)}]`) : [])).at(-1);
}

export function readAnswer(
  chunks: AsyncIterable<Uint8Array>,
  unread = new Unread(),
  notebook?: string,
  listener?: Listener,
): Promise<Answer> {
  const call = { id: 'chat', notebook, shown: lastPayload };
  return witnessed(
    call,
    () => lastFrames(chunks, listener),
    (frames) => answerOf(frames, unread),
    unread,
  );
}
