import type { Activity } from '../../../shared/rpc.ts';

/** What a call's work leaves behind, for a result that may reach its client late or never. */
export class Trail {
  /** To be done when a client really gets the result. */
  readonly onReturn: (() => void)[] = [];
  /** What an answer drew on, each with its revision. */
  readonly sources: string[] = [];
  haveFilesChanged?: () => boolean | Promise<boolean>;
}

/** Work that has no trail is the server's own, and its results count as returned at once. */
export interface Work extends Activity {
  trail?: Trail;
}
