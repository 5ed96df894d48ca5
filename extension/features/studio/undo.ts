import { BridgeError } from '../../../shared/errors.ts';
import { NOT_KEPT, removal, type Undo } from '../../pipeline/undo.ts';
import { artifactRenameOf } from './update.ts';
import type { Artifact } from './wire.ts';
import { artifactDeletionOf } from './write.ts';

const deleteAgain: Undo['reverse'] = async ({ id, notebook }) => ({
  plan: removal(artifactDeletionOf(notebook, id)),
  remark: 'The quota that it cost stays spent.',
});

const rename: Undo<{ title: string }, Artifact, string> = {
  kind: 'artifact-rename',
  keep: async ({ title }) => title,
  async reverse({ id, notebook, kept, write }) {
    if (!kept) return NOT_KEPT;
    async function guard({ title }: Artifact) {
      if (title !== write.intent.title)
        throw new BridgeError('CONFLICT', 'It has been renamed since, so it stays as it is.');
      return { isEdited: false };
    }
    return { plan: { ...artifactRenameOf(notebook, id, kept.before), vouchesFor: () => true, guard } };
  },
};

export const ARTIFACT_UNDOS: Undo[] = [
  { kind: 'artifact', reverse: deleteAgain },
  { kind: 'artifact-revision', reverse: deleteAgain },
  rename,
  { kind: 'artifact-retry', reverse: async () => 'Work that was started again cannot be stopped.' },
  { kind: 'artifact-deletion', reverse: async () => 'Studio work cannot be brought back. It can only be made anew.' },
];
