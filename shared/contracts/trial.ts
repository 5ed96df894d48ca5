import type { Fields } from '../rpc.ts';

/** What the steps of `doctor --full` share. */
export interface Scratch {
  /** About tea, so that a question has something to cite. */
  text: string;
  /** A file with that text, and the folder that it is in. */
  file: string;
  folder: string;
  driveLink?: string;
  withMedia: boolean;
  /** Of what the steps have made so far. */
  ids: {
    sources: string[];
    note?: string;
    answer?: string;
    savedAnswer?: string;
    artifact?: string;
    audio?: string;
    research?: string;
    conversation?: string;
  };
}

/** One call of a tool in the scratch notebook. */
export interface TrialStep<Output> {
  name?: string;
  /** The default is `use`. Within a stage the steps run in the order of the tools. */
  stage?: 'make' | 'use' | 'remove';
  /** Without arguments the step is skipped, since what it needs is not there. */
  input(scratch: Scratch): Fields | false | '' | undefined;
  keep?(result: Output, scratch: Scratch): unknown;
  check?(result: Output, scratch: Scratch): boolean;
}

/** A tool's steps, or the reason why it has none. */
export type Trial<Output> = TrialStep<Output>[] | string;
