import type { CallHandler } from './calls.ts';
import { CTX, demand, text } from './forms.ts';
import { notebookRow } from './rows.ts';

export const createNotebook: CallHandler = (params, { state, account }) => {
  demand(params, [text, null, null, CTX]);
  return notebookRow(state.addNotebook(account.email, params[0], { by: account.email }), account).slice(0, 6);
};
