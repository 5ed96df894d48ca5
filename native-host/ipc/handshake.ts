import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import { Version } from '../../shared/messages.ts';

// Node cannot restrict who opens a Windows pipe, so each end proves that it can read the user-only announcement.
export const Hello = Version.extend({ type: z.literal('hello'), nonce: z.string() });
export const Welcome = z.object({
  type: z.literal('welcome'),
  relay: Version,
  extension: Version,
  nonce: z.string(),
  proof: z.string(),
});
export type Welcome = z.infer<typeof Welcome>;
export const Proof = z.object({ type: z.literal('proof'), proof: z.string() });

export const HANDSHAKE_BYTES = 4096;
export const HANDSHAKE_TIMEOUT_MS = 5000;

export function randomSecret(): string {
  return randomBytes(24).toString('base64url');
}

export function prove(secret: string, role: 'relay' | 'server', nonce: string): string {
  return createHmac('sha256', secret).update(`${role} ${nonce}`).digest('base64url');
}

export function isSameSecret(given: string, expected: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}
