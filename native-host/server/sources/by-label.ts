import { invalid } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Session } from '../session/session.ts';

/** A question has no slot for a label, so the label's sources go in its place. */
export async function byLabel<Input extends { notebook_id?: string; source_ids?: string[]; label?: string }>(
  input: Input,
  session: Session,
  activity: Activity,
): Promise<Input> {
  const { label, notebook_id } = input;
  if (!label) return input;
  const labelled = await session.send('label_sources', { label, notebook_id }, activity);
  const source_ids = labelled.source_ids.filter((id) => input.source_ids?.includes(id) ?? true);
  if (!source_ids.length)
    throw invalid('None of those sources has that label. Give only the label, or only the sources.');
  return { ...input, label: undefined, source_ids };
}
