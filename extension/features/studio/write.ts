import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { type ErrorBody, errorBody, failure, hasCode, invalid } from '../../../shared/errors.ts';
import { STUDIO_KINDS, type StudioValues } from '../../../shared/studio-kinds.ts';
import type { Plan } from '../../journal/kind.ts';
import type { Handler } from '../../pipeline/context.ts';
import { usableSources } from '../sources/usable.ts';
import { artifactCreation, artifactDeletion } from './kinds.ts';
import { googleLanguage } from './language.ts';
import { mindMapNotesIn } from './listing.ts';
import { finishedArtifact } from './read.ts';
import { type Artifact, deleteArtifact, generateArtifact, type Order } from './wire.ts';

type Request = Omit<WorkerInput<'generate_artifact'>, 'source_ids' | 'timeout_ms' | 'idempotency_key' | 'notebook_id'>;

/** What the caller chose. It identifies the request in the journal, so it must not follow changes in Google's forms. */
export function choicesOf({ kind, prompt, language, ...words }: Request): Order['values'] {
  const { options, complete } = STUDIO_KINDS[kind];
  const given: Record<string, string | undefined> = words;
  const stray = Object.keys(given).find((name) => given[name] !== undefined && !options[name]);
  if (stray)
    throw invalid(
      `A ${kind} has no ${stray}. Its options are: ${[...Object.keys(options), 'prompt', 'language'].join(', ')}.`,
    );
  const values: StudioValues = { prompt: prompt || null, language: language?.replace('-', '_') ?? null };
  for (const [name, codes] of Object.entries(options)) {
    const [, code] =
      Object.entries(codes).find(([word]) => word === (given[name]?.replace(/[ -]/g, '_') ?? word)) ?? [];
    if (code === undefined) throw invalid(`The ${name} of a ${kind} is one of: ${Object.keys(codes).join(', ')}.`);
    values[name] = code;
  }
  const whole = { ...values, ...complete?.(values) };
  if (whole.prompt === '') throw invalid(`That ${kind} needs a prompt that says what to write.`);
  const dropped = Object.entries({ ...given, language }).find(
    ([name, word]) => word && values[name] && (whole[name] ?? null) === null,
  );
  if (dropped) throw invalid(`Google takes no ${dropped[0]} for that format of ${kind}. Leave it out.`);
  return whole;
}

export function valuesOf(request: Request): Order['values'] {
  const choices = choicesOf(request);
  const language = request.language ? googleLanguage(request.language) : null;
  return { ...choices, language, ...STUDIO_KINDS[request.kind].asSent?.(choices) };
}

export const generate_artifact: Handler<'generate_artifact'> = async (
  { source_ids, timeout_ms, idempotency_key, notebook_id, ...request },
  context,
) => {
  const { view, write, progress } = context;
  const { kind } = request;
  const choices = choicesOf(request);
  const order: Order = { kind, values: valuesOf(request), sourceIds: [], noteIds: [] };
  let leftOut = {};
  const { writes, listing, report } = await write({
    kind: artifactCreation,
    // A retry is the same request even if a source has turned ready since.
    items: [
      {
        intent: order,
        identity: [kind, choices, source_ids?.toSorted()],
        label: [kind, request.prompt].filter(Boolean).join(': '),
      },
    ],
    async prepare() {
      const objection = STUDIO_KINDS[kind].objection?.(choices);
      if (objection) throw invalid(`${objection}. Change one of the two options.`);
      const { report, ...ids } = usableSources(await view.notebook(), source_ids);
      Object.assign(order, ids);
      leftOut = report;
      progress({ message: `Starting the ${kind}` });
    },
    send: async (sender) => [await sender.send(generateArtifact(view.locked.id, order))],
  });
  const id = writes[0]?.objectId ?? '';
  const seen = listing.things.find((artifact) => artifact.id === id);
  let [artifact, problem]: [Artifact?, ErrorBody?] = [seen];
  try {
    if (timeout_ms) artifact = await finishedArtifact(seen ?? { id, kind }, context);
  } catch (error) {
    // The work has started, so only its own failure is an error. A fault in watching it is not.
    problem = errorBody(error);
    if (problem.artifact_id) throw error;
  }
  return {
    artifact_id: id,
    kind,
    status: artifact?.status ?? 'queued',
    title: artifact?.status === 'ready' ? artifact.title : undefined,
    problem,
    ...leftOut,
    ...report,
  };
};

export function artifactDeletionOf(notebook: string, id: string): Plan<{ id: string }, Artifact> {
  return {
    kind: artifactDeletion,
    items: [{ intent: { id }, label: `artifact ${id}` }],
    send: (sender) => sender.send(deleteArtifact(notebook, id)).then(() => undefined),
  };
}

export const delete_artifact: Handler<'delete_artifact'> = async ({ artifact_id }, { view, write }) => {
  const { report } = await write(artifactDeletionOf(view.locked.id, artifact_id)).catch(async (error) => {
    // A note is deleted only under the guards of notes.
    const maps = hasCode(error, 'NOT_FOUND') ? await mindMapNotesIn(view).catch(() => []) : [];
    const note = maps.find(({ id }) => id === artifact_id)?.note;
    throw note ? failure('artifact_is_note', { is_marked: note.isMindMap }) : error;
  });
  return { artifact_id, ...report };
};
