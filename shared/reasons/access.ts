import { wording } from './wording.ts';

const WHERE = "on the extension's notebooks page or in allowlist.json";
const NEEDS_ACCOUNT = `Writing needs an "account" in the notebook's entry, so that the identity can be checked.`;

function lacks(grants: string[]): string {
  return `This needs the ${grants.length > 1 ? 'grants' : 'grant'} "${grants.join('" and "')}", which the notebook lacks.`;
}

function askFor(grants: string[]): string {
  return `Call request_access with to "grant" and grants ${JSON.stringify(grants)}, or ask the user to give it ${WHERE}.`;
}

interface Guarded {
  noun: string;
  id: string;
  because: string;
}

function needsDelete({ noun, id, because }: Guarded): string {
  return `The ${noun} ${id} ${because}, so changing it needs the grant "delete".`;
}

/** The allowlist, its grants and the lock. */
export const ACCESS = {
  allowlist_missing: wording<{ path: string }>({
    code: 'ALLOWLIST_DENIED',
    agent: ({ path }) =>
      `No notebook is allowed yet: ${path} does not exist. Ask the user to tick one on the extension's notebooks page, or to write that file.`,
    person: ({ path }) => `No notebook is allowed yet. Tick one on the extension's notebooks page, or write ${path}.`,
  }),
  allowlist_broken: wording<{ path: string; problem: string }>({
    code: 'ALLOWLIST_DENIED',
    agent: ({ path, problem }) => `${path} cannot be used (${problem}). Nothing is allowed until the user mends it.`,
    person: ({ path, problem }) => `${path} cannot be used (${problem}). Nothing is allowed until you mend it.`,
  }),
  // Says nothing about the notebook, not even whether it exists.
  not_allowed: wording({
    code: 'ALLOWLIST_DENIED',
    agent: () => `That notebook is not on the allowlist for this account. Ask the user to allow it ${WHERE}.`,
    person: () => `That notebook is not on the allowlist for this account. Allow it ${WHERE}.`,
  }),
  grant_missing: wording<{ grants: string[] }>({
    code: 'ALLOWLIST_DENIED',
    agent: ({ grants }) => `${lacks(grants)} ${askFor(grants)}`,
    person: ({ grants }) => `${lacks(grants)} Give it ${WHERE}.`,
  }),
  delete_grant_missing: wording<Guarded>({
    code: 'ALLOWLIST_DENIED',
    agent: (fields) => `${needsDelete(fields)} ${askFor(['delete'])}`,
    person: (fields) => `${needsDelete(fields)} Give it on the extension's notebooks page.`,
  }),
  entry_without_account: wording({
    code: 'ALLOWLIST_DENIED',
    agent: () => `${NEEDS_ACCOUNT} Ask the user to add it ${WHERE}.`,
    person: () => `${NEEDS_ACCOUNT} Add it ${WHERE}.`,
  }),
  account_unnamed: wording<{ name: string }>({
    code: 'AUTH_REQUIRED',
    agent: ({ name }) =>
      `No account is named "${name}" yet. Call setup_auth so that the user can pick it, or give --account an email.`,
    person: ({ name }) =>
      `No account is named "${name}" yet. Give --account an email, or add the name under "accounts" in allowlist.json.`,
  }),
  only_lent: wording({
    code: 'SESSION_LOCKED',
    agent: () => 'That notebook is only lent, for reading and asking. For more, call request_access with to "switch".',
    person: () => 'That notebook is only lent to this session, for reading and asking.',
  }),
  locked_to_another: wording({
    code: 'SESSION_LOCKED',
    agent: () =>
      'This session is locked to another notebook. Only the user can change that: call request_access with to "switch", or with to "read" to read and ask it too.',
    person: () =>
      "This session is locked to another notebook. Switch or release it in the browser extension's popup, then try again.",
  }),
};
