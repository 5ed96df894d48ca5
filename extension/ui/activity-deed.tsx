import { useState } from 'preact/hooks';
import { Quoted } from './parts.tsx';
import { ask, type ResultOf } from './worker-client.ts';

export type Deed = ResultOf<'activity'>['deeds'][number];

function Text({ name, children }: { name: string; children: string }) {
  return (
    <>
      <h3>{name}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <pre dir="auto" tabIndex={0}>
        {children}
      </pre>
    </>
  );
}

function NoteTexts({ id }: { id: string }) {
  const [texts, setTexts] = useState<ResultOf<'noteTexts'>>();
  const { before, written } = texts ?? {};
  return (
    <details onToggle={async () => setTexts((await ask('noteTexts', id)).value)}>
      <summary>Show the text</summary>
      {before && <Text name="Before">{`${before.title}\n\n${before.content}`}</Text>}
      {written && <Text name="The agent wrote">{written}</Text>}
      {texts && !before && !written && <p class="muted">It is no longer kept.</p>}
    </details>
  );
}

export function DeedItem({ deed, isBusy, onUndo }: { deed: Deed; isBusy: boolean; onUndo(): void }) {
  const { id, order, words, notebook, failure, undo, canUndo, isOfNote } = deed;
  const time = new Date(order).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const outcome =
    failure === 'MUTATION_UNKNOWN' ? 'The reply was lost' : `Not done: ${failure?.toLowerCase().replaceAll('_', ' ')}`;
  return (
    <li class="item deed">
      <div class="row">
        <div class="grow">
          <bdi>{words}</bdi>{' '}
          {notebook ? (
            <b>
              <Quoted>{notebook.title}</Quoted>
            </b>
          ) : (
            'the bridge'
          )}
          <div class="muted">
            {time}
            {notebook && ` · ${notebook.account}`}
            {failure && <span class="failed"> · {outcome}</span>}
          </div>
        </div>
        {canUndo && (
          <button type="button" disabled={isBusy} onClick={onUndo}>
            Undo
          </button>
        )}
        {undo?.isWhole && <span class="muted fixed">{undo.changed ? 'Undone' : 'Not undone'}</span>}
      </div>
      {undo?.remarks.map((remark) => (
        <p key={remark} class={undo.isWhole ? 'muted' : 'failed'}>
          {remark}
        </p>
      ))}
      {isOfNote && <NoteTexts id={id} />}
    </li>
  );
}
