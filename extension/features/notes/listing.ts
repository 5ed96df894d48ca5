import { perView } from '../../pipeline/context.ts';
import { listNotes } from './wire.ts';
export const notesIn = perView(({ google, locked }) => google.read(listNotes(locked.id)));
