import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { type Allowlist, entryFor } from '../../shared/allowlist.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import type { NotebookRow } from '../person/notebooks.ts';
import { describeTerms, READ_ONLY } from './parts.tsx';
import { Title } from './popup-parts.tsx';
import { useReply } from './use-replies.ts';
import { type Act, ask } from './worker-client.ts';

interface Props {
  allowlist: Allowlist;
  act: Act;
}

function useNotebookAddress(): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    void browser.tabs.query({ active: true, currentWindow: true }).then(([tab]) => setAddress(tab?.url));
  }, []);
  return NotebookId.safeParse(address).success ? address : undefined;
}

function Terms({ notebook: { id, title, account }, allowlist, act }: Props & { notebook: NotebookRow }) {
  if (!account) return null;
  const entry = entryFor(allowlist, id, account);
  if (entry) return <span class="muted terms">{describeTerms(entry)}</span>;
  return (
    <button
      type="button"
      class="primary"
      onClick={() => act('edit', { edit: 'allow', entry: { ...READ_ONLY, id, account }, title })}
    >
      Allow this notebook
    </button>
  );
}

export function CurrentTab(props: Props) {
  const address = useNotebookAddress();
  const [round, setRound] = useState(0);
  const attempt = address && `${round} ${address}`;
  const reply = useReply(attempt, () => ask('notebookAt', address ?? ''), 0);
  const tabAccount = useReply(attempt, () => ask('accountOfTab', address ?? ''), 0);
  if (!address) return null;
  const notebook = reply?.value;
  return (
    <section>
      <h2>This tab</h2>
      <div class="card item row">
        <div class="grow">
          {!reply && 'Asking Google…'}
          {notebook && <Title>{notebook.title}</Title>}
          {reply?.error && (
            <div class="failed quoted" role="alert">
              {reply.error.problem}
            </div>
          )}
          <div class="muted quoted">{notebook?.account ?? tabAccount?.value}</div>
        </div>
        {notebook && <Terms notebook={notebook} {...props} />}
        {reply?.error && (
          <button type="button" onClick={() => setRound(round + 1)}>
            Try again
          </button>
        )}
      </div>
    </section>
  );
}
