import {
  type ListedKindName,
  STUDIO_KIND_NAMES,
  STUDIO_KINDS,
  type StudioKindName,
  type StudioValues,
} from '../../../shared/studio-kinds.ts';
import { type Call, CLIENT, type WriteCall } from '../../google/batchexecute.ts';
import type { Note } from '../../google/note-row.ts';
import { at, drift, listAt, named, numberAt, required, rowWith, textAt, timeAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';

const FILE_TYPE = 10;
const KNOWN_TYPES = [1, 4, 8, 10, 14, 2, 3, 6];
export const STUDIO_CTX = [2, null, null, CLIENT, [KNOWN_TYPES]];
const STATUSES = {
  1: 'queued',
  2: 'generating',
  3: 'ready',
  4: 'failed',
  5: 'suggested',
  6: 'in_review',
  7: 'scheduled',
} as const;

export type Artifact = ReturnType<typeof decodeArtifact> & { note?: Note };

function kindOf(row: unknown): ListedKindName | 'other' {
  if (numberAt(row, 2) === FILE_TYPE) return 'file';
  const isOfKind = (name: StudioKindName) => {
    const { type, at: place, slots, complete } = STUDIO_KINDS[name];
    return (
      numberAt(row, 2) === type && (!slots.variant || at(row, ...place, ...slots.variant) === complete?.({}).variant)
    );
  };
  return STUDIO_KIND_NAMES.find(isOfKind) ?? 'other';
}

/** What the row of a file says of it. */
export function fileIn(row: unknown) {
  return { name: textAt(row, 24, 0), mime: textAt(row, 24, 1), place: [24, 3] };
}

export function decodeArtifact(row: unknown) {
  return {
    id: required('the id of an artifact', textAt(row, 0)),
    title: textAt(row, 1) || (fileIn(row).name ?? ''),
    kind: kindOf(row),
    status: named(STATUSES, numberAt(row, 4)),
    sourceIds: listAt('the sources of an artifact', row, 3).flatMap((source) => textAt(source, 0, 0) ?? []),
    createdAt: timeAt(row, 15),
    /** It holds signed URLs, so it stays in the worker. */
    row,
  };
}

/** An older mind map, with its tree where a newer one has it. Google's Studio calls do not know its id. */
export function mindMapFrom(note: Note): Artifact {
  const { id, title, content, createdAt } = note;
  const row = withValue([], STUDIO_KINDS.mind_map.files.json ?? [], content);
  return { id, title, kind: 'mind_map', status: 'ready', sourceIds: [], createdAt, row, note };
}

export function isUnderWay({ status }: Artifact): boolean {
  return status !== 'ready' && status !== 'failed';
}

export function listArtifacts(notebook: string): Call<Artifact[]> {
  return {
    id: 'gArtLc',
    writes: false,
    notebook,
    params: [STUDIO_CTX, notebook, 'NOT artifact.status = "ARTIFACT_STATUS_SUGGESTED"'],
    decode: (result, unread) =>
      understood('artifact', listAt('the list of artifacts', result, 0), decodeArtifact, unread),
  };
}

/** Only this has the content of a quiz, flashcards or a mind map. */
export function getArtifact(notebook: string, id: string): Call<Artifact> {
  return {
    id: 'v9rmvd',
    writes: false,
    notebook,
    params: [id, [2, null, null, CLIENT, [[...KNOWN_TYPES, 7]]]],
    decode(result) {
      const artifact = decodeArtifact(at(result, 0));
      if (artifact.id !== id) throw drift('another artifact than the one asked for');
      return artifact;
    },
  };
}

function withValue(row: unknown, [index, ...rest]: number[], value: unknown): unknown {
  if (index === undefined) return value;
  const slots: unknown[] = Array.isArray(row) ? row : [];
  return rowWith({ ...slots, [index]: withValue(slots[index], rest, value) } as Record<number, unknown>);
}

export interface Order {
  kind: StudioKindName;
  values: Partial<StudioValues>;
  sourceIds: string[];
  noteIds: string[];
}

export function generateArtifact(notebook: string, { kind, values, sourceIds, noteIds }: Order): WriteCall<Artifact> {
  const { type, at: place, slots } = STUDIO_KINDS[kind];
  const all: Partial<StudioValues> = { ...values, sources: [...sourceIds, ...noteIds].map((id) => [id]) };
  const sources = [...sourceIds.map((id) => [[id]]), ...noteIds.map((id) => rowWith({ 6: [id, 2] }))];
  const spec = Object.entries(slots).reduce<unknown>(
    (spec, [name, slot]) => (all[name] === undefined ? spec : withValue(spec, [...place, ...slot], all[name])),
    [null, null, type, sources],
  );
  return {
    id: 'R7cb6c',
    writes: true,
    notebook,
    params: [STUDIO_CTX, notebook, spec],
    decode: (result) => decodeArtifact(at(result, 0)),
  };
}

/** Google fills in what a request left open, such as the language, and may leave a code out of its echo. */
export function echoes({ kind, row }: Artifact, order: Pick<Order, 'kind' | 'values'>): boolean {
  if (kind !== order.kind) return false;
  const { at: place, slots } = STUDIO_KINDS[kind];
  return Object.entries(slots).every(([name, slot]) => {
    const [sent, echoed] = [order.values[name], at(row, ...place, ...slot)];
    if (name === 'prompt') return (echoed ?? '') === (sent ?? '');
    return typeof sent !== 'number' || echoed === undefined || echoed === sent;
  });
}

export function deleteArtifact(notebook: string, id: string): WriteCall<void> {
  return { id: 'V5N4be', writes: true, notebook, params: [[2], id], decode() {} };
}
