import { progress as progressBar, spinner } from '@clack/prompts';
import { type Progress, personProgress, progressText } from '../../shared/rpc.ts';
import { Draft } from './draft.ts';
import { INTERRUPTED, inertLine } from './terminal.ts';

const STEPS = 100;
const LINE_EVERY_MS = 2000;
const display = { output: process.stderr, withGuide: false };

/** The spinner answers Ctrl-C by exiting with 0, as if the work were done. */
function exitAsInterrupted(): void {
  process.exitCode = INTERRUPTED;
}

function onTerminal() {
  let bar: ReturnType<typeof progressBar> | undefined;
  let shown: ReturnType<typeof spinner> | undefined;
  let steps = 0;
  const draft = new Draft(process.stderr);
  process.on('exit', exitAsInterrupted);
  return {
    report({ message, done = 0, total, answer }: Progress) {
      if (answer) {
        shown?.clear();
        shown = undefined;
        draft.show(answer);
      } else if (answer === '') draft.wipe();
      if (draft.isShown) return;
      const text = inertLine(progressText({ message, done, total }));
      const reached = total ? Math.floor((done / total) * STEPS) : 0;
      if (!shown || Boolean(total) !== Boolean(bar) || reached < steps) {
        shown?.clear();
        bar = total ? progressBar({ ...display, max: STEPS, size: 24 }) : undefined;
        shown = bar ?? spinner(display);
        shown.start(text);
        steps = 0;
      }
      if (bar) bar.advance(reached - steps, text);
      else shown.message(text);
      steps = reached;
    },
    end() {
      process.off('exit', exitAsInterrupted);
      shown?.clear();
      draft.wipe();
    },
  };
}

function inLog() {
  let last = { message: '', done: 0, at: 0 };
  return {
    report({ message, done = 0, total }: Progress) {
      if (message === last.message && (done === last.done || Date.now() - last.at < LINE_EVERY_MS)) return;
      last = { message, done, at: Date.now() };
      process.stderr.write(`${progressText({ message: inertLine(message), done, total })}\n`);
    },
    end() {},
  };
}

/** Progress goes to stderr: a spinner or a bar on a terminal, and elsewhere a line when it changes. */
export async function withProgress<T>(task: (report: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const { report, end } = process.stderr.isTTY ? onTerminal() : inLog();
  return task((progress) => report(personProgress(progress))).finally(end);
}
