import { isDeepStrictEqual } from 'node:util';
import { type Made, made, type Note, type Notebook } from '../simulator/state.ts';

/** What the notebook holds now. */
export function thingsIn({ notes, sources, artifacts, runs }: Notebook): Made[] {
  return [...notes.filter(({ deleted }) => !deleted), ...sources, ...artifacts, ...runs];
}

/** Someone in the web app, who remembers what they made and typed. */
export class Person {
  /** Each of their own things, with a copy of how they left it. */
  readonly #own = new Map<Made, Made>();
  readonly #lines = new Map<string, Note>();

  constructor(
    private readonly notebook: Notebook,
    private readonly log: (step: string) => void,
  ) {}

  get touched(): Made[] {
    return [...this.#own.keys(), ...this.#lines.values()];
  }

  owns(id: string): boolean {
    return [...this.#own.keys()].some((thing) => thing.id === id);
  }

  keep<T extends Made>(thing: T): T {
    this.log(`the person makes ${JSON.stringify(thing)}`);
    this.#own.set(thing, structuredClone(thing));
    return thing;
  }

  addLine(note: Note): void {
    const line = `Their line ${this.#lines.size + 1}.`;
    this.log(`the person adds "${line}" to ${note.id}`);
    const editedAt = made().createdAt;
    // The copy is edited apart, so that their typing hides no earlier damage.
    for (const each of [note, this.#own.get(note) as Note | undefined])
      if (each) Object.assign(each, { content: each.content ? `${each.content}\n${line}` : line, editedAt });
    this.#lines.set(line, note);
  }

  delete(id: string): void {
    const { notebook } = this;
    this.log(`the person deletes ${id}`);
    for (const note of notebook.notes) if (note.id === id) note.deleted = true;
    notebook.sources = notebook.sources.filter((source) => source.id !== id);
    notebook.artifacts = notebook.artifacts.filter((artifact) => artifact.id !== id);
  }

  /** Their own things that are gone or changed, and other notes that lack a line of theirs. */
  losses(): { things: Made[]; edits: Made[] } {
    const present = new Set(thingsIn(this.notebook));
    const things = [...this.#own].flatMap(([thing, asLeft]) =>
      present.has(thing) && isDeepStrictEqual(thing, asLeft) ? [] : thing,
    );
    const edits = [...this.#lines].flatMap(([line, note]) =>
      this.#own.has(note) || (present.has(note) && note.content.includes(line)) ? [] : note,
    );
    return { things, edits: [...new Set(edits)] };
  }
}
