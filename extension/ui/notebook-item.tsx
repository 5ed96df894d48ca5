import { useEffect, useState } from 'preact/hooks';
import { type Entry, type Grant, withNeeded } from '../../shared/allowlist.ts';
import type { AllowlistEdit } from '../../shared/messages.ts';
import { counted } from '../../shared/text.ts';
import { workingGrants } from '../../shared/working-grants.ts';
import type { Row } from './notebook-rows.ts';
import { describeTerms, Quoted, READ_ONLY, type Terms, TermsEditor } from './parts.tsx';
import { ask } from './worker-client.ts';

/** An edit gives the entry an account, which must not wake the grants that were idle without one. */
function termsOf(entry: Entry): Terms {
  return { allow: entry.account ? entry.allow : workingGrants(entry), confirm: entry.confirm };
}

/** Says why an entry's grants do not work, and offers both ways out. */
function IdleGrants({ entry, account, onMend }: { entry: Entry; account?: string; onMend(allow: Grant[]): void }) {
  const active = workingGrants(entry);
  const idle = entry.allow.filter((grant) => !active.includes(grant));
  if (!idle.length) return null;
  const meant = withNeeded(entry.allow);
  return (
    <div class="hint attention row">
      <span class="grow">
        Not in effect: {idle.join(', ')}. {entry.account ? 'That works only with write' : 'The entry names no account'}.
      </span>
      {account && (
        <>
          <button type="button" onClick={() => onMend(meant)}>
            Allow {meant.join(', ')}
          </button>
          <button type="button" onClick={() => onMend(active)}>
            Remove {idle.join(', ')}
          </button>
        </>
      )}
    </div>
  );
}

export function NotebookItem({
  notebook,
  entry,
  formerTerms,
  disabled,
  edit,
  onRevoke,
}: {
  notebook: Row;
  entry?: Entry;
  /** What it had when it was last unticked on this page. */
  formerTerms?: Terms;
  disabled: boolean;
  edit(change: AllowlistEdit): Promise<void>;
  onRevoke(terms: Terms): void;
}) {
  const { id, title, account, emoji, sourceCount, problem } = notebook;
  // Shown from the click until the file has been read back.
  const [saving, setSaving] = useState<{ terms?: Terms }>();
  const [isOpen, setOpen] = useState(false);
  const terms = saving ? saving.terms : entry && termsOf(entry);
  const isTicked = terms !== undefined;
  useEffect(() => setOpen((open) => open && isTicked), [isTicked]);

  const [hasDrive, setHasDrive] = useState(false);
  const mayAskGoogle = entry !== undefined && sourceCount !== undefined;
  useEffect(() => {
    if (mayAskGoogle && account) void ask('hasDrive', { account, id }).then(({ value }) => setHasDrive(value === true));
  }, [mayAskGoogle, account, id]);

  async function save(terms: Terms | undefined, change: AllowlistEdit): Promise<void> {
    const mine = { terms };
    setSaving(mine);
    await edit(change);
    setSaving((latest) => (latest === mine ? undefined : latest));
  }

  function allow(terms: Terms): void {
    if (account) void save(terms, { edit: 'allow', entry: { ...terms, id, account }, title });
  }

  function toggle(): void {
    if (terms) {
      onRevoke(terms);
      void save(undefined, { edit: 'remove', id, account });
    } else if (formerTerms) void save(formerTerms, { edit: 'restore', entry: { ...formerTerms, id, account }, title });
    else allow(READ_ONLY);
  }

  return (
    <li class={terms ? 'notebook allowed' : 'notebook'}>
      <div class="row">
        <label class="grow">
          <input type="checkbox" checked={isTicked} disabled={disabled} onChange={toggle} />
          <span class="emoji" aria-hidden="true">
            {emoji ?? '📓'}
          </span>
          <span class="name">
            <Quoted>{title}</Quoted>{' '}
            {sourceCount !== undefined && <span class="muted">{counted(sourceCount, 'source')}</span>}
          </span>
        </label>
        {terms && account && (
          <button type="button" class="chip" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {describeTerms({ ...terms, allow: workingGrants({ account, allow: terms.allow }) })}
          </button>
        )}
      </div>
      {problem && <p class="muted">Cannot be opened. {problem}</p>}
      {entry && !saving && (
        <IdleGrants
          entry={entry}
          account={account}
          onMend={(grants) => allow({ allow: grants, confirm: entry.confirm })}
        />
      )}
      {terms && hasDrive && (
        <p class="muted">Its chat has Google Drive connected, so answers may draw on files outside the notebook.</p>
      )}
      {terms && isOpen && <TermsEditor terms={terms} onChange={allow} />}
    </li>
  );
}
