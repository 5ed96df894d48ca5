import * as z from 'zod';
import { onNotebook } from './contract.ts';
import { id, path } from './fields.ts';
import { maybeFlag, maybeNumber, maybeText, rows } from './results.ts';

export const paths = z.array(path).min(1).max(200).optional().describe('Only these synced files or folders');

const inFile = () => ({
  path: maybeText().describe('Of a synced file. docs/answers.md explains these fields'),
  line: maybeNumber(),
  end_line: maybeNumber(),
  file: z.enum(['unchanged', 'changed', 'missing']).optional().describe('Since it was synced'),
});

/** Where a citation or a passage leads. */
export const place = () => ({
  url: maybeText(),
  ...inFile(),
  continues: rows(inFile()).optional().describe('The next files of a bundle that the passage runs into'),
});
export type Place = z.output<z.ZodObject<ReturnType<typeof place>>>;

export const staleness = () => ({ stale: maybeFlag().describe('It cites a file that is changed or missing') });

/** What the server needs to find a passage of a synced source. No client gets it. */
export const traced = () => ({
  url: maybeText(),
  trace: z.object({ text: z.string(), start: z.number(), revision: maybeText() }).optional(),
});
export type Traced = z.output<z.ZodObject<ReturnType<typeof traced>>>;

const sync_text = onNotebook({
  description: "Give Google's text of a source, with the offsets that citations use.",
  output: () => ({ blocks: rows({ start: z.number(), text: z.string() }) }),
  effect: 'read',
  input: { source_id: id },
});

export const steps = { sync_text };
