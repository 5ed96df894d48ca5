import type { PlaceKey, Write } from '../../extension/journal/records.ts';

export const PLACE: PlaceKey = ['me', 'notebook'];

/** A journal record whose key and subject are its id, unless `fields` say otherwise. */
export function storedWrite(id: string, fields: Partial<Write>): Write {
  const names = { id, key: id, subject: id, fingerprint: id, label: id, operation: 'create_note', kind: 'note' };
  return { ...names, place: PLACE, intent: {}, state: 'CONFIRMED', before: [], createdAt: 0, updatedAt: 0, ...fields };
}
