import '../no-eval.ts';
import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { damageOf } from '../../shared/allowlist.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import { counted } from '../../shared/text.ts';
import { Heading, Problem, show } from './parts.tsx';
import { Activity, Clients, CurrentTab, UnknownWrites } from './popup-sections.tsx';
import { useAct, useReading } from './worker-client.ts';

const STATUS_EVERY_MS = 1000;

function State({ ok, children }: { ok: boolean | undefined; children: ComponentChildren }) {
  return <li class={`state ${ok === undefined ? '' : ok ? 'good' : 'bad'}`}>{children}</li>;
}

function SignIn() {
  const [accounts] = useReading('accounts');
  if (!accounts) return <State ok={undefined}>Checking the sign-in…</State>;
  if (accounts.error) return <State ok={false}>Google cannot be reached</State>;
  if (accounts.value?.length) return <State ok>Signed in as {accounts.value.join(', ')}</State>;
  return (
    <State ok={false}>
      Signed out.{' '}
      <a href={NOTEBOOK_ORIGIN} target="_blank" rel="noreferrer">
        Sign in to NotebookLM
      </a>
    </State>
  );
}

function Popup() {
  const [reply, refresh] = useReading('status', STATUS_EVERY_MS);
  const [act, failure] = useAct(refresh);
  const { allowlist, linkProblem, clients = [], writes = [], calls = [] } = reply?.value ?? {};
  return (
    <main class="popup">
      <Heading>NotebookLM MCP Bridge</Heading>
      <ul>
        <State ok={reply && Boolean(allowlist)}>
          {!reply ? 'Connecting…' : allowlist ? 'Connected to this computer' : 'Not connected to this computer'}
        </State>
        <SignIn />
      </ul>
      <Problem>{reply?.error?.message ?? linkProblem ?? damageOf(allowlist) ?? failure}</Problem>
      {allowlist && <CurrentTab allowlist={allowlist} act={act} />}
      <UnknownWrites writes={writes} act={act} />
      {allowlist && <Clients clients={clients} act={act} />}
      <div class="row spaced">
        <span class="grow muted">{allowlist && `${counted(allowlist.notebooks.length, 'notebook')} allowed`}</span>
        <button
          type="button"
          class={allowlist?.notebooks.length === 0 ? 'primary' : ''}
          onClick={() => browser.runtime.openOptionsPage()}
        >
          Choose notebooks
        </button>
      </div>
      <Activity calls={calls} />
    </main>
  );
}

show(<Popup />);
