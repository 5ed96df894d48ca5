import { invalid } from '../../../shared/errors.ts';
import type { ServerPart } from '../session/part.ts';
import { askCells } from './ask-cells.ts';
import { cellKey, cellsOf, digestOf, needsAsking, type Table } from './cells.ts';
import { BatchFolder } from './folder.ts';
import { asCsv, asJson, asMarkdown } from './formats.ts';
import { reportOn } from './report.ts';
import { subjectsOf } from './subjects.ts';

const MOST_CELLS = 10_000;

export const runBatch: ServerPart<'query_batch'> = async (input, session, activity) => {
  const { each, source_ids, destination_dir = '.' } = input;
  const lock = await session.checkLock(input.notebook_id, activity);
  const { notebook_id, notebook_title } = lock;
  const folder = new BatchFolder(destination_dir, notebook_id, await session.roots());
  const questions = [...new Set(input.questions.map((question) => question.normalize()))];
  const { subjects, ...leftOut } = await subjectsOf(input, lock, session, activity);
  const size = questions.length * subjects.length;
  if (size > MOST_CELLS)
    throw invalid(`That makes ${size} cells, and a batch holds ${MOST_CELLS}. Give fewer questions or sources.`);
  const common = { ...leftOut, notebook_id, notebook_title };

  function tableOnDisk(): Table {
    const outcomes = folder.read();
    const rows = subjects.map((subject) => ({
      subject,
      cells: questions.map((question) => ({ question, subject, outcome: outcomes.get(cellKey(question, subject)) })),
    }));
    return { title: notebook_title, each, questions, rows };
  }

  if (input.dry_run) {
    const meter = await session.send('batch_quota', { notebook_id }, activity).catch(() => undefined);
    return { ...reportOn(tableOnDisk()), dry_run: true, quota: meter?.quota, ...common };
  }
  return folder.alone(activity, async (takenOver) => {
    const table = tableOnDisk();
    const keep = folder.keep.bind(folder);
    const stopped = await askCells(cellsOf(table).filter(needsAsking), session, activity, { keep, takenOver });
    takenOver.throwIfAborted();
    // Sources come and go within one table, but another set of lent notebooks is another table.
    const notebooks = [...new Set(subjects.map(({ notebook_id }) => notebook_id))].sort();
    const id = digestOf(JSON.stringify([each, questions, source_ids?.toSorted(), notebooks])).slice(0, 8);
    const files = {
      csv: folder.writeTable(id, 'csv', asCsv(table)),
      markdown: folder.writeTable(id, 'md', asMarkdown(table)),
      json: folder.writeTable(id, 'json', asJson(table)),
    };
    return { ...reportOn(table, stopped), files, ...common };
  });
};
