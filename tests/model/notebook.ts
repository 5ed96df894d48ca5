import { clock } from './clock.ts';

export type Noun = 'note' | 'source' | 'audio';

/** What a creation asks for. A source's `content` is its text, its URL or its bytes. */
export interface Shape {
  type: 'note' | 'text' | 'url' | 'file' | 'audio';
  title: string;
  content: string;
}

export interface Entry extends Shape {
  id: string;
  createdAt: number;
  editedAt: number;
  /** The bridge's request that made it. Without one it is the person's. */
  madeBy?: Sent;
  isFinished?: boolean;
}

export type Effect =
  { does: 'create'; shape: Shape } | { does: 'write'; id: string; content: string } | { does: 'delete'; id: string };

/** A request that has left the bridge. */
export interface Sent {
  effect: Effect;
  sentAt: number;
  /** What the agent's call was to make, whole. The first of two steps makes less. */
  wanted?: Shape;
  isReplyLost?: boolean;
  /** It was throttled or released, so it freezes nothing. */
  isGivenUp?: boolean;
}

export function nounOf({ type }: Shape): Noun {
  return type === 'note' || type === 'audio' ? type : 'source';
}

export function isSame(a: Shape, b: Shape | undefined): boolean {
  return a.type === b?.type && a.title === b.title && a.content === b.content;
}

/** The truth that answers are judged by. */
export class Notebook {
  /** Every state that it has been in, the present one last. */
  readonly states: Entry[][] = [[]];
  /** Each entry as it was made, also if it is gone. */
  readonly made: Entry[] = [];

  get entries(): Entry[] {
    return this.states.at(-1) ?? [];
  }

  find(id: string | undefined): Entry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  add(shape: Shape, madeBy?: Sent): Entry {
    const now = clock.now();
    const entry = { ...shape, id: `${shape.type}-${this.made.length}`, createdAt: now, editedAt: now, madeBy };
    this.made.push(entry);
    this.states.push([...this.entries, entry]);
    return entry;
  }

  change(id: string, changes: Partial<Entry>): Entry | undefined {
    const editedAt = clock.now();
    this.states.push(this.entries.map((entry) => (entry.id === id ? { ...entry, ...changes, editedAt } : entry)));
    return this.find(id);
  }

  delete(id: string): undefined {
    this.states.push(this.entries.filter((entry) => entry.id !== id));
  }
}
