import { decodeHTMLAttribute } from 'entities/decode';
import * as z from 'zod';
import { drift, parseJson, required } from '../../google/slots.ts';
import { type Unread, understood } from '../../google/unread.ts';
import { shaped } from './content-wire.ts';

/** A detail that is missing or strange does not lose its question. */
const detail = z.string().optional().catch(undefined);
const details = z.array(z.string()).optional().catch(undefined);

const RawQuestion = z.object({
  type: detail,
  question: z.string(),
  hint: detail,
  imageUrls: details,
  answerOptions: z.array(z.object({ text: z.string(), rationale: detail, isCorrect: z.boolean().nullish() })).nullish(),
  bestAnswer: detail,
  acceptableAnswers: details,
  rationale: detail,
  grading: z
    .object({
      modelAnswer: detail,
      requiredAttributes: details,
      rationale: detail,
      errors: z.object({ misconceptions: details }).optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});
const RawCard = z.object({ f: z.unknown(), b: z.unknown() });
const Blocks = z.object({ flashcardContentBlock: z.array(z.unknown()) });
const TextBlock = z.object({ type: z.literal('text'), content: z.string() });

/** It stands in a file where something is left out. */
export const ONLY_IN_WEB_APP = '[shown only in the web app]';

export type Question = ReturnType<typeof decodeQuestion>;

/** A quiz and flashcards come as a web page that carries its data in one attribute. */
function itemsIn(html: unknown, key: 'quiz' | 'flashcards'): unknown[] {
  const what = `the data of the ${key}`;
  const attribute = required(what, /data-app-data="([^"]*)"/.exec(shaped(what, z.string(), html))?.[1]);
  const data = shaped(what, z.record(z.string(), z.unknown()), parseJson(what, decodeHTMLAttribute(attribute)));
  return shaped(what, z.array(z.unknown()), data[key]);
}

function decodeQuestion(item: unknown, number: number, unread?: Unread) {
  const { grading, ...raw } = shaped('a question of a quiz', RawQuestion, item);
  const options = (raw.answerOptions ?? []).map(({ text, rationale, isCorrect }) => ({
    text,
    correct: isCorrect === true,
    rationale,
  }));
  const answer = raw.bestAnswer ?? grading?.modelAnswer;
  const isAnswered = answer !== undefined || options.some(({ correct }) => correct);
  const hasPicture = Boolean(raw.imageUrls?.length);
  if (!isAnswered && !unread) throw drift('the answer to a question');
  if (!isAnswered) unread?.note('answer to a question', `number ${number}`);
  if (hasPicture) unread?.note('picture in a question', `number ${number}`);
  return {
    number,
    type: raw.type ?? 'multiple_choice',
    question: hasPicture ? `${raw.question} [image]` : raw.question,
    options,
    hint: raw.hint,
    answer: isAnswered ? answer : ONLY_IN_WEB_APP,
    also_accepted: raw.acceptableAnswers?.filter((other) => other !== answer),
    must_include: grading?.requiredAttributes,
    misconceptions: grading?.errors?.misconceptions,
    rationale: raw.rationale ?? grading?.rationale,
  };
}

export function decodeQuiz(html: unknown, unread?: Unread): Question[] {
  return understood(
    'question',
    itemsIn(html, 'quiz'),
    (item, index) => decodeQuestion(item, index + 1, unread),
    unread,
  );
}

/** A side is a string in older sets, and a list of blocks in newer ones. */
function decodeSide(side: unknown, number: number, unread?: Unread): string {
  if (typeof side === 'string') return side;
  return shaped('a side of a flashcard', Blocks, side)
    .flashcardContentBlock.map((block) => {
      const text = TextBlock.safeParse(block).data?.content;
      if (text === undefined) unread?.note('part of a flashcard', `number ${number}`);
      return text ?? ONLY_IN_WEB_APP;
    })
    .join('\n');
}

export function decodeCards(html: unknown, unread?: Unread) {
  const decodeCard = (item: unknown, index: number) => {
    const { f, b } = shaped('a flashcard', RawCard, item);
    return { front: decodeSide(f, index + 1, unread), back: decodeSide(b, index + 1, unread) };
  };
  return understood('flashcard', itemsIn(html, 'flashcards'), decodeCard, unread);
}
