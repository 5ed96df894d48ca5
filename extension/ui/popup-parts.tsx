import { shorten } from '../../shared/text.ts';
import { Quoted } from './parts.tsx';
import type { Act, ResultOf } from './worker-client.ts';

const TITLE_CHARS = 80;

export type Status = ResultOf<'status'>;

/** What a section is handed: its part of the status, and the way to act on it. */
export type Showing<Part extends keyof Status> = Pick<Status, Part> & { act: Act };

/** A long path loses its start, since its end tells folders apart. */
export function Folder({ path }: { path: string | undefined }) {
  return path ? (
    <div class="muted folder" title={path}>
      <bdi dir="ltr">{path}</bdi>
    </div>
  ) : null;
}

/** A title that is cut short where it would fill the popup. */
export function Title({ children }: { children: string }) {
  return (
    <span title={children}>
      <Quoted>{shorten(children, TITLE_CHARS)}</Quoted>
    </span>
  );
}
