import { filesIn, isBundle, readyIn } from './mirror.ts';
import type { Listing, Referee, Write } from './referee.ts';
import type { Run } from './runs.ts';

/** Google cannot tell who asks. These are the runs whose time and files fit. */
function possibleSenders({ at, files }: Write, runs: Run[]): Run[] {
  return runs.filter(
    (run) =>
      !run.isConflict &&
      run.start <= at &&
      at <= run.lastEffect &&
      files.every(([path, text]) => run.views.some((view) => view.get(path) === text)),
  );
}

/** A run that was alone has one. Beside others, any can be its last that follows the writes which only it can have sent. */
function lastListings(run: Run, { runs, listings, writes }: Referee): Listing[] {
  const own = writes.filter((write) => {
    const senders = possibleSenders(write, runs);
    return senders.length === 1 && senders[0] === run;
  });
  const from = own.at(-1)?.at ?? run.start;
  const served = listings.filter(({ at }) => from <= at && at <= run.end);
  const isAlone = runs.every((other) => other === run || other.lastEffect < run.start || other.start > run.end);
  return isAlone ? served.slice(-1) : served;
}

function untruths({ result, views }: Run, { sources, allIds }: Listing): string[] {
  const { added, updated, removed, failed, counts, leftovers = [] } = result;
  const ready = readyIn(sources);
  const leftIds: string[] = leftovers.map(({ source_id }: any) => source_id);
  const left = new Set(
    sources.filter(({ id }) => leftIds.includes(id)).flatMap((each) => filesIn(each).map(([path]) => path)),
  );
  const isTrue = (path: string, text: string | undefined) => {
    const held = ready.get(path) ?? [];
    const isRight = text === undefined ? !held.length : held.length > 0 && held.every((each) => each === text);
    if (failed.includes(path)) return !isRight;
    if (removed.includes(path)) return text === undefined && isRight;
    if (added.includes(path) || updated.includes(path)) return text !== undefined && isRight;
    return isRight || (text === undefined && left.has(path));
  };
  const paths = new Set<string>([...views.flatMap((view) => [...view.keys()]), ...ready.keys()]);
  for (const path of [...added, ...updated, ...removed, ...failed]) paths.add(path);
  const found = [...paths]
    .filter((path) => !views.some((view) => isTrue(path, view.get(path))))
    .map((path) => `${path} is [${ready.get(path) ?? ''}] there and [${views.map((view) => view.get(path))}] here`);

  if (result.sources.total !== sources.length) found.push(`there are ${sources.length} sources`);
  for (const id of leftIds) if (!allIds.includes(id)) found.push(`the leftover ${id} is not there`);
  // A folder that changed during the run can have been read halfway.
  const synced = [...views[0]!.keys()].filter((path) => !failed.includes(path)).length;
  if (views.length === 1 && counts.added + counts.updated + counts.unchanged !== synced)
    found.push(`${synced} files are synced`);
  return found;
}

function judgeReport(run: Run, referee: Referee): void {
  const { history } = referee;
  const listings = lastListings(run, referee);
  history.tally[listings.at(-1)?.sources.some(isBundle) ? 'reports on bundles' : 'reports on single files']++;
  if (run.who === 'the watcher') history.tally['reports by the watcher']++;
  if (run.result.counts.failed) history.tally['reports with failed files']++;
  const [closest = ['it read no listing after its last write']] = listings
    .map((listing) => untruths(run, listing))
    .sort((a, b) => a.length - b.length);
  if (closest.length) history.fail('false reports', `${run.who}: ${closest.join('; ')}`, run.end);
}

function judgeConflict(run: Run, { runs, writes, history }: Referee): void {
  history.tally.CONFLICT++;
  const during = writes.filter(({ at }) => run.start <= at && at <= run.end);
  if (during.some((write) => !possibleSenders(write, runs).length))
    history.fail('changes by a CONFLICT', run.who, run.end);
}

/** For when every run has ended. */
export function judgeRuns(referee: Referee): void {
  for (const run of referee.runs) {
    if (run.isConflict) judgeConflict(run, referee);
    else if (run.result?.counts) judgeReport(run, referee);
    else if (run.result) referee.history.tally.errors++;
  }
}
