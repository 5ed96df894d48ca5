import { useState } from 'preact/hooks';
import type { KindName } from '../../shared/contracts/index.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import { Folder, type Showing, type Status, Title } from './popup-parts.tsx';
import { clock } from './popup-time.ts';
import type { Act } from './worker-client.ts';

type Row = Status['writes'][number];

interface Wording {
  doing: string;
  where: string;
  /** What a person sees if the write has not landed. */
  ifNotDone: string;
}

const MISSING = 'it is missing';
const STILL_THERE = 'it is still there';

const WORDING: Record<string, Wording> = {
  notebook: { doing: 'Creating', where: 'the notebooks', ifNotDone: MISSING },
  note: { doing: 'Adding', where: 'the notes', ifNotDone: MISSING },
  'note-update': { doing: 'Changing', where: 'the notes', ifNotDone: 'it is unchanged' },
  'note-append': { doing: 'Adding to', where: 'the notes', ifNotDone: 'the new text is missing' },
  'note-deletion': { doing: 'Deleting', where: 'the notes', ifNotDone: STILL_THERE },
  source: { doing: 'Adding', where: 'the sources', ifNotDone: MISSING },
  'source-rename': { doing: 'Renaming', where: 'the sources', ifNotDone: 'it has its old title' },
  'source-deletion': { doing: 'Deleting', where: 'the sources', ifNotDone: STILL_THERE },
  artifact: { doing: 'Making', where: 'the Studio', ifNotDone: MISSING },
  'artifact-deletion': { doing: 'Deleting', where: 'the Studio', ifNotDone: STILL_THERE },
  research: { doing: 'Researching', where: 'the sources', ifNotDone: 'no such research shows' },
  'chat-question': { doing: 'Asking', where: 'the chat', ifNotDone: MISSING },
} satisfies Partial<Record<KindName, Wording>>;

/** Another profile's write can be of a kind that this build does not know. */
const ANY_KIND: Wording = { doing: 'Writing', where: 'the contents', ifNotDone: 'it was not done' };

function linkTo({ notebookId, account }: Row): string {
  const path = notebookId ? `/notebook/${notebookId}` : '/';
  return `${NOTEBOOK_ORIGIN}${path}?${new URLSearchParams({ authuser: account })}`;
}

function describeCheck({ check }: Row): string {
  if (!check) return 'Not checked from here yet.';
  const at = clock(check.at);
  if (check.found === 'failure') return `The check failed (${at}). ${check.problem}`;
  if (check.found === 'busy')
    return `The check may have left this out, as other work was under way (${at}). Check again.`;
  return `Checked (${at}): no sign that it was done.`;
}

function WriteRow({ write, isChecking, act }: { write: Row; isChecking: boolean; act: Act }) {
  const { ids, kind, operation, label, at, account, client, project, notebookId, notebookTitle, check } = write;
  const { doing, where, ifNotDone } = WORDING[kind] ?? ANY_KIND;
  return (
    <li class="item attention">
      <div class="row">
        <div class="grow">
          {doing}{' '}
          <b>
            <Title>{label}</Title>
          </b>{' '}
          {ids.length > 1 && `and ${ids.length - 1} more`}
          <div class="muted">
            {operation} · {clock(at)}
            {client && (
              <>
                {' '}
                · <Title>{client}</Title>
              </>
            )}
          </div>
          <Folder path={project} />
        </div>
        <button type="button" onClick={() => act('releaseWrite', ids)}>
          Release
        </button>
      </div>
      <p>
        Look in {where} of{' '}
        <a href={linkTo(write)} target="_blank" rel="noreferrer">
          <Title>{notebookTitle ?? (notebookId ? 'its notebook' : 'NotebookLM')}</Title>
        </a>{' '}
        as <span class="quoted">{account}</span>. If {ifNotDone}, release it so that it can be sent again.
      </p>
      <div class={check?.found === 'failure' && !isChecking ? 'failed quoted' : 'muted'} role="status">
        {isChecking ? 'Checking…' : describeCheck(write)}
      </div>
    </li>
  );
}

export function UnknownWrites({ writes, act }: Showing<'writes'>) {
  const [isChecking, setChecking] = useState(false);
  if (!writes.length) return null;
  async function check(): Promise<void> {
    setChecking(true);
    await act('checkWrites', null);
    setChecking(false);
  }
  return (
    <section>
      <div class="row">
        <h2 class="grow">Unresolved writes</h2>
        <button type="button" onClick={check}>
          Check again
        </button>
      </div>
      <ul class="card">
        {writes.map((write) => (
          <WriteRow key={write.ids[0]} write={write} isChecking={isChecking} act={act} />
        ))}
      </ul>
      <p class="muted">Google's reply was lost, so a write here may or may not have been done.</p>
    </section>
  );
}
