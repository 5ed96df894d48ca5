import { create_note, delete_note, update_note } from '../../extension/features/notes/handlers.ts';
import { fileWrite, specsWrite, textItem, urlItem } from '../../extension/features/sources/items.ts';
import { delete_source } from '../../extension/features/sources/write.ts';
import { artifactCreation } from '../../extension/features/studio/kinds.ts';
import { generateArtifact, type Order } from '../../extension/features/studio/wire.ts';
import { delete_artifact } from '../../extension/features/studio/write.ts';
import type { NotebookContext } from '../../extension/pipeline/context.ts';
import type { Noun, Shape } from './notebook.ts';

export type Wish =
  | { to: 'create'; shape: Shape }
  | { to: 'update' | 'append'; id: string; text: string }
  | { to: 'delete'; id: string; noun: Noun };

const notebook_id = 'notebook';
/** Handlers leave the key to `context.write`. */
const common = { notebook_id, idempotency_key: '' };

async function create({ type, title, content }: Shape, context: NotebookContext): Promise<object> {
  if (type === 'note') return create_note({ ...common, title, content }, context);
  if (type === 'text') return context.write(specsWrite(notebook_id, [await textItem(content, title)]));
  if (type === 'url') return context.write(specsWrite(notebook_id, [urlItem(new URL(content))]));
  if (type === 'file') {
    const file = { name: title, mime: 'application/pdf', sha256: content } as Parameters<typeof fileWrite>[0];
    // There is no server to pull the bytes from.
    return context.write({ ...fileWrite(file, undefined, context), prepare: undefined });
  }
  const order: Order = { kind: 'audio', values: {}, sourceIds: [], noteIds: [] };
  return context.write({
    kind: artifactCreation,
    items: [{ intent: order, label: 'audio' }],
    send: async (sender) => [await sender.send(generateArtifact(notebook_id, order))],
  });
}

/** Goes through the product's own handler or plan. */
export function carryOut(wish: Wish, context: NotebookContext): Promise<object> {
  if (wish.to === 'create') return create(wish.shape, context);
  const note = { ...common, note_id: wish.id };
  if (wish.to !== 'delete')
    return update_note({ ...note, [wish.to === 'update' ? 'content' : 'append']: wish.text }, context);
  if (wish.noun === 'note') return delete_note(note, context);
  if (wish.noun === 'source') return delete_source({ ...common, source_ids: [wish.id] }, context);
  return delete_artifact({ ...common, artifact_id: wish.id }, context);
}
