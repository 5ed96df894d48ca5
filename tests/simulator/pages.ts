import type { Account, State } from './state.ts';

function page(globals: object): string {
  const filler = (kilobytes: number) => '.a{b:c}\n'.repeat(kilobytes * 128);
  const json = JSON.stringify({ AfY8Hf: true, TSDtV: `%.@.[[null,{"a":"};"}]]${'x'.repeat(32_000)}`, ...globals });
  return `<!doctype html><html><head><link rel="icon" href="data:,"><style>${filler(3)}</style><script data-id="_gd" nonce="n">window.WIZ_global_data = ${json};</script><style>${filler(250)}</style></head><body>A simulated page</body></html>`;
}

export function tokenFor(account: Account): string {
  return `${account.token}:${Date.now()}`;
}

export const SESSION_ID = '-7672925879555173022';

export function appPage(state: State, account: Account, index: number): string {
  return page({
    FdrFJe: SESSION_ID,
    QrtxK: `${index}`,
    S06Grb: `1${account.userId}`,
    SNlM0e: tokenFor(account),
    cfb2h: state.buildLabel,
    oPEP7c: account.email,
  });
}

export function landingPage(state: State): string {
  return page({ FdrFJe: SESSION_ID, cfb2h: state.buildLabel });
}

/** Google's sign-in page has a token too, for its own use. */
export function signInPage(): string {
  return page({ SNlM0e: 'a-token-of-the-sign-in-page:1700000000000' });
}
