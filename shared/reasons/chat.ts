import { wording } from './wording.ts';

/** Questions and conversations. */
export const CHAT = {
  answer_uncited: wording<{ excerpt: string }>({
    code: 'UNGROUNDED_RESPONSE',
    agent: ({ excerpt }) =>
      `The answer cites no source, so the notebook may not back it. Rephrase, or tell the user. It said: ${excerpt}`,
    person: ({ excerpt }) =>
      `The answer cites no source, so the notebook may not back it. Try other words. It said: ${excerpt}`,
  }),
  no_such_conversation: wording<{ idle_seconds: number }>({
    code: 'NOT_FOUND',
    agent: ({ idle_seconds }) =>
      `This notebook has no such session_id. One ends when it is closed, after ${idle_seconds} idle seconds, or with the server. Call ask_question without session_id to start anew.`,
    person: ({ idle_seconds }) =>
      `That conversation has ended. One ends when it is closed, after ${idle_seconds} idle seconds, or with its command. Start a new one.`,
  }),
};
