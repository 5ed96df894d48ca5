import { type BridgeError, failure } from '../../shared/errors.ts';
import { shorten } from '../../shared/text.ts';

export function notInNotebook(noun: string, id: string, listedBy: string): BridgeError {
  return failure('not_in_notebook', { noun, id: shorten(id, 40), listed_by: listedBy });
}
