import { poll } from '../../../shared/async.ts';
import { citedIn } from '../../../shared/citation-markers.ts';
import { BridgeError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { badCursor, pageOf } from '../../../shared/paging.ts';
import { shorten } from '../../../shared/text.ts';
import { isoTime } from '../../google/slots.ts';
import { digestOfWords } from '../../journal/digest.ts';
import type { Handler, NotebookContext, NotebookView } from '../../pipeline/context.ts';
import { keepAnswer } from '../notes/answer-store.ts';
import { usableSources } from '../sources/usable.ts';
import type { Answer } from './answer-wire.ts';
import { storedAnswer } from './answer-wire.ts';
import { citedAnswer, titlesIn } from './ask.ts';
import { chatQuestion, recentChat } from './kinds.ts';
import type { Asked } from './web-chat-wire.ts';
import { getConversation, getTurns, isAnswering, paired } from './web-chat-wire.ts';
import type { Question } from './wire.ts';
import { askThrough } from './wire.ts';

const IDLE_WITHIN_MS = 60_000;
const ANSWER_WITHIN_MS = 120_000;
const MOST_PAGES = 50;
const EXCERPT_CHARS = 160;
/** More than a page of the result can hold. */
const ENOUGH = 8;

function historyOf(chat: Asked[]): Question['history'] {
  const answered = chat.filter(({ snapshot }) => snapshot).slice(0, LIMITS.historyExchanges);
  const share = Math.floor(LIMITS.historyChars / LIMITS.historyExchanges / 2);
  return answered.toReversed().map(({ question, snapshot }) => ({
    question: shorten(question, share),
    answer: shorten(storedAnswer(snapshot).text, share),
  }));
}

/** The person may be asking there too. If that cannot be told, the question goes ahead. */
async function waitUntilIdle(conversation: string, { view, signal }: NotebookContext): Promise<void> {
  const isIdle = async () =>
    !(await view.google.read(isAnswering(view.locked.id, conversation)).catch(() => false)) || undefined;
  if (await poll(isIdle, { forMs: IDLE_WITHIN_MS, signal })) return;
  throw new BridgeError(
    'UPSTREAM_UNAVAILABLE',
    'The chat is still answering another question. Nothing was sent. Try again in a moment.',
  );
}

/** For a question that is in the chat although its answer did not reach us. Google may still complete it there. */
async function answerInChat(isIt: (asked: Asked) => boolean, { place, signal }: NotebookContext): Promise<Answer> {
  const settled = async () => {
    const asked = (await recentChat(place)).things.find(isIt);
    return asked?.snapshot || asked?.hasFailed ? asked : undefined;
  };
  const asked = await poll(settled, { forMs: ANSWER_WITHIN_MS, signal });
  if (asked?.snapshot) return storedAnswer(asked.snapshot);
  throw new BridgeError(
    'STREAM_SEVERED',
    asked
      ? 'The question is in the chat, and Google failed to answer it. Asking again sends it anew.'
      : 'The question is in the chat, and has no answer yet. Ask it again later to get the answer; it is not sent twice.',
  );
}

export const ask_in_web_chat: Handler<'ask_in_web_chat'> = async ({ question, source_ids }, context) => {
  const { view, place, progress } = context;
  const [notebook, conversation] = await Promise.all([
    view.notebook(),
    view.google.read(getConversation(view.locked.id)),
  ]);
  const sources = usableSources(notebook, source_ids);
  const { sourceIds, noteIds } = sources;
  let answer: Answer | undefined;
  let wentTwice = false;
  const { writes, report } = await context.write({
    kind: chatQuestion,
    items: [
      {
        intent: { words: await digestOfWords(question) },
        identity: [question, source_ids?.toSorted()],
        label: question,
      },
    ],
    prepare: async () => (conversation ? waitUntilIdle(conversation, context) : undefined),
    async send(sender, _items, { things: before }) {
      progress({ message: 'Asking in the chat' });
      const asking = { notebook: notebook.id, text: question, sourceIds, noteIds };
      try {
        answer = await askThrough(sender, {
          ...asking,
          conversationId: conversation ?? null,
          history: historyOf(before),
        });
      } finally {
        wentTwice = sender.trace.resent === 'yes';
      }
      // The stream does not name the question's turn.
      const after = await recentChat(place).catch(() => undefined);
      const own = after?.things.find(
        ({ id, question: text }) => text.trim() === question.trim() && !before.some((asked) => asked.id === id),
      );
      return [own ?? { id: crypto.randomUUID(), question, hasFailed: false }];
    },
  });
  const id = writes[0]?.objectId;
  answer ??= await answerInChat((asked) => asked.id === id || asked.question.trim() === question.trim(), context);
  return {
    ...(await citedAnswer(question, answer, notebook, sources, context)),
    replayed: report.replayed,
    warning: wentTwice
      ? 'The connection broke and the browser itself sent the question again, so it may stand twice in the chat.'
      : undefined,
  };
};

/** Reads on until the page that starts at the cursor is full. */
async function chatFrom(cursor: string | undefined, { google, locked }: NotebookView): Promise<Asked[]> {
  const conversation = await google.read(getConversation(locked.id));
  const turns = [];
  let token: string | undefined;
  for (let pages = 0; conversation && pages < MOST_PAGES; pages++) {
    const page = await google.read(getTurns(locked.id, conversation, token));
    turns.push(...page.turns);
    token = page.next;
    const chat = paired(turns);
    const start = cursor ? chat.findIndex(({ id }) => id === cursor) : 0;
    if (!token || (start >= 0 && chat.length - start > ENOUGH)) break;
  }
  return paired(turns);
}

export const read_chat: Handler<'read_chat'> = async ({ cursor }, { view, scrubber }) => {
  const [notebook, chat] = await Promise.all([view.notebook(), chatFrom(cursor, view)]);
  const titles = titlesIn(notebook);
  const start = cursor ? chat.findIndex(({ id }) => id === cursor) : 0;
  if (start < 0) throw badCursor();
  const exchanges = chat.slice(start, start + ENOUGH + 1).map(({ id, question, snapshot, createdAt }) => {
    const answer = snapshot ? storedAnswer(snapshot, view.unread) : undefined;
    const sources = citedIn(answer?.text ?? '', answer?.citations ?? []).map(({ index, sourceId, excerpt }) => ({
      index,
      source_id: sourceId ?? null,
      title: titles.get(sourceId ?? '') ?? 'Unknown source',
      excerpt: shorten(scrubber.text(excerpt), EXCERPT_CHARS),
    }));
    return { answer, row: { id, question, answer: answer?.text, sources, at: isoTime(createdAt) } };
  });
  const shown = pageOf(
    exchanges.slice(0, ENOUGH).map(({ row }) => row),
    undefined,
    ({ id }) => id,
  ).items.length;
  const turns = exchanges.slice(0, shown).map(async ({ answer, row: { id, ...row } }) => ({
    ...row,
    answer_id:
      answer &&
      (await keepAnswer(
        view.locked,
        { question: row.question, text: answer.text, document: answer.document },
        `ans_${id}`,
      )),
  }));
  return { turns: await Promise.all(turns), next_cursor: exchanges[shown]?.row.id };
};
