import { BridgeError, invalid } from '../../../shared/errors.ts';
import { fold, shorten } from '../../../shared/text.ts';
import type { Handler } from '../../pipeline/context.ts';
import { type Label, listLabels } from './labels-wire.ts';

const LABELS_NAMED = 30;

/** Google lets two labels have one name. Here they count as one. */
export function labelsNamed(labels: Label[], name: string): Label[] {
  return labels.filter((label) => fold(label.name) === fold(name));
}

export function distinctNames(names: string[]): string[] {
  return [...new Map(names.map((name) => [fold(name), name])).values()];
}

export function namesOn(labels: Label[], sourceId: string): string[] {
  return distinctNames(labels.filter(({ sourceIds }) => sourceIds.includes(sourceId)).map(({ name }) => name));
}

export function idsUnder(labels: Label[], name: string): Set<string> {
  const named = labelsNamed(labels, name);
  if (named.length) return new Set(named.flatMap(({ sourceIds }) => sourceIds));
  const names = distinctNames(labels.map((label) => `"${shorten(label.name, 60)}"`));
  const more = names.length > LABELS_NAMED ? `, and ${names.length - LABELS_NAMED} more` : '';
  const others = names.length ? `It has ${names.slice(0, LABELS_NAMED).join(', ')}${more}.` : 'It has no labels.';
  throw new BridgeError('NOT_FOUND', `The notebook has no label "${name}". ${others}`);
}

export const label_sources: Handler<'label_sources'> = async ({ label }, { view }) => {
  const [{ sources, sourceNotes }, labels] = await Promise.all([
    view.notebook(),
    view.google.read(listLabels(view.locked.id)),
  ]);
  const under = idsUnder(labels, label);
  const source_ids = [...sources, ...sourceNotes].map(({ id }) => id).filter((id) => under.has(id));
  if (!source_ids.length) throw invalid(`No source has the label "${label}". Label one, or leave the label out.`);
  return { source_ids };
};
