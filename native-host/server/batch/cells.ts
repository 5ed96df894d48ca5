import { createHash } from 'node:crypto';
import * as z from 'zod';
import { place } from '../../../shared/contracts/places.ts';
import { ErrorBody } from '../../../shared/errors.ts';

/** What a question is asked of: one source, or a whole notebook. */
export interface Subject {
  notebook_id: string;
  source_id?: string;
  title: string;
  revision: string;
}

const Citation = z.object({
  index: z.number(),
  source_id: z.string().nullable(),
  title: z.string(),
  excerpt: z.string(),
  ...place(),
});

/** What came of asking once. A stored format. */
export const Outcome = z.object({
  question: z.string(),
  notebook_id: z.string(),
  source_id: z.string().optional(),
  revision: z.string(),
  asked_at: z.string(),
  answer: z.string().optional(),
  sources: z.array(Citation).default([]),
  error: ErrorBody.optional(),
});
export type Outcome = z.infer<typeof Outcome>;

export interface Cell {
  question: string;
  subject: Subject;
  outcome?: Outcome;
}

export interface Table {
  title: string;
  each: 'source' | 'notebook';
  questions: string[];
  rows: { subject: Subject; cells: Cell[] }[];
}

export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function cellKey(question: string, { notebook_id, source_id }: Subject | Outcome): string {
  return `${notebook_id} ${source_id ?? ''} ${question}`;
}

export function statusOf({ outcome }: Cell): 'waiting' | 'failed' | 'answered' | 'uncited' {
  if (!outcome) return 'waiting';
  if (outcome.error) return 'failed';
  return outcome.sources.length ? 'answered' : 'uncited';
}

export function isStale({ outcome, subject }: Cell): boolean {
  return outcome?.answer !== undefined && outcome.revision !== subject.revision;
}

/** A question that Google declined to answer has spent its quota, and would be declined again. */
export function needsAsking({ outcome }: Cell): boolean {
  return !outcome || (outcome.error !== undefined && outcome.error.code !== 'UNGROUNDED_RESPONSE');
}

export function cellsOf({ rows }: Table): Cell[] {
  return rows.flatMap(({ cells }) => cells);
}
