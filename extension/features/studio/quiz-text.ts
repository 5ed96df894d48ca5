import { oneLine } from '../../../shared/text.ts';
import type { Question } from './study-wire.ts';

const WRITING_LINE = `Answer: ${'\\_'.repeat(30)}`;

function heading({ number, question }: Question): string {
  return `## ${number}. ${oneLine(question)}`;
}

function letter(index: number): string {
  return String.fromCodePoint(65 + index);
}

function reason(rationale: string | undefined): string {
  return rationale ? `\n  - ${oneLine(rationale)}` : '';
}

function labelled(label: string, ...texts: (string | undefined)[]): string {
  const text = texts.filter(Boolean).join('; ');
  return text && `${label}: ${text}`;
}

function solution({ answer, also_accepted = [], must_include = [], misconceptions = [], rationale, hint }: Question) {
  return [
    labelled('Answer', answer),
    labelled('Also accepted', ...also_accepted),
    labelled('Must include', ...must_include),
    labelled('Misconceptions', ...misconceptions),
    labelled('Why', rationale),
    labelled('Hint', hint),
  ];
}

/** The paragraphs of one question, for a whole quiz and for each half of a handout. */
export const QUIZ_PARTS = {
  whole: (question: Question) => [
    heading(question),
    question.options
      .map(({ text, correct, rationale }) => `- [${correct ? 'x' : ' '}] ${oneLine(text)}${reason(rationale)}`)
      .join('\n'),
    ...solution(question),
  ],
  questions: (question: Question) => [
    heading(question),
    question.type === 'multiple_select' ? 'Choose all that apply.' : '',
    question.options.map(({ text }, index) => `- ${letter(index)}. ${oneLine(text)}`).join('\n') || WRITING_LINE,
  ],
  answers: (question: Question) => [
    heading(question),
    question.options
      .flatMap(({ text, correct, rationale }, index) =>
        correct ? `- ${letter(index)}. ${oneLine(text)}${reason(rationale)}` : [],
      )
      .join('\n'),
    ...solution(question),
  ],
};
