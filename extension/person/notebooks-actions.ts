import * as z from 'zod';
import { AllowlistEdit } from '../../shared/messages.ts';
import { hasDriveConnected } from '../google/connected-apps.ts';
import { editAllowlist } from '../link/ask-relay.ts';
import { action, noInput } from './action.ts';
import { allNotebooks, notebookAt } from './notebooks.ts';
export const NOTEBOOKS_ACTIONS = {
  notebooks: action(noInput, allNotebooks),
  notebookAt: action(z.string(), notebookAt),
  hasDrive: action(z.object({ account: z.string(), id: z.string() }), ({ account, id }) =>
    hasDriveConnected(account, id),
  ),
  edit: action(AllowlistEdit, editAllowlist),
};
