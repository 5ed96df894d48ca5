import '../no-eval.ts';
import type { ComponentChildren } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { damageOf } from '../../shared/allowlist.ts';
import type { AllowlistEdit } from '../../shared/messages.ts';
import { NOTEBOOK_ORIGIN, NotebookId } from '../../shared/notebook-link.ts';
import { fold, matchesWords } from '../../shared/text.ts';
import { NotebookItem } from './notebook-item.tsx';
import { distinct, entryOf, keyOf, type Row, useRows } from './notebook-rows.ts';
import { Heading, Problem, show, type Terms } from './parts.tsx';
import { PinHint } from './pin-hint.tsx';
import { useReply } from './use-replies.ts';
import { ask, useReading } from './worker-client.ts';

const STATUS_EVERY_MS = 2000;

/** Google lists only recent notebooks, so a pasted link finds any other. */
function usePasted(search: string, round: number) {
  const { data: id } = NotebookId.safeParse(search);
  const reply = useReply(id && search, () => ask('notebookAt', search), round);
  return id ? { id, row: reply?.value, problem: reply?.error?.problem } : undefined;
}

function whyEmpty(search: string, onlyAllowed: boolean): string {
  const linkFault = /^\s*https?:/i.test(search) && NotebookId.safeParse(search).error?.issues[0]?.message;
  if (linkFault) return `That link cannot be used: ${linkFault}.`;
  const none = fold(search) || onlyAllowed ? 'No notebook matches.' : 'No notebooks yet.';
  return `${none} Google lists only those that you opened lately; paste a link above to find any other.`;
}

function Notice({ children, onRetry }: { children: ComponentChildren; onRetry?: () => void }) {
  return (
    <div class="card item row notice" role="status">
      <span class="grow">{children}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

function Page() {
  const [status, refreshStatus] = useReading('status', STATUS_EVERY_MS);
  const allowlist = status?.value?.allowlist;
  const fault = status?.error?.problem ?? status?.value?.linkProblem ?? damageOf(allowlist);
  const [failure, setFailure] = useState<string>();
  // A click that failed on a broken file or link is old news once that is mended.
  useEffect(() => {
    if (fault && failure) setFailure(undefined);
  }, [fault, failure]);

  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((round) => round + 1), []);
  useEffect(() => {
    // The person may have signed in or made a notebook in another tab.
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);

  // An unticked row stays in its place and keeps its terms, so that a slip costs one click.
  const [revoked, setRevoked] = useState(new Map<string, { row: Row; terms: Terms }>());
  const revokedRows = [...revoked.values()].map(({ row }) => row);
  const { rows, signIn, accounts, lists, isLoaded, isSlow } = useRows(allowlist, revokedRows, round);
  const [search, setSearch] = useState('');
  const [onlyAllowed, setOnlyAllowed] = useState(false);
  const pasted = usePasted(search, round);
  const isWanted = (row: Row) => !onlyAllowed || entryOf(allowlist, row) || revoked.has(keyOf(row));
  const shown = pasted
    ? distinct([...(pasted.row ? [pasted.row] : []), ...rows.filter(({ id }) => id === pasted.id)])
    : rows.filter((row) => isWanted(row) && matchesWords(row.title, search));
  const groups = Map.groupBy(shown, ({ account }) => account);

  async function edit(change: AllowlistEdit): Promise<void> {
    setFailure((await ask('edit', change)).error?.problem);
    await refreshStatus();
  }

  const waiting = isSlow ? (
    <Notice onRetry={reload}>Google is slow to answer.</Notice>
  ) : (
    <Notice>Loading your notebooks…</Notice>
  );

  function listNotice(account: string | undefined) {
    if (pasted || !account || !accounts.includes(account)) return undefined;
    const list = lists.get(account);
    if (!list) return waiting;
    const problem = list.error?.problem ?? list.value?.problem;
    return problem && <Notice onRetry={reload}>{problem}</Notice>;
  }

  function pageNotice() {
    if (signIn?.error?.code === 'AUTH_REQUIRED')
      return (
        <Notice>
          This browser is not signed in.{' '}
          <a href={NOTEBOOK_ORIGIN} target="_blank" rel="noreferrer">
            Sign in to NotebookLM
          </a>
          , then come back.
        </Notice>
      );
    if (pasted?.problem) return <Notice onRetry={reload}>That link cannot be opened. {pasted.problem}</Notice>;
    if (pasted) return !shown.length && <Notice>Opening that link…</Notice>;
    if (!signIn) return waiting;
    if (signIn.error) return <Notice onRetry={reload}>{signIn.error.problem}</Notice>;
    if (shown.length || !isLoaded || accounts.some(listNotice)) return undefined;
    return (
      <p class="card empty" role="status">
        {whyEmpty(search, onlyAllowed)}
      </p>
    );
  }

  return (
    <main class="wide">
      <Heading>Notebooks that agents may use</Heading>
      <p class="lead">Tick a notebook to let an agent read it and ask about it. Agents never learn of the others.</p>
      <Problem>{fault ?? failure}</Problem>
      <PinHint />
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
          Allowed only ({rows.filter((row) => entryOf(allowlist, row)).length})
        </label>
      </search>
      {pageNotice()}
      {[...new Set([...accounts, ...groups.keys()])]
        .filter((account) => groups.has(account) || listNotice(account))
        .map((account) => (
          <section key={account ?? ''}>
            <h2>{account ?? 'Any account'}</h2>
            {listNotice(account)}
            <ul class="card">
              {groups.get(account)?.map((row) => (
                <NotebookItem
                  key={row.id}
                  notebook={row}
                  entry={entryOf(allowlist, row)}
                  formerTerms={revoked.get(keyOf(row))?.terms}
                  disabled={!allowlist || Boolean(fault)}
                  edit={edit}
                  onRevoke={(terms) => setRevoked((earlier) => new Map(earlier).set(keyOf(row), { row, terms }))}
                />
              ))}
            </ul>
          </section>
        ))}
    </main>
  );
}

show(<Page />);
