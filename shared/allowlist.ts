import * as z from 'zod';
import { BridgeError, ErrorBody, errorBody, failure, hasReason, invalid, personText } from './errors.ts';
import { NotebookId } from './notebook-link.ts';
import { describeIssue, Word, withLooseKeys } from './typed-by-hand.ts';

export const Grant = z.enum(['write', 'delete', 'web', 'drive', 'chat']);
export type Grant = z.infer<typeof Grant>;

/** These open something only together with `write`. */
export const WITH_WRITE: Grant[] = ['delete', 'web', 'drive'];

/** In their usual order, and with `write` where one of them needs it. */
export function withNeeded(grants: Grant[]): Grant[] {
  const needsWrite = grants.some((grant) => WITH_WRITE.includes(grant));
  return Grant.options.filter((grant) => grants.includes(grant) || (grant === 'write' && needsWrite));
}

export const Email = Word.regex(/^[^\s@/\\]+@[^\s@/\\]+$/, 'expected an email address');

export const Entry = z.object({
  id: z.string(),
  account: z.string().optional(),
  allow: z.array(Grant),
  confirm: z.boolean(),
});
export type Entry = z.infer<typeof Entry>;

export const Allowlist = z.object({ accounts: z.record(z.string(), z.string()), notebooks: z.array(Entry) });
export type Allowlist = z.infer<typeof Allowlist>;

/** What the relay found on disk. A missing or broken file has a fault and allows nothing. */
export const AllowlistState = Allowlist.extend({ fault: ErrorBody.optional() });
export type AllowlistState = z.infer<typeof AllowlistState>;

export function allowingNothing(fault: BridgeError): AllowlistState {
  return { accounts: {}, notebooks: [], fault: errorBody(fault) };
}

/** Why the file cannot be used or edited. One that is merely missing can be made. */
function damage(state: AllowlistState | undefined): ErrorBody | undefined {
  const fault = state?.fault;
  return fault && !hasReason(fault, 'allowlist_missing') ? fault : undefined;
}

/** The damage, as a person is told it. */
export function damageOf(state: AllowlistState | undefined): string | undefined {
  const fault = damage(state);
  return fault && personText(fault);
}

/** A broken allowlist could not take a person's answer. */
export function requireEditable(state: AllowlistState): void {
  const fault = damage(state);
  if (fault) throw BridgeError.fromBody(fault);
}

/** Unknown keys are refused, since a mistyped "confirm" must not pass for an absent one. They are not repeated: one may be an id. */
function onlyKeys<Shape extends z.ZodRawShape>(shape: Shape) {
  const error = (issue: { code: string }) =>
    issue.code === 'unrecognized_keys' ? `unknown key; use only ${Object.keys(shape).join(', ')}` : undefined;
  return withLooseKeys(z.strictObject(shape, { error }));
}

const TypedEntry = z.preprocess(
  (entry) => (typeof entry === 'string' ? { id: entry } : entry),
  onlyKeys({
    id: NotebookId,
    title: z.string().optional(),
    account: Word.optional(),
    allow: z.array(Word.pipe(Grant)).default([]),
    confirm: z.boolean().default(false),
  }),
);

const TypedAllowlist = onlyKeys({
  accounts: withLooseKeys(z.record(z.string(), Email)).default({}),
  notebooks: z.array(TypedEntry).default([]),
});

export function emailOf(accounts: Allowlist['accounts'], nameOrEmail: string): string | undefined {
  const name = Word.parse(nameOrEmail);
  return Object.hasOwn(accounts, name) ? accounts[name] : Email.safeParse(name).data;
}

/** Entries keep the order and number that they have in the file. */
export function parseAllowlist(json: unknown): Allowlist {
  const parsed = TypedAllowlist.safeParse(json);
  if (!parsed.success) throw invalid(describeIssue(parsed.error.issues[0]));
  const { accounts } = parsed.data;
  const terms = new Map<string, string>();
  const notebooks = parsed.data.notebooks.map(({ id, account: name, allow, confirm }, index): Entry => {
    const account = name ? emailOf(accounts, name) : undefined;
    if (name && !account) throw invalid(`notebooks[${index}].account: expected an email or a name from "accounts"`);
    const grants = Grant.options.filter((grant) => allow.includes(grant));
    const earlier = terms.get(`${id} ${account}`);
    if (earlier && earlier !== `${grants} ${confirm}`) {
      throw invalid(`notebooks[${index}]: repeats an earlier entry with other grants; keep one of them`);
    }
    terms.set(`${id} ${account}`, `${grants} ${confirm}`);
    return { id, account, allow: grants, confirm };
  });
  return { accounts, notebooks };
}

/** The email behind --account. */
export function resolveAccount(allowlist: Allowlist, nameOrEmail: string | undefined): string | undefined {
  if (nameOrEmail === undefined) return undefined;
  const email = emailOf(allowlist.accounts, nameOrEmail);
  if (email) return email;
  throw failure('account_unnamed', { name: nameOrEmail });
}

/** The entry that governs a notebook under an account: its own, or else one that names no account. */
export function entryFor(allowlist: Allowlist, id: string, account: string): Entry | undefined {
  const entries = allowlist.notebooks.filter((entry) => entry.id === id);
  return entries.find((entry) => entry.account === account) ?? entries.find((entry) => !entry.account);
}
