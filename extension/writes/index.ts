import type { Kind } from '../journal/kind.ts';
import { artifactCreation, artifactDeletion } from './artifact.ts';
import { noteAppend, noteCreation, noteDeletion, noteUpdate } from './note.ts';
import { notebookCreation } from './notebook.ts';
import { researchCreation } from './research.ts';
import { sourceCreation, sourceDeletion, sourceRename } from './source.ts';

/** How stored writes are recognised when no call is there to say. */
export const KINDS: Kind[] = [
  noteCreation,
  noteUpdate,
  noteAppend,
  noteDeletion,
  sourceCreation,
  sourceDeletion,
  sourceRename,
  artifactCreation,
  artifactDeletion,
  researchCreation,
  notebookCreation,
];
