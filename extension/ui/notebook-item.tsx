import { useEffect, useState } from 'preact/hooks';
import type { Entry } from '../../shared/allowlist.ts';
import { counted } from '../../shared/text.ts';
import type { NotebookRow } from '../person/notebooks.ts';
import { describeTerms, Quoted, READ_ONLY, type Terms, TermsEditor } from './parts.tsx';
import type { Act } from './worker-client.ts';
import { ask } from './worker-client.ts';

export function NotebookItem({
  notebook,
  entry,
  disabled,
  act,
}: {
  notebook: NotebookRow;
  entry?: Entry;
  disabled: boolean;
  act: Act;
}) {
  const { id, title, account, emoji, sourceCount } = notebook;
  // Shown from the click until the file has been read back.
  const [saving, setSaving] = useState<{ terms?: Terms }>();
  const [isOpen, setOpen] = useState(false);
  const terms = saving ? saving.terms : entry;
  useEffect(() => setOpen((open) => open && terms !== undefined), [terms]);

  const [hasDrive, setHasDrive] = useState(false);
  const isAllowed = entry !== undefined;
  useEffect(() => {
    if (isAllowed && account) void ask('hasDrive', { account, id }).then(({ value }) => setHasDrive(value === true));
  }, [isAllowed, account, id]);

  async function save(terms: Terms | undefined): Promise<void> {
    const mine = { terms };
    setSaving(mine);
    await act(
      'edit',
      terms && account ? { edit: 'allow', entry: { ...terms, id, account }, title } : { edit: 'remove', id, account },
    );
    setSaving((latest) => (latest === mine ? undefined : latest));
  }

  return (
    <li class={terms ? 'notebook allowed' : 'notebook'}>
      <div class="row">
        <label class="grow">
          <input
            type="checkbox"
            checked={terms !== undefined}
            disabled={disabled || !(account || terms)}
            onChange={(event) => save(event.currentTarget.checked ? READ_ONLY : undefined)}
          />
          <span class="emoji" aria-hidden="true">
            {emoji ?? '📓'}
          </span>
          <Quoted>{title}</Quoted>
          <span class="muted fixed">
            {sourceCount === undefined ? 'cannot be opened' : counted(sourceCount, 'source')}
          </span>
        </label>
        {terms && account && (
          <button type="button" class="chip" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {describeTerms(terms)}
          </button>
        )}
      </div>
      {terms && hasDrive && (
        <p class="muted">Its chat has Google Drive connected, so answers may draw on files outside the notebook.</p>
      )}
      {terms && isOpen && <TermsEditor terms={terms} onChange={save} />}
    </li>
  );
}
