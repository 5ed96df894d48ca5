import { type Call, CTX, type WriteCall } from './batchexecute.ts';
import { at, listAt, named, numberAt, textAt } from './slots.ts';

export type Sharing = 'private' | 'shared' | 'public';
export type Role = keyof typeof ROLE_CODES;

const ROLE_CODES = { editor: 2, viewer: 3, none: 4 };
const LISTED_ROLES = { 1: 'owner', 2: 'editor', 3: 'viewer' } as const;

/** Who can open a notebook. */
export interface Audience {
  people: { email: string | undefined; role: string }[];
  isPublic: boolean;
}

export interface Invitation {
  emails: string[];
  role: Role;
  notify: boolean;
}

export function getAudience(notebook: string): Call<Audience> {
  return {
    id: 'JFMDGd',
    writes: false,
    notebook,
    params: [notebook, CTX],
    decode: (result) => ({
      people: listAt('the people of a notebook', result, 0).map((person) => ({
        email: textAt(person, 0)?.toLowerCase(),
        role: named(LISTED_ROLES, numberAt(person, 1)),
      })),
      isPublic: Boolean(at(result, 1, 0)),
    }),
  };
}

export function roleOf({ people }: Audience, email: string): string {
  return people.find((person) => person.email === email)?.role ?? 'none';
}

export function sharingOf({ people, isPublic }: Audience): Sharing {
  if (isPublic) return 'public';
  return people.length > 1 ? 'shared' : 'private';
}

export function getSharing(notebook: string): Call<Sharing> {
  const call = getAudience(notebook);
  return { ...call, decode: (result) => sharingOf(call.decode(result)) };
}

function changeAccess(notebook: string, change: unknown[], notify: boolean): WriteCall<undefined> {
  const params = [[[notebook, ...change]], Number(notify), null, [2]];
  return { id: 'QDyure', writes: true, notebook, params, decode: () => undefined };
}

export function setRoles(notebook: string, { emails, role, notify }: Invitation): WriteCall<undefined> {
  const people = emails.map((email) => [email, null, ROLE_CODES[role]]);
  return changeAccess(notebook, [people, null, [Number(role !== 'none'), '']], notify);
}

export function setPublicLink(notebook: string, isPublic: boolean): WriteCall<undefined> {
  return changeAccess(notebook, [null, [Number(isPublic)], [Number(isPublic), '']], true);
}
