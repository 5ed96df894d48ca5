import { ACCESS } from './access.ts';
import { APPROVAL } from './approval.ts';
import { CALLS } from './calls.ts';
import { CAUSES } from './causes.ts';
import { CHAT } from './chat.ts';
import { FILES } from './files.ts';
import { GOOGLE } from './google.ts';
import { NOTEBOOKS } from './notebooks.ts';
import { NOTES } from './notes.ts';
import { PLACES } from './places.ts';
import { SOURCES } from './sources.ts';
import { STUDIO } from './studio.ts';
import { WRITES } from './writes.ts';

/** Every error whose wording differs by audience, by its `reason`. */
export const REASONS = {
  ...ACCESS,
  ...APPROVAL,
  ...CALLS,
  ...CAUSES,
  ...CHAT,
  ...FILES,
  ...GOOGLE,
  ...NOTEBOOKS,
  ...NOTES,
  ...PLACES,
  ...SOURCES,
  ...STUDIO,
  ...WRITES,
};
export type Reason = keyof typeof REASONS;
export type FieldsOf<Name extends Reason> = Parameters<(typeof REASONS)[Name]['agent']>[0];
