import { type Wording, wording } from './wording.ts';

function denial<Fields extends object = Record<never, never>>({ agent, person }: Omit<Wording<Fields>, 'code'>) {
  return wording<Fields>({
    code: 'APPROVAL_DENIED',
    agent: (fields) => `${agent(fields)} Do not ask again unless the user tells you to.`,
    person,
  });
}

/** The ways in which a request for a person's click ends without one. */
export const APPROVAL = {
  approval_refused: denial({ agent: () => 'The user said no.', person: () => 'You said no in the browser.' }),
  approval_closed: denial({
    agent: () => 'The user closed the window without approving.',
    person: () => 'You closed the window without approving.',
  }),
  approval_unanswered: denial<{ seconds: number }>({
    agent: ({ seconds }) => `The user did not answer within ${seconds} seconds.`,
    person: ({ seconds }) => `You did not answer within ${seconds} seconds. Try again, and approve in the browser.`,
  }),
  approval_not_shown: denial({
    agent: () => 'The browser could not open the window that asks the user.',
    person: () => 'The browser could not open the approval window. Open any browser window, then try again.',
  }),
  approval_withdrawn: denial({ agent: () => 'The request was withdrawn.', person: () => 'The request was withdrawn.' }),
  approvals_waiting: denial<{ count: number }>({
    agent: ({ count }) => `${count} requests are waiting for the user already.`,
    person: ({ count }) => `${count} requests are waiting in the browser already. Answer those first.`,
  }),
  just_denied: denial<{ seconds: number }>({
    agent: ({ seconds }) => `The user has just said no, so no window opens for another ${seconds} seconds.`,
    person: ({ seconds }) => `You have just said no, so no window opens for another ${seconds} seconds.`,
  }),
  nothing_picked: denial({ agent: () => 'The user picked no notebook.', person: () => 'You picked no notebook.' }),
  lock_moved: denial({
    agent: () => "The session's notebook changed while the request waited, so nothing was given.",
    person: () => "The session's notebook changed while the request waited, so nothing was given.",
  }),
  picked_elsewhere: denial<{ account: string }>({
    agent: () => 'The account that the user picked is in a browser profile that has closed.',
    person: ({ account }) => `${account} is in a browser profile that has closed. Open it, and try again.`,
  }),
  no_account_picked: denial({ agent: () => 'The user picked no account.', person: () => 'You picked no account.' }),
};
