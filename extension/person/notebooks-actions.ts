import * as z from 'zod';
import { AllowlistEdit } from '../../shared/messages.ts';
import { signedInAccounts } from '../google/accounts.ts';
import { hasDriveConnected } from '../google/connected-apps.ts';
import { editAllowlist, savedTitles } from '../link/ask-relay.ts';
import { action, noInput } from './action.ts';
import { notebookAt, notebookOf, recentNotebooks } from './notebooks.ts';
export const NOTEBOOKS_ACTIONS = {
  signedInAccounts: action(noInput, signedInAccounts),
  savedTitles: action(noInput, savedTitles),
  recentNotebooks: action(z.string(), recentNotebooks),
  notebookOf: action(z.object({ id: z.string(), account: z.string().optional() }), notebookOf),
  notebookAt: action(z.string(), notebookAt),
  hasDrive: action(z.object({ account: z.string(), id: z.string() }), ({ account, id }) =>
    hasDriveConnected(account, id),
  ),
  edit: action(AllowlistEdit, editAllowlist),
};
