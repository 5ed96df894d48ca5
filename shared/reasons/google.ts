import { wording } from './wording.ts';

function signedAs(account: string | undefined): string {
  return account ? ` as ${account}` : '';
}

/** Google's refusals, and the sign-in. */
export const GOOGLE = {
  signed_out: wording({
    code: 'AUTH_REQUIRED',
    agent: () =>
      'The browser is not signed in to NotebookLM. Call setup_auth, or ask the user to open https://notebook.google.com and sign in, then call again.',
    person: () => 'The browser is not signed in to NotebookLM. Sign in at https://notebook.google.com, then try again.',
  }),
  account_signed_out: wording<{ account: string }>({
    code: 'PERMISSION_DENIED',
    agent: ({ account }) =>
      `${account} is not signed in to this browser profile. Ask the user to sign in with it (setup_auth opens the page), or to correct the account in the allowlist.`,
    person: ({ account }) =>
      `${account} is not signed in to this browser profile. Sign in with it at https://notebook.google.com, or correct the account in the allowlist.`,
  }),
  page_instead_of_data: wording({
    code: 'AUTH_REQUIRED',
    agent: () =>
      'Google answered with a sign-in, consent or block page. Ask the user to open https://notebook.google.com, then call again.',
    person: () =>
      'Google answered with a sign-in, consent or block page. Open https://notebook.google.com, then try again.',
  }),
  access_denied: wording<{ status: number }>({
    code: 'PERMISSION_DENIED',
    agent: ({ status }) =>
      `Google denies this account access (status ${status}). Ask the user to check the notebook's sharing and its account in the allowlist.`,
    person: ({ status }) =>
      `Google denies this account access (status ${status}). Check the notebook's sharing and its account in the allowlist.`,
  }),
  request_forbidden: wording({
    code: 'PERMISSION_DENIED',
    agent: () =>
      'Google refused the request (HTTP 403). Ask the user to open the notebook in the browser and see what it says.',
    person: () => 'Google refused the request (HTTP 403). Open the notebook in the browser and see what it says.',
  }),
  quota_spent: wording({
    code: 'RESOURCE_EXHAUSTED',
    agent: () => "This account's NotebookLM quota is used up. Do not retry now; tell the user.",
    person: () => "This account's NotebookLM quota is used up.",
  }),
  sign_in_not_done: wording<{ account?: string }>({
    code: 'AUTH_REQUIRED',
    agent: ({ account }) => `The user did not sign in${signedAs(account)}. Ask them, then call setup_auth again.`,
    person: ({ account }) =>
      `You did not sign in${signedAs(account)}. Sign in at https://notebook.google.com, then try again.`,
  }),
};
