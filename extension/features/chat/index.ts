import type { Feature } from '../../pipeline/feature.ts';
import { ask_question, query_notebook } from './ask.ts';
export const chat = {
  handlers: { query_notebook, ask_question },
} satisfies Feature;
