import '../no-eval.ts';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { damageOf, entryFor } from '../../shared/allowlist.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import { fold, matchesWords } from '../../shared/text.ts';
import type { NotebookRow } from '../person/notebooks.ts';
import { NotebookItem } from './notebook-item.tsx';
import { Heading, Problem, show } from './parts.tsx';
import { ask, useAct, useReading } from './worker-client.ts';

const STATUS_EVERY_MS = 2000;

/** Google lists only recent notebooks, so a pasted link finds any other. */
function usePasted(search: string): NotebookRow[] {
  const [found, setFound] = useState<{ search: string; row?: NotebookRow }>();
  useEffect(() => {
    if (/[0-9a-f-]{36}/i.test(search))
      void ask('notebookAt', search).then(({ value }) => setFound({ search, row: value }));
  }, [search]);
  return found?.search === search && found.row ? [found.row] : [];
}

function Page() {
  const [status, refreshStatus] = useReading('status', STATUS_EVERY_MS);
  const [listing, reload] = useReading('notebooks');
  const [act, failure] = useAct(refreshStatus);
  const [search, setSearch] = useState('');
  const [onlyAllowed, setOnlyAllowed] = useState(false);
  const pasted = usePasted(search);
  useEffect(() => {
    // The person may have signed in or made a notebook in another tab.
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);

  const allowlist = status?.value?.allowlist;
  const fault = damageOf(allowlist);
  const all = listing?.value?.notebooks;
  const matching = useMemo(() => all?.filter(({ title }) => matchesWords(title, search)) ?? [], [all, search]);
  const entryOf = ({ id, account }: NotebookRow) => allowlist && entryFor(allowlist, id, account ?? '');
  const shown = pasted.length ? pasted : matching.filter((row) => !onlyAllowed || entryOf(row));
  const isSignedOut = listing?.error?.code === 'AUTH_REQUIRED';

  return (
    <main class="wide">
      <Heading>Notebooks that agents may use</Heading>
      <p class="lead">Tick a notebook to let an agent read it and ask about it. Agents never learn of the others.</p>
      <Problem>{status?.error?.problem ?? status?.value?.linkProblem ?? fault ?? failure}</Problem>
      <Problem>{isSignedOut ? undefined : (listing?.error?.problem ?? listing?.value?.problems.join(' '))}</Problem>
      <search class="row">
        <input
          class="grow"
          type="search"
          aria-label="Search notebooks"
          placeholder="Search, or paste a notebook's link"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <label class="fixed">
          <input type="checkbox" onChange={(event) => setOnlyAllowed(event.currentTarget.checked)} />
          Allowed only ({allowlist?.notebooks.length ?? 0})
        </label>
      </search>
      {[...Map.groupBy(shown, ({ account }) => account)].map(([account, notebooks]) => (
        <section key={account}>
          <h2>{account ?? 'No account'}</h2>
          <ul class="card">
            {notebooks.map((notebook) => (
              <NotebookItem
                key={notebook.id}
                notebook={notebook}
                entry={entryOf(notebook)}
                disabled={!allowlist || Boolean(fault)}
                act={act}
              />
            ))}
          </ul>
        </section>
      ))}
      {!shown.length && (
        <p class="card empty" role="status">
          {!listing && 'Loading your notebooks…'}
          {isSignedOut && (
            <>
              This browser is not signed in.{' '}
              <a href={NOTEBOOK_ORIGIN} target="_blank" rel="noreferrer">
                Sign in to NotebookLM
              </a>
              , then come back.
            </>
          )}
          {listing?.error && !isSignedOut && (
            <button type="button" onClick={reload}>
              Try again
            </button>
          )}
          {all &&
            !listing?.value?.problems.length &&
            (fold(search) || onlyAllowed ? 'No notebook matches. ' : 'No notebooks yet. ')}
          {all && 'Google lists only those that you opened lately; paste a link above to find any other.'}
        </p>
      )}
    </main>
  );
}

show(<Page />);
