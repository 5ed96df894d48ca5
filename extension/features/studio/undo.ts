import type { Undo } from '../../pipeline/undo.ts';
import { removal } from '../../pipeline/undo.ts';
import { artifactDeletionOf } from './write.ts';
export const ARTIFACT_UNDOS: Undo[] = [
  {
    kind: 'artifact',
    reverse: async ({ id, notebook }) => ({
      plan: removal(artifactDeletionOf(notebook, id)),
      remark: 'The quota that it cost stays spent.',
    }),
  },
  { kind: 'artifact-deletion', reverse: async () => 'Studio work cannot be brought back. It can only be made anew.' },
];
