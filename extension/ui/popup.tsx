import type { Reply } from './worker-client.ts';
import '../no-eval.ts';
import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { damageOf } from '../../shared/allowlist.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import { counted } from '../../shared/text.ts';
import { Heading, Problem, show } from './parts.tsx';
import { Activity } from './popup-activity.tsx';
import { WaitingApproval } from './popup-approval.tsx';
import { Clients } from './popup-clients.tsx';
import { CurrentTab } from './popup-tab.tsx';
import { UnknownWrites } from './popup-writes.tsx';
import { useAct, useReading } from './worker-client.ts';

const STATUS_EVERY_MS = 1000;

function State({ is, children }: { is?: 'good' | 'bad'; children: ComponentChildren }) {
  return <li class={`state ${is ?? ''}`}>{children}</li>;
}

function Connection({ status }: { status: Reply<'status'> | undefined }) {
  if (!status) return <State>Connecting…</State>;
  if (status.value?.allowlist) return <State is="good">Connected to this computer</State>;
  return <State is="bad">Not connected to this computer</State>;
}

function SignIn() {
  const [accounts] = useReading('accounts');
  if (!accounts) return <State>Checking the sign-in…</State>;
  if (accounts.error) return <State is="bad">Google cannot be reached</State>;
  if (accounts.value?.length) return <State is="good">Signed in as {accounts.value.join(', ')}</State>;
  return (
    <State is="bad">
      Signed out.{' '}
      <a href={NOTEBOOK_ORIGIN} target="_blank" rel="noreferrer">
        Sign in to NotebookLM
      </a>
    </State>
  );
}

/** The first click of two can put another row's button under the pointer. */
function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function Popup() {
  const [reply, refresh] = useReading('status', STATUS_EVERY_MS);
  const [act, failure] = useAct(refresh);
  const { allowlist, linkProblem, approval, clients = [], writes = [], calls = [] } = reply?.value ?? {};
  return (
    <main class="popup" onClickCapture={dropRepeatedClick}>
      <Heading>NotebookLM MCP Bridge</Heading>
      <ul>
        <Connection status={reply} />
        <SignIn />
      </ul>
      <Problem>{reply?.error?.problem ?? linkProblem ?? damageOf(allowlist) ?? failure}</Problem>
      <WaitingApproval approval={approval} act={act} />
      {allowlist && <CurrentTab allowlist={allowlist} act={act} />}
      <UnknownWrites writes={writes} act={act} />
      {(allowlist || clients.length > 0) && <Clients clients={clients} act={act} />}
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
