import { BridgeError } from '../../../shared/errors.ts';
import { NOT_KEPT, type Undo } from '../../pipeline/undo.ts';
import { settingsPlan } from './configure.ts';
import { holdsSettings, type SettingsChange, valuesNamedBy } from './kinds.ts';
import type { Settings } from './settings-wire.ts';

const settings: Undo<SettingsChange, Settings, Settings> = {
  kind: 'notebook-settings',
  keep: async (before) => before,
  async reverse({ kept, write: { intent } }) {
    if (!kept) return NOT_KEPT;
    async function guard(present: Settings) {
      if (holdsSettings(intent, present)) return undefined;
      throw new BridgeError('CONFLICT', 'That setting has been changed since, so it stays as it is.');
    }
    return { plan: { ...settingsPlan([valuesNamedBy(intent, kept.before)]), vouchesFor: () => true, guard } };
  },
};

export const NOTEBOOK_UNDOS: Undo[] = [
  settings,
  // An undo could give access back, and that needs a click which shows to whom.
  { kind: 'sharing', reverse: async () => 'Change who has access under Share, in the web app.' },
];
