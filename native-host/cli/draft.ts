import { clearScreenDown, cursorTo, moveCursor } from 'node:readline';
import { inert } from './terminal.ts';
import { sizeOf, wrapped } from './width.ts';

/** An answer while it is written. Google may rewrite it, so no more is shown than can be wiped again. */
export class Draft {
  #rowsShown = 0;

  constructor(readonly output: NodeJS.WriteStream) {}

  get isShown(): boolean {
    return this.#rowsShown > 0;
  }

  show(text: string): void {
    const { columns, rows } = sizeOf(this.output);
    const room = Math.max(1, rows - 2);
    const lines = inert(text).replaceAll('\t', '  ').split('\n').slice(-room);
    const last = lines.flatMap((line) => wrapped(line, columns)).slice(-room);
    this.wipe();
    this.output.write(`${last.join('\n')}\n`);
    this.#rowsShown = last.length;
  }

  wipe(): void {
    if (!this.isShown) return;
    moveCursor(this.output, 0, -this.#rowsShown);
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    this.#rowsShown = 0;
  }
}
