import { BridgeError } from '../../shared/errors.ts';
import { shorten } from '../../shared/text.ts';

export function notInNotebook(noun: string, id: string, listedBy: string): BridgeError {
  return new BridgeError(
    'NOT_FOUND',
    `This notebook has no ${noun} "${shorten(id, 40)}". Call ${listedBy} for the ids.`,
  );
}
