import '../no-eval.ts';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { LIMITS } from '../../shared/limits.ts';
import { type Deed, DeedItem } from './activity-deed.tsx';
import { Heading, Problem, Quoted, show } from './parts.tsx';
import { ask, type Reply } from './worker-client.ts';

/** Rows that follow one another and are of one session. */
function bySession(deeds: Deed[]): Deed[][] {
  const runs: Deed[][] = [];
  for (const deed of deeds) {
    const last = runs.at(-1);
    if (last?.[0]?.session === deed.session) last.push(deed);
    else runs.push([deed]);
  }
  return runs;
}

function Page() {
  // The start of each page that was turned to. The list moves only on a click, so no row slips under the pointer.
  const [starts, setStarts] = useState<number[]>([]);
  const [reply, setReply] = useState<Reply<'activity'>>();
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [isClearing, setClearing] = useState(false);
  const load = useCallback(async () => setReply(await ask('activity', starts.at(-1) ?? null)), [starts]);
  useEffect(() => void load(), [load]);
  const { deeds = [], hasMore } = reply?.value ?? {};

  async function run(task: () => Promise<{ error?: { problem: string } }>): Promise<void> {
    setBusy(true);
    setFailure((await task()).error?.problem);
    const [newest] = deeds;
    setReply(await ask('activity', newest ? newest.order + 0.005 : null));
    setBusy(false);
    setClearing(false);
  }

  return (
    <main class="wide">
      <Heading>What agents did</Heading>
      <p class="lead">An undo never overwrites a later edit of a text, and says what cannot come back whole.</p>
      <Problem>{reply?.error?.problem ?? failure}</Problem>
      <div class="row">
        <span class="grow muted" role="status">
          {isBusy && 'Working…'}
        </span>
        <button type="button" disabled={isBusy} onClick={() => setStarts([])}>
          Show the newest
        </button>
      </div>
      {bySession(deeds).map((rows) => {
        const [{ id, session, client, project }] = rows as [Deed];
        return (
          <section key={id}>
            <div class="row session">
              <h2>
                <Quoted>{client}</Quoted>
                {project && (
                  <>
                    {' '}
                    in <Quoted>{project}</Quoted>
                  </>
                )}
              </h2>
              {rows.some(({ canUndo }) => canUndo) && (
                <button type="button" disabled={isBusy} onClick={() => run(() => ask('undoSession', session))}>
                  Undo all of this session
                </button>
              )}
            </div>
            <ul class="card">
              {rows.map((deed) => (
                <DeedItem
                  key={deed.id}
                  deed={deed}
                  isBusy={isBusy}
                  onUndo={() => run(() => ask('undoDeed', deed.id))}
                />
              ))}
            </ul>
          </section>
        );
      })}
      {reply && !deeds.length && <p class="card empty">Nothing yet. Each call of an agent shows here.</p>}
      <div class="row spaced">
        {starts.length > 0 && (
          <button type="button" onClick={() => setStarts(starts.slice(0, -1))}>
            Newer
          </button>
        )}
        {hasMore && (
          <button type="button" onClick={() => setStarts([...starts, deeds.at(-1)?.order ?? 0])}>
            Older
          </button>
        )}
      </div>
      <h2>What is stored</h2>
      <p class="muted">
        This browser profile keeps each call with its question or title, the text that an agent wrote in a note, and the
        text of each note and source from before it was changed or deleted. That is kept for {LIMITS.activityDays} days,
        up to {LIMITS.activityRecords.toLocaleString()} calls and {LIMITS.undoBytes / 2 ** 20} MiB of text. No agent can
        read it.
      </p>
      <div class="row">
        <button type="button" disabled={isBusy} onClick={() => setClearing(!isClearing)}>
          {isClearing ? 'Keep it' : 'Clear it all…'}
        </button>
        {isClearing && (
          <button type="button" class="primary" disabled={isBusy} onClick={() => run(() => ask('clearActivity', null))}>
            Clear, and give up every undo
          </button>
        )}
      </div>
    </main>
  );
}

show(<Page />);
