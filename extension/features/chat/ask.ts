import { citedIn } from '../../../shared/citation-markers.ts';
import { failure } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { counted, shorten } from '../../../shared/text.ts';
import { Refusal } from '../../google/failures.ts';
import type { Notebook } from '../../google/notebook-row.ts';
import { digest } from '../../journal/digest.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { keepAnswer } from '../notes/answer-store.ts';
import { passageCursor } from '../sources/read.ts';
import { traceOf } from '../sources/trace.ts';
import { revisionsIn, usableSources } from '../sources/usable.ts';
import type { Answer } from './answer-wire.ts';
import { askGoogle, type Question } from './wire.ts';

const SHORTEST_EXCERPT = 40;

/** The greatest length to which the longest excerpts can be cut so that all fit the budget. */
function excerptCap(lengths: number[]): number {
  let budget: number = LIMITS.excerptChars;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(budget / (lengths.length - index));
    if (length > share) return Math.max(share, SHORTEST_EXCERPT);
    budget -= length;
  }
  return Number.POSITIVE_INFINITY;
}

export function titlesIn({ sources, sourceNotes }: Notebook): Map<string, string> {
  return new Map([...sources, ...sourceNotes].map(({ id, title }) => [id, title]));
}

async function ask(
  { question, source_ids }: { question: string; source_ids?: string[] },
  conversation: Pick<Question, 'conversationId' | 'history'>,
  context: NotebookContext,
) {
  const { view, signal, progress } = context;
  const notebook = await view.notebook();
  const usable = usableSources(notebook, source_ids);
  const { sourceIds, noteIds } = usable;
  progress({ message: `Asking ${counted(sourceIds.length + noteIds.length, 'source')}` });
  const listener = context.caller.streams ? (answer: string) => progress({ message: 'Answering', answer }) : undefined;
  const asking = { notebook: notebook.id, text: question, sourceIds, noteIds, listener, ...conversation };
  return citedAnswer(
    question,
    await askGoogle(view.locked.account, asking, signal, view.unread),
    notebook,
    usable,
    context,
  );
}

/** An answer as a result shows it. */
export async function citedAnswer(
  question: string,
  answer: Answer,
  notebook: Notebook,
  { sourceIds, noteIds, report }: ReturnType<typeof usableSources>,
  { view, scrubber, receipt }: NotebookContext,
) {
  receipt.sources = revisionsIn(notebook, [...sourceIds, ...noteIds]);
  const titles = titlesIn(notebook);
  const citations = citedIn(answer.text, answer.citations).map((citation) => ({
    ...citation,
    excerpt: scrubber.text(citation.excerpt),
  }));
  const cap = excerptCap(citations.map(({ excerpt }) => excerpt.length));
  const sources = citations.map(({ index, sourceId, excerpt, start }) => ({
    index,
    source_id: sourceId ?? null,
    title: titles.get(sourceId ?? '') ?? 'Unknown source',
    excerpt: shorten(excerpt, cap),
    cursor: excerpt.length > cap ? passageCursor(start) : undefined,
    ...traceOf(notebook.sources, sourceId, excerpt, start),
  }));
  const truncated = sources.some(({ cursor }) => cursor)
    ? 'Excerpts with a cursor were shortened. For the rest, call read_source with that source_id and cursor.'
    : undefined;
  // The quota is spent, so an answer that cannot be kept is still given.
  const answer_id = await keepAnswer(view.locked, { question, text: answer.text, document: answer.document }).catch(
    () => undefined,
  );
  return { answer: answer.text, answer_id, sources, truncated, follow_ups: answer.followUps, ...report };
}

export const query_notebook: Handler<'query_notebook'> = async (input, context) => {
  const result = await ask(input, { conversationId: crypto.randomUUID(), history: [] }, context);
  if (result.sources.length) return result;
  throw failure(
    'answer_uncited',
    { excerpt: shorten(context.scrubber.text(result.answer), 500) },
    { answer: result.answer, left_out: result.left_out, unread: context.view.unread?.report },
  );
};

/** Derived, so that no server can name the conversation that the user sees. */
async function conversationIdFrom(seed: string): Promise<string> {
  const hex = Uint8Array.fromBase64(await digest(['conversation', seed])).toHex();
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

export const ask_question: Handler<'ask_question'> = async (
  { seed = crypto.randomUUID(), history, ...input },
  context,
) => {
  const conversationId = await conversationIdFrom(seed);
  return ask(input, { conversationId, history }, context).catch(async (error) => {
    // History may count towards the length at which Google refuses a question, and that refusal costs nothing.
    const brief = history
      .slice(-1)
      .map(({ question, answer }) => ({ question: shorten(question, 500), answer: shorten(answer, 1500) }));
    if (!(error instanceof Refusal && error.status === 3) || JSON.stringify(brief) === JSON.stringify(history))
      throw error;
    return { ...(await ask(input, { conversationId, history: brief }, context)), history_shortened: true };
  });
};
