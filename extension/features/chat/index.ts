import type { Feature } from '../../pipeline/feature.ts';
import { ask_question, query_notebook } from './ask.ts';
import { batch_ask, batch_quota, batch_sources } from './batch.ts';
import { chatQuestion } from './kinds.ts';
import { ask_in_web_chat, read_chat } from './web-chat.ts';

export const chat = {
  handlers: { batch_sources, batch_quota, batch_ask, query_notebook, ask_question, ask_in_web_chat, read_chat },
  kinds: [chatQuestion],
} satisfies Feature;
