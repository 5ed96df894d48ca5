import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { type Allowlist, entryFor } from '../../shared/allowlist.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import type { NotebookRow } from '../person/notebooks.ts';
import { describeTerms, Quoted, READ_ONLY } from './parts.tsx';
import { type Act, ask, type ResultOf } from './worker-client.ts';

type Status = ResultOf<'status'>;

function clock(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString([], isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

export function CurrentTab({ allowlist, act }: { allowlist: Allowlist; act: Act }) {
  const [notebook, setNotebook] = useState<NotebookRow>();
  useEffect(() => {
    void browser.tabs
      .query({ active: true, lastFocusedWindow: true })
      .then(async ([tab]) => setNotebook(tab?.url ? (await ask('notebookAt', tab.url)).value : undefined));
  }, []);
  if (!notebook?.account) return null;
  const { id, title, account } = notebook;
  const entry = entryFor(allowlist, id, account);
  return (
    <section>
      <h2>This tab</h2>
      <div class="card item row">
        <span class="grow">
          <Quoted>{title}</Quoted>
        </span>
        {entry ? (
          <span class="muted fixed">{describeTerms(entry)}</span>
        ) : (
          <button
            type="button"
            class="primary"
            onClick={() => act('edit', { edit: 'allow', entry: { ...READ_ONLY, id, account }, title })}
          >
            Allow this notebook
          </button>
        )}
      </div>
    </section>
  );
}

export function Clients({ clients, act }: Pick<Status, 'clients'> & { act: Act }) {
  return (
    <section>
      <h2>Clients</h2>
      {!clients.length && <p class="card item muted">None yet. A client shows here from its first call.</p>}
      <ul class="card">
        {clients.map(({ session, client, notebook, wanted }) => (
          <li key={session} class={wanted ? 'item attention' : 'item'}>
            <div class="row">
              <div class="grow">
                <b>
                  <Quoted>{client}</Quoted>
                </b>
                <div class="muted">
                  {notebook ? (
                    <>
                      Locked to <Quoted>{notebook.title}</Quoted>
                    </>
                  ) : (
                    'No notebook selected'
                  )}
                </div>
              </div>
              {notebook && (
                <button type="button" onClick={() => act('releaseLock', session)}>
                  Release
                </button>
              )}
            </div>
            {wanted && (
              <div class="row">
                <span class="grow">
                  Asked for{' '}
                  <b>
                    <Quoted>{wanted.title}</Quoted>
                  </b>
                </span>
                <button type="button" onClick={() => act('keepLock', session)}>
                  Dismiss
                </button>
                <button type="button" class="primary" onClick={() => act('switchLock', { session, id: wanted.id })}>
                  Switch
                </button>
              </div>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function UnknownWrites({ writes, act }: Pick<Status, 'writes'> & { act: Act }) {
  const [checking, setChecking] = useState<'now' | 'done'>();
  if (!writes.length) return null;
  async function check(): Promise<void> {
    setChecking('now');
    await act('checkWrites', null);
    setChecking('done');
  }
  return (
    <section>
      <div class="row">
        <h2 class="grow">Unresolved writes</h2>
        <span class="muted" role="status">
          {checking && (checking === 'now' ? 'Checking…' : 'Still not seen')}
        </span>
        <button type="button" onClick={check}>
          Check again
        </button>
      </div>
      <ul class="card">
        {writes.map(({ ids, operation, label, at, notebookId, notebookTitle }) => (
          <li key={ids[0]} class="item attention row">
            <div class="grow">
              <b>
                <Quoted>{label}</Quoted>
              </b>{' '}
              {ids.length > 1 && `and ${ids.length - 1} more`}
              <div class="muted">
                {operation} · {clock(at)} ·{' '}
                <a href={NOTEBOOK_ORIGIN + (notebookId && `/notebook/${notebookId}`)} target="_blank" rel="noreferrer">
                  <Quoted>{notebookTitle ?? 'Open NotebookLM'}</Quoted>
                </a>
              </div>
            </div>
            <button type="button" onClick={() => act('releaseWrite', ids)}>
              Release
            </button>
          </li>
        ))}
      </ul>
      <p class="muted">
        Google's reply was lost. If one is not in its notebook, release it so that it can be sent again.
      </p>
    </section>
  );
}

export function Activity({ calls }: Pick<Status, 'calls'>) {
  if (!calls.length) return null;
  return (
    <section>
      <h2>Recent activity</h2>
      <ul class="log">
        {calls.map(({ number, at, client, operation, failure }) => (
          <li key={number} class="row">
            <span class="muted fixed">{clock(at)}</span>
            <span class="grow">
              <Quoted>{client}</Quoted>
            </span>
            <code class="fixed">{operation}</code>
            {failure && <span class="failed fixed">{failure.toLowerCase().replaceAll('_', ' ')}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
