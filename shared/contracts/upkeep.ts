import * as z from 'zod';
import { onNotebook } from './contract.ts';
import { idempotencyKey, line, title } from './fields.ts';
import { failedItems, maybeText, rows, written } from './results.ts';

const configure_notebook = onNotebook({
  description: "Rename the notebook, or set how its chat answers. That holds for the user's own chat too.",
  kinds: ['notebook-settings'],
  effect: 'change',
  grants: ({ chat_goal, chat_prompt, answer_length }) => (chat_goal || chat_prompt || answer_length ? ['chat'] : []),
  input: {
    title: title.optional(),
    chat_goal: z.enum(['default', 'learning_guide', 'custom']).optional(),
    chat_prompt: line(10_000).optional().describe('Sets the goal custom'),
    answer_length: z.enum(['default', 'longer', 'shorter']).optional(),
    idempotency_key: idempotencyKey,
  },
  output: () => ({
    title: z.string(),
    chat_goal: maybeText().describe("The chat's settings come only with a call that sets one"),
    chat_prompt: maybeText(),
    answer_length: maybeText(),
    failed: failedItems().optional(),
    ...written(),
  }),
  trial: [{ input: () => ({ answer_length: 'shorter' }), check: ({ answer_length }) => answer_length === 'shorter' }],
});

/** ASCII alone, so that no address can pass for another in the approval window. */
const email = line(254).toLowerCase().regex(z.regexes.email, 'expected one email address');

const share_notebook = onNotebook({
  description: 'Change who can open the notebook. The user must approve each call in the browser.',
  kinds: ['sharing'],
  effect: 'change',
  input: {
    emails: z
      .array(email)
      .min(1)
      .max(20)
      .overwrite((list) => [...new Set(list)].sort())
      .optional(),
    role: z.enum(['viewer', 'editor', 'none']).optional().describe('Default: viewer. none removes them'),
    public_link: z.boolean().optional(),
    notify: z.boolean().optional().describe('Email them'),
    idempotency_key: idempotencyKey,
  },
  output: () => ({
    sharing: z.enum(['private', 'shared', 'public']),
    people: rows({ email: z.string(), role: z.string() }).describe('Those of `emails`, as Google lists them now'),
    url: z.string(),
    warning: maybeText().describe('When an earlier request may still arrive'),
    failed: failedItems().optional(),
    ...written(),
  }),
  trial: 'A test must give nobody access',
});

export const tools = { configure_notebook, share_notebook };
