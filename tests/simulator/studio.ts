import { type Caller, type CallHandler, findAnywhere, notebookFor } from './calls.ts';
import { CLIENT, demand, filledText, fits, listOf, oneOf, STUDIO_CTX, uuid } from './forms.ts';
import { blocksOf } from './rows.ts';
import { type Artifact, made, type Notebook } from './state.ts';
import { row, Status, time } from './wire.ts';

const _ = null;
const upTo = (most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;
const words = oneOf(_, filledText);
const S2 = listOf([uuid]);
const S3 = listOf(oneOf([[uuid]], [_, _, _, _, _, _, [uuid, 2]]));

/** For each type, the slot of its options and their form. */
const OPTIONS: Record<number, [number, unknown]> = {
  1: [6, [_, [words, upTo(3), _, S2, words, _, upTo(4)]]],
  2: [7, [_, [filledText, filledText, _, S2, words, filledText]]],
  3: [8, [_, _, oneOf([S2, words, words, _, upTo(2), upTo(9)], [S2, _, words, _, 3], [S2, words, words, _, 4])]],
  4: [
    9,
    [
      _,
      oneOf(
        [1, _, words, words, _, _, [upTo(3), upTo(3), oneOf([], [1])]],
        [2, _, words, words, _, _, _, [upTo(3), upTo(3)]],
        [4, _, words, words],
      ),
    ],
  ],
  7: [14, [[words, words, _, upTo(3), upTo(3), upTo(12)]]],
  8: [16, [[words, words, upTo(2), upTo(4)]]],
  9: [18, [_, [words, words]]],
};

export const TABLE = [
  ['Item', 'Note'],
  ['=1+1', '+1'],
  ['-2', '@SUM(A1)'],
  ['Thé, "vert"', ' =A1'],
];

function appPage(data: object): string {
  return `<!doctype html><html><body><app-root data-app-data="${JSON.stringify(data).replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></app-root></body></html>`;
}

function output({ id, type, options }: Artifact, whole: boolean): Record<number, unknown> {
  const media = (suffix: string) => `https://lh3.googleusercontent.com/notebooklm/${id}=${suffix}`;
  const slides = (suffix: string) =>
    `https://contribution.usercontent.google.com/download?c=${id}&filename=deck.${suffix}`;
  const cell = (text: string) => [0, 1, blocksOf(text)];
  if (type === 1) return { 2: media('m140'), 3: media('m140-dv'), 5: [[media('m140-dv'), 4, 'audio/mp4']], 6: [734] };
  if (type === 2) return { 0: `# ${options[1][0]}\n\nWhat the sources say.` };
  if (type === 3) return { 1: media('m22'), 3: media('m22-dv'), 4: [[media('m22-dv'), 4, 'video/mp4']] };
  if (type === 7) return { 2: [['Picture', [media('w2752'), 2752, 1536]]] };
  if (type === 8) return { 3: slides('pdf'), 4: slides('pptx') };
  if (type === 9)
    return { 0: [[[[0, 1, _, _, [TABLE.length, 2, TABLE.map((cells) => [0, 1, cells.map(cell)])]]]], _, _, _, 1] };
  if (!whole) return { 0: '' };
  if (options[1][0] === 4)
    return { 0: appPage({}), 3: '{"name":"Tea","children":[{"name":"Green","children":[{"name":"Sencha"}]}]}' };
  const quiz = [
    {
      question: 'Is tea < coffee?',
      answerOptions: [
        { text: 'No', rationale: 'It is not.', isCorrect: true },
        { text: 'Yes', isCorrect: false },
      ],
    },
  ];
  return { 0: appPage(options[1][0] === 2 ? { quiz } : { flashcards: [{ f: '=Tea & "milk"', b: 'One\nTwo' }] }) };
}

function artifactRow(artifact: Artifact, whole = false): unknown[] {
  const { id, title, type, sources, status, options, createdAt } = artifact;
  const [slot] = OPTIONS[type]!;
  const filled = row({ ...options, ...(status === 3 && output(artifact, whole)) });
  return row({
    0: id,
    1: title,
    2: type,
    3: sources,
    4: status,
    10: time(createdAt),
    15: time(createdAt),
    19: 1,
    [slot]: filled,
  });
}

export function addAudio(notebook: Notebook, title: string, extra: Partial<Artifact> = {}): Artifact {
  const sources = notebook.sources.map(({ id }) => [[id]]);
  const artifact = {
    ...made(),
    title,
    type: 1,
    status: 3,
    sources,
    options: [_, [_, 2, _, sources.flat(), 'en', _, 1]],
    ...extra,
  };
  notebook.artifacts.push(artifact);
  return artifact;
}

function find(caller: Caller, id: string) {
  return findAnywhere(caller, ({ artifacts }) => artifacts, id);
}

export const STUDIO: Record<string, CallHandler> = {
  R7cb6c(params, caller) {
    const spec = params[2];
    const [slot, form] = OPTIONS[spec?.[2]] ?? [];
    if (!slot) throw new Status(3);
    demand(params, [STUDIO_CTX, uuid, Object.assign(Array(slot + 1).fill(_), { 2: spec[2], 3: S3, [slot]: form })]);
    const notebook = notebookFor(caller, params[1]);
    const known = [...notebook.sources, ...notebook.notes].map(({ id }) => id);
    if (!spec[3].every((source: any) => known.includes(source[0]?.[0] ?? source[6][0]))) throw new Status(5);
    const artifact = {
      ...made(caller.account.email),
      title: notebook.title,
      type: spec[2],
      status: 2,
      sources: spec[3],
      options: spec[slot],
    };
    notebook.artifacts.push(artifact);
    const reply = [row({ ...artifactRow(artifact), 10: _, 15: _ })];
    if (!notebook.holdsWork)
      caller.state.later(() => Object.assign(artifact, { status: 3, title: `All about ${notebook.title}` }));
    return reply;
  },
  gArtLc(params, caller) {
    demand(params, [STUDIO_CTX, uuid, oneOf(_, 'NOT artifact.status = "ARTIFACT_STATUS_SUGGESTED"')]);
    const listed = notebookFor(caller, params[1]).artifacts.filter(({ isUnlisted }) => !isUnlisted);
    return listed.length ? [listed.map((artifact) => artifactRow(artifact))] : [];
  },
  v9rmvd(params, caller) {
    demand(params, [uuid, [2, _, _, CLIENT, [[1, 4, 8, 10, 14, 2, 3, 6, 7]]]]);
    const found = find(caller, params[0]);
    if (!found) throw new Status(5);
    return [artifactRow(found.item, true)];
  },
  V5N4be(params, caller) {
    if (!fits(params, [[2], uuid])) throw new Status(3);
    const found = find(caller, params[1]);
    if (found) found.notebook.artifacts = found.notebook.artifacts.filter((artifact) => artifact !== found.item);
    return [];
  },
};
