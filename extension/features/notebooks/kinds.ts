import { hasCode } from '../../../shared/errors.ts';
import { listNotebooks } from '../../google/notebook-list.ts';
import { getNotebook, type NotebookSummary } from '../../google/notebook-row.ts';
import { type Audience, getAudience, type Invitation, roleOf } from '../../google/sharing.ts';
import { digest } from '../../journal/digest.ts';
import type { Change, Creation, Named, Thing } from '../../journal/kind.ts';
import { getSettings, type Settings } from './settings-wire.ts';

/** It has no `remove`: a notebook is never deleted, not even Chrome's second copy. */
export const notebookCreation: Creation<{ title: string; approved?: unknown }, NotebookSummary> & Named<'notebook'> = {
  type: 'creation',
  name: 'notebook',
  noun: 'notebook',
  listingLags: true,
  async read({ google }) {
    const { notebooks, problem } = await listNotebooks(google);
    // A listing that Google has dropped for good must not stop a creation. A passing fault does.
    if (problem && !hasCode(problem, 'UPSTREAM_SCHEMA_DRIFT', 'INVALID_ARGUMENT', 'NOT_FOUND')) throw problem;
    return { things: notebooks };
  },
  subject: ({ title }) => `notebook ${title}`,
  resembles: ({ title }, notebook) => notebook.title === title && notebook.isOwned,
  exists: (id, { google }) =>
    google.read(getNotebook(id)).then(
      () => true,
      (error) => (hasCode(error, 'NOT_FOUND') ? false : Promise.reject(error)),
    ),
};

export type SettingsChange = Partial<Settings> & { id: string };

/** The present values of the settings that a change names. */
export function valuesNamedBy(change: SettingsChange, settings: Settings): SettingsChange {
  return { ...Object.fromEntries(Object.entries(settings).filter(([name]) => name in change)), id: change.id };
}

export function holdsSettings(change: SettingsChange, settings: Settings): boolean {
  return Object.entries(change).every(([name, value]) => settings[name as keyof Settings] === value);
}

export const notebookSettings: Change<SettingsChange, Settings> & Named<'notebook-settings'> = {
  type: 'change',
  name: 'notebook-settings',
  noun: 'notebook',
  listedBy: 'list_notebooks',
  read: async ({ google, notebookId }) => ({ things: [await google.read(getSettings(notebookId))] }),
  subject: ({ id }) => id,
  observe: async (change, settings) => [await digest(valuesNamedBy(change, settings))],
  isDone: async (change, settings) => settings !== undefined && holdsSettings(change, settings),
};

export type SharingChange = Invitation | { isPublic: boolean };

/** A notebook has one audience, so it needs no id of Google's. */
const AUDIENCE = 'audience';

export const sharingChange: Change<SharingChange, Audience & Thing> & Named<'sharing'> = {
  type: 'change',
  name: 'sharing',
  noun: 'audience',
  listedBy: 'get_notebook_metadata',
  isCumulative: true,
  read: async ({ google, notebookId }) => ({
    things: [{ id: AUDIENCE, ...(await google.read(getAudience(notebookId))) }],
  }),
  subject: () => AUDIENCE,
  observe: async (change, audience) =>
    'emails' in change ? change.emails.map((email) => roleOf(audience, email)) : [`${audience.isPublic}`],
  async isDone(change, audience) {
    if (!audience) return false;
    if ('emails' in change) return change.emails.every((email) => roleOf(audience, email) === change.role);
    return audience.isPublic === change.isPublic;
  },
};
