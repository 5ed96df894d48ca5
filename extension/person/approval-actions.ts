import * as z from 'zod';
import { action, noInput } from './action.ts';
import { Consent, decide, nextApproval, showWindow } from './approvals.ts';
export const APPROVAL_ACTIONS = {
  approval: action(noInput, nextApproval),
  decide: action(z.object({ id: z.string(), consent: Consent.optional() }), ({ id, consent }) => decide(id, consent)),
  showApproval: action(noInput, showWindow),
};
