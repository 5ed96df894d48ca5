import { blocksOf } from './rows.ts';
import type { Artifact } from './state.ts';
import { row } from './wire.ts';

const _ = null;

const TABLE = [
  ['Item', 'Note', 'Source'],
  ['=1+1', '+1', '[1]'],
  ['-2', '@SUM(A1)', '[1, 2]'],
  ['Thé, "vert"', ' =A1', ''],
  ['Hot<br>Cold', 'Both', '[2]'],
];

/** One of each type. The first has none, as before September. */
export const QUESTIONS = [
  {
    question: 'Is tea < coffee?',
    answerOptions: [
      { text: 'No', rationale: 'It is not.', isCorrect: true },
      { text: 'Yes', isCorrect: false },
    ],
    hint: 'Taste both.',
  },
  {
    type: 'multiple_select',
    question: 'Which are green?',
    answerOptions: [
      { text: 'Sencha', isCorrect: true },
      { text: 'Assam', isCorrect: false },
      { text: 'Matcha', isCorrect: true },
    ],
  },
  {
    type: 'fill_in_the_blank',
    question: 'Tea is a species of ____.',
    bestAnswer: 'Camellia',
    acceptableAnswers: ['Camellia', 'Thea'],
    rationale: 'It is Camellia sinensis.',
  },
  {
    type: 'short_answer',
    question: 'Why is black tea dark?',
    grading: {
      modelAnswer: 'Its leaves oxidise.',
      requiredAttributes: ['Names oxidation'],
      rationale: 'Enzymes brown the leaf.',
      errors: { misconceptions: ['It is roasted'] },
    },
  },
];

/** A side of a card as it is since October. */
export function side(content: string, ...others: object[]) {
  return { flashcardContentBlock: [{ type: 'text', content }, ...others] };
}

const CARDS = [{ f: side('=Tea & "milk"'), b: side('One\nTwo'), c: 1 }];

function appPage(data: object): string {
  return `<!doctype html><html><body><app-root data-app-data="${JSON.stringify(data).replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></app-root></body></html>`;
}

function documentOf(blocks: unknown[]): unknown[] {
  return [[blocks], _, _, _, 1];
}

function cell(text: string): unknown[] {
  return [0, 1, text ? [[0, 1, [text.split(/(<br>)/).map((run) => [0, 1, [run]])]]] : []];
}

/** What a finished artifact holds in its type's slot. Only a `whole` row has the page of a quiz, cards or a map. */
export function output({ id, type, title, options, appData }: Artifact, whole: boolean): Record<number, unknown> {
  const media = (suffix: string) => `https://lh3.googleusercontent.com/notebooklm/${id}=${suffix}`;
  const download = (suffix: string) =>
    `https://contribution.usercontent.google.com/download?c=${id}&filename=file.${suffix}`;
  if (type === 1) return { 2: media('m140'), 3: media('m140-dv'), 5: [[media('m140-dv'), 4, 'audio/mp4']], 6: [734] };
  if (type === 2) return { 0: `# ${options[1][0]}\n\nWhat the sources say.` };
  if (type === 3) return { 1: media('m22'), 3: media('m22-dv'), 4: [[media('m22-dv'), 4, 'video/mp4']] };
  if (type === 7) return { 2: [['Picture', [media('w2752'), 2752, 1536], 'A chart of teas.', 'TITLE\nSix teas']] };
  if (type === 8) {
    const slide = (summary: string, text: string) => [[media('w1376'), 1376, 768], summary, text];
    return {
      2: [slide('A cup.', 'TEA'), slide('A kettle.', 'BREWING\nUse 80 °C')],
      3: download('pdf'),
      4: download('pptx'),
    };
  }
  if (type === 9) {
    const table = [0, 1, _, _, [TABLE.length, 3, TABLE.map((cells) => [0, 1, cells.map(cell)])]];
    return { 0: documentOf([table, ...blocksOf('[1] Tea book\n[2] Kettle manual', 1)]) };
  }
  if (type === 10) return { 0: title, 2: media('preview'), 3: download('bytes') };
  if (type === 11) {
    const embedded = row({ 0: 11, 1: 12, 12: ['00000000-0000-4000-8000-000000000005'] });
    return { 0: documentOf([...blocksOf('Tea, a tour'), embedded, ...blocksOf('The end', 12)]) };
  }
  if (!whole) return { 0: '' };
  if (options[1][0] === 4)
    return { 0: appPage({}), 3: '{"name":"Tea","children":[{"name":"Green","children":[{"name":"Sencha"}]}]}' };
  return { 0: appPage(appData ?? (options[1][0] === 2 ? { quiz: QUESTIONS } : { flashcards: CARDS })) };
}
