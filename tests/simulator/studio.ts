import { type Caller, type CallHandler, findAnywhere, notebookFor } from './calls.ts';
import { CLIENT, demand, filledText, fits, listOf, oneOf, STUDIO_CTX, uuid } from './forms.ts';
import { type Artifact, clock, made, type Notebook } from './state.ts';
import { output } from './studio-output.ts';
import { row, Status, time } from './wire.ts';

const _ = null;
const upTo = (most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;
const words = oneOf(_, filledText);
const lang = oneOf(_, (value: unknown) => /^[a-z]{2,3}(_\w+)?$/.test(String(value)));
const S2 = listOf([uuid]);
const S3 = listOf(oneOf([[uuid]], [_, _, _, _, _, _, [uuid, 2]]));

/** For each type, the slot of its options and their form. */
const OPTIONS: Record<number, [number, unknown]> = {
  1: [
    6,
    [
      _,
      oneOf(
        [words, upTo(3), _, S2, lang, _, 1],
        [words, _, _, S2, lang, _, 2],
        [words, upTo(2), _, S2, lang, _, oneOf(3, 4)],
      ),
    ],
  ],
  2: [7, [_, [filledText, filledText, _, S2, lang, filledText]]],
  3: [8, [_, _, oneOf([S2, lang, words, _, upTo(2), upTo(9)], [S2, _, words, _, 3], [S2, lang, words, _, 4, _, _, 1])]],
  4: [
    9,
    [
      _,
      oneOf(
        [1, _, words, lang, _, _, [upTo(3), upTo(3), oneOf([], [1])]],
        [2, _, words, lang, _, _, _, [upTo(3), upTo(3)]],
        [4, _, words, lang],
      ),
    ],
  ],
  7: [14, [[words, lang, _, upTo(3), upTo(3), upTo(12)]]],
  8: [16, [[words, lang, upTo(2), oneOf(2, 3, 4)]]],
  9: [18, [_, [words, lang]]],
  11: [34, [_, [words, lang]]],
};

/** A file that the chat made. It cannot be ordered, so it has no options. */
const FILE_SLOT = 24;

function artifactRow(artifact: Artifact, whole = false): unknown[] {
  const { id, title, type, sources, status, options, createdAt } = artifact;
  const slot = type === 10 ? FILE_SLOT : OPTIONS[type]![0];
  const filled = row({ ...options, ...(status === 3 && output(artifact, whole)) });
  return row({
    0: id,
    1: title,
    2: type,
    3: sources,
    4: status,
    10: time(artifact.modifiedAt ?? createdAt),
    15: time(createdAt),
    19: 1,
    20: artifact.revises && [artifact.revises],
    ...(status === 6 && { 30: [[['A plain style'], ['Slide 1: tea']]] }),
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

/** Work that was made in the web app or by the chat. */
export function addArtifact(notebook: Notebook, title: string, type: number, extra: Partial<Artifact> = {}): Artifact {
  return addAudio(notebook, title, { type, options: [], ...extra });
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
  rc3d8d(params, caller) {
    demand(params, [[uuid, filledText], [['title']]]);
    const [id, title] = params[0];
    const found = find(caller, id);
    return found ? artifactRow(Object.assign(found.item, { title, modifiedAt: clock.now() }), true) : [];
  },
  Rytqqe(params, caller) {
    demand(params, [STUDIO_CTX, uuid]);
    const found = find(caller, params[1]);
    if (!found) throw new Status(5);
    const reply = [artifactRow(Object.assign(found.item, { status: 1, modifiedAt: clock.now() }))];
    if (!found.notebook.holdsWork) caller.state.later(() => Object.assign(found.item, { status: 3 }));
    return reply;
  },
  KmcKPe(params, caller) {
    demand(params, [[2], uuid, [listOf([oneOf(0, upTo(1000)), filledText])]]);
    const found = find(caller, params[1]);
    if (!found) throw new Status(5);
    const { id, title, type, status, sources, options } = found.item;
    if (type !== 8 || status !== 3) throw new Status(9);
    const deck = {
      ...made(caller.account.email),
      title: `${title} (2)`,
      type,
      status: 1,
      sources,
      options: row({ 0: options[0], 5: params[2] }),
      revises: id,
    };
    found.notebook.artifacts.push(deck);
    const reply = [row({ ...artifactRow(deck), 10: _, 15: _, 19: _ })];
    if (!found.notebook.holdsWork) caller.state.later(() => Object.assign(deck, { status: 3 }));
    return reply;
  },
  V5N4be(params, caller) {
    if (!fits(params, [[2], uuid])) throw new Status(3);
    const found = find(caller, params[1]);
    if (found) found.notebook.artifacts = found.notebook.artifacts.filter((artifact) => artifact !== found.item);
    return [];
  },
};
