import { type ComponentChildren, render } from 'preact';
import type { Entry, Grant } from '../../shared/allowlist.ts';
import { WITH_WRITE, withNeeded } from '../../shared/allowlist.ts';
import icon from '../icons/icon.svg';

export function show(page: ComponentChildren): void {
  render(page, document.body);
}

export function Heading({ children }: { children: ComponentChildren }) {
  return (
    <header>
      <img src={icon} alt="" width="32" height="32" />
      <h1>{children}</h1>
    </header>
  );
}

export function Problem({ children }: { children?: ComponentChildren }) {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}

/** Text from a notebook or a client. It cannot reorder the words around it. */
export function Quoted({ children }: { children: string }) {
  return <bdi class="quoted">{children || 'Untitled notebook'}</bdi>;
}

export type Terms = Pick<Entry, 'allow' | 'confirm'>;
export const READ_ONLY: Terms = { allow: [], confirm: false };

const GRANTS: [Grant, string, string][] = [
  ['write', 'Write', 'Add notes, files and Studio work, and change what it added until someone else edits that.'],
  ['delete', 'Delete', 'Change or delete anything else too. You can undo that for 30 days.'],
  ['web', 'Web', 'Add URLs and research the web. A URL can carry data out.'],
  ['drive', 'Drive', 'Add and search your Drive files, which lie outside the notebook.'],
  ['chat', 'Chat', 'Read your own chat in this notebook. With Write, ask in it too.'],
];

function Option(props: { name: string; help: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="option">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <b>{props.name}</b> <span class="muted">{props.help}</span>
    </label>
  );
}

/** Some grants work only with `write`, so they come and go with it. */
function withGrant(allow: Grant[], grant: Grant, given: boolean): Grant[] {
  if (given) return withNeeded([...allow, grant]);
  return allow.filter((each) => each !== grant && !(grant === 'write' && WITH_WRITE.includes(each)));
}

export function TermsEditor({ terms: { allow, confirm }, onChange }: { terms: Terms; onChange(terms: Terms): void }) {
  return (
    <fieldset>
      <legend>An agent can read and ask. It may also:</legend>
      {GRANTS.map(([grant, name, help]) => (
        <Option
          key={grant}
          name={name}
          help={help}
          checked={allow.includes(grant)}
          onChange={(given) => onChange({ confirm, allow: withGrant(allow, grant, given) })}
        />
      ))}
      <Option
        name="Ask first"
        help="Each session waits for your click before it opens this notebook."
        checked={confirm}
        onChange={(confirm) => onChange({ allow, confirm })}
      />
    </fieldset>
  );
}

export function GrantList({ grants }: { grants: Grant[] }) {
  return (
    <ul>
      {GRANTS.filter(([grant]) => grants.includes(grant)).map(([grant, name, help]) => (
        <li key={grant} class="option row">
          <b>{name}</b> <span>{help}</span>
        </li>
      ))}
    </ul>
  );
}

export function describeTerms({ allow, confirm }: Terms): string {
  return [allow.length ? `Read, ${allow.join(', ')}` : 'Read only', confirm && 'asks first']
    .filter(Boolean)
    .join(' · ');
}
