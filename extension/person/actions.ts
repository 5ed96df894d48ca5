import { ACTIVITY_ACTIONS } from './activity-actions.ts';
import { APPROVAL_ACTIONS } from './approval-actions.ts';
import { NOTEBOOKS_ACTIONS } from './notebooks-actions.ts';
import { POPUP_ACTIONS } from './popup-actions.ts';
/** What a person can do on the extension's pages. No server can reach any of it. */
export const ACTIONS = {
  ...ACTIVITY_ACTIONS,
  ...APPROVAL_ACTIONS,
  ...NOTEBOOKS_ACTIONS,
  ...POPUP_ACTIONS,
};
export type Actions = typeof ACTIONS;
