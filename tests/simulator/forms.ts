import { Status } from './wire.ts';

/** A literal, a list of forms, or a test. */
export type Form = unknown;

export function fits(value: unknown, form: Form): boolean {
  if (typeof form === 'function') return form(value);
  if (!Array.isArray(form)) return (value ?? null) === form;
  return Array.isArray(value) && value.length <= form.length && form.every((part, index) => fits(value[index], part));
}

export const text = (value: unknown) => typeof value === 'string';
export const filledText = (value: unknown) => typeof value === 'string' && value.trim() !== '';
export const uuid = (value: unknown) =>
  typeof value === 'string' && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(value);
export const oneOf =
  (...forms: Form[]) =>
  (value: unknown) =>
    forms.some((form) => fits(value, form));
export const listOf = (form: Form) => (value: unknown) =>
  Array.isArray(value) && value.length > 0 && value.every((item) => fits(item, form));

const _ = null;
export const CLIENT = [1, _, _, _, _, _, _, _, _, _, [1]];
export const CTX = [2, _, [1], [1, _, _, _, _, _, _, _, _, _, [1, 3]]];
export const OLD_CTX = [2, _, _, CLIENT];
export const STUDIO_CTX = [2, _, _, CLIENT, [[1, 4, 8, 10, 14, 2, 3, 6]]];

/** Only the newest form of each call is taken, so a client that sends an older one fails here. */
export function demand(params: unknown, form: Form): void {
  if (!fits(params, form)) throw new Status(3);
}
