import { join } from 'node:path';
import { Turns } from '../../../shared/async.ts';
import { permittedPath } from '../../files/roots.ts';
import type { ServerPart } from '../session/part.ts';
import { ExportFolder, folderFor, unwritable } from './folder.ts';
import { Plan } from './plan.ts';
import { Writer } from './writer.ts';

const TEXTS_PER_STEP = 64;
const MEDIA_PER_STEP = 4;
const MOST_NAMED = 25;

const turns = new Turns();

async function writeAll(plan: Plan, writer: Writer, withMedia: boolean | undefined): Promise<void> {
  try {
    await writer.update([...plan.sourcesAndNotes(), ...plan.attachments('text')], TEXTS_PER_STEP, 'sources and notes');
    if (withMedia) await writer.update(plan.attachments('media'), MEDIA_PER_STEP, 'media');
    await writer.update(plan.studioPages(), TEXTS_PER_STEP, 'Studio work');
  } finally {
    // What an export that stopped did save can be opened.
    await writer.update([plan.index()], 1, 'the index');
  }
}

export const export_notebook: ServerPart<'export_notebook'> = async (input, session, activity) => {
  const roots = await session.roots();
  const destination = permittedPath(input.destination_dir, roots);
  const run = async () => {
    const listing = await session.send('export_list', { notebook_id: input.notebook_id }, activity);
    const { notebook_id, notebook_title, items, not_understood } = listing;
    const path = permittedPath(folderFor(destination, notebook_id, notebook_title), roots);
    const folder = new ExportFolder(path, notebook_id);
    const plan = new Plan(listing, folder);
    const writer = new Writer(folder, notebook_id, session, activity);
    await writeAll(plan, writer, input.media);
    const { counts, edited, failed } = writer;
    const leftOut = [
      ...items.flatMap(({ title, id, obstacle }) => (obstacle ? { item: `${title} (${id})`, reason: obstacle } : [])),
      ...not_understood.map((item) => ({ item, reason: 'Google lists it in a form that is not understood.' })),
      ...writer.leftOut,
    ];
    const isCut = [edited, leftOut, failed].some(({ length }) => length > MOST_NAMED);
    return {
      folder: path,
      index: join(path, plan.index().entry.path),
      counts: { ...counts, edited: edited.length, left_out: leftOut.length, failed: failed.length },
      edited: edited.slice(0, MOST_NAMED),
      left_out: leftOut.slice(0, MOST_NAMED),
      failed: failed.slice(0, MOST_NAMED),
      truncated: isCut ? `Each list shows its first ${MOST_NAMED}.` : undefined,
      notebook_id,
      notebook_title,
    };
  };
  return turns.take([destination], run).catch((error) => Promise.reject(unwritable(destination, error)));
};
