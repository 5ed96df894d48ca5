import { basename } from 'node:path';
import { BridgeError } from '../../shared/errors.ts';
import { Scrubber } from '../../shared/scrubber.ts';

/** Wider than secretlint's rule, which wants a whole and well-formed key. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----[\s\S]{1,200}?[A-Za-z0-9+/]{60}/;

let scanner: Promise<typeof import('./secretlint.ts')> | undefined;

async function secretIn(path: string, text: string): Promise<string | undefined> {
  if (PRIVATE_KEY.test(text)) return 'a private key';
  const scrubber = new Scrubber();
  scrubber.text(text);
  if (scrubber.count) return 'what looks like an access token or a sign-in cookie';
  scanner ??= import('./secretlint.ts');
  const rule = await (await scanner).ruleThatFinds(path, text);
  return rule && `what looks like a secret (${rule})`;
}

/** The refusal names the kind of secret, and never quotes it. */
export async function refuseSecrets(path: string, text: string): Promise<void> {
  const secret = await secretIn(path, text);
  if (!secret) return;
  throw new BridgeError(
    'PERMISSION_DENIED',
    `"${basename(path)}" holds ${secret}, so it is never sent. Remove it, or put a placeholder in its place.`,
    { flaw: `holds ${secret}` },
  );
}
