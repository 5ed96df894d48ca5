import { decodeHTMLAttribute } from 'entities/decode';
import * as z from 'zod';
import { LIMITS } from '../../../shared/limits.ts';
import { markdown, plainCells } from '../../google/document.ts';
import { at, drift, listAt, parseJson, required } from '../../google/slots.ts';

const Quiz = z.object({
  quiz: z.array(
    z.object({
      question: z.string(),
      answerOptions: z.array(
        z.object({ text: z.string(), rationale: z.string().nullish(), isCorrect: z.boolean().nullish() }),
      ),
      hint: z.string().nullish(),
    }),
  ),
});
const Cards = z.object({ flashcards: z.array(z.object({ f: z.string(), b: z.string() })) });
const Branch = z.object({ name: z.string(), children: z.array(z.unknown()).nullish() });

export interface Tree {
  name: string;
  children?: Tree[];
}

function shaped<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  return required(what, schema.safeParse(value).data);
}

/** A quiz and flashcards come as a web page that carries its data in one attribute. */
function appData(what: string, html: unknown): unknown {
  const attribute = required(what, /data-app-data="([^"]*)"/.exec(shaped(what, z.string(), html))?.[1]);
  return parseJson(what, decodeHTMLAttribute(attribute));
}

function treeOf(value: unknown, depth: number): Tree {
  if (depth > LIMITS.mindMapDepth) throw drift(`a mind map over ${LIMITS.mindMapDepth} deep`);
  const { name, children } = shaped('a branch of a mind map', Branch, value);
  return { name, children: children?.length ? children.map((child) => treeOf(child, depth + 1)) : undefined };
}

export const decodeContent = {
  markdown: (text: unknown) => shaped('the text of a report', z.string(), text),
  quiz: (html: unknown) =>
    shaped('the questions of a quiz', Quiz, appData('the data of a quiz', html)).quiz.map(
      ({ question, answerOptions, hint }) => ({
        question,
        options: answerOptions.map(({ text, rationale, isCorrect }) => ({
          text,
          correct: isCorrect === true,
          rationale: rationale ?? undefined,
        })),
        hint: hint ?? undefined,
      }),
    ),
  cards: (html: unknown) =>
    shaped('flashcards', Cards, appData('the data of flashcards', html)).flashcards.map(({ f, b }) => ({
      front: f,
      back: b,
    })),
  tree: (json: unknown) => treeOf(parseJson('a mind map', shaped('a mind map', z.string(), json)), 0),
  table(document: unknown) {
    const blocks = listAt('a data table', document);
    const rows = plainCells(
      required(
        'a data table',
        blocks.find((block) => at(block, 4)),
      ),
    );
    return { rows, markdown: markdown(blocks).text };
  },
};
