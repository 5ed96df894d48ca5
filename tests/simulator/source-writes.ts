import { type Caller, type CallHandler, findAnywhere, notebookFor } from './calls.ts';
import { CTX, demand, filledText, listOf, OLD_CTX, oneOf, uuid } from './forms.ts';
import { sourceRow } from './rows.ts';
import type { Notebook, Source } from './state.ts';
import { Status } from './wire.ts';

const _ = null;
const SPEC = oneOf(
  [_, [filledText, filledText], _, 2, _, _, _, _, _, _, 1],
  [_, _, [filledText], _, _, _, _, _, _, _, 1],
  [_, _, _, _, _, _, _, [filledText], _, _, 1],
  [[filledText, filledText, 1, filledText], _, _, _, _, _, _, _, _, _, 1],
);

/** Google cannot fetch these. */
export const DEAD_HOST = 'dead.example';
/** Its pages say "not found" with HTTP 200. */
export const EMPTY_HOST = 'moved.example';

/** Drive files that Google does not take. Whether a failed row keeps the file's id is unknown, so there is one of each. */
export const UNFIT_DRIVE_FILES = {
  leavesNoRow: 'an-epub-0123456789',
  leavesFailedRow: 'a-word-file-0123456789',
  leavesBareRow: 'a-markdown-file-0123456789',
};

function pageText(url: string): string {
  return url.includes(EMPTY_HOST) ? '404 Page not found' : `The text of ${url}\n${'It goes on. '.repeat(40).trim()}`;
}

function described([drive, pasted, web, , , , , video]: any[]): Partial<Source> & { title: string; text: string } {
  if (pasted) return { title: pasted[0], text: pasted[1] };
  if (drive?.[0] === UNFIT_DRIVE_FILES.leavesFailedRow)
    return { title: drive[3], text: '', status: 3, type: 0, driveId: drive[0] };
  if (drive?.[0] === UNFIT_DRIVE_FILES.leavesBareRow) return { title: drive[3], text: '', status: 3, type: 0 };
  if (drive)
    return {
      title: `Drive ${drive[0]}`,
      text: 'From Drive',
      type: drive[1].includes('google-apps') ? 1 : 14,
      driveId: drive[0],
    };
  const [url] = web ?? video;
  const videoId = /(?:v=|youtu\.be\/|shorts\/)([\w-]{11})/.exec(url)?.[1];
  const fails = video ? !videoId : videoId || !/^https?:/.test(url) || url.includes(DEAD_HOST);
  // A failed add leaves a ghost row, with the URL as its title.
  if (fails) return { title: url, text: '', status: 3, type: 0 };
  return video
    ? { title: `Video ${videoId}`, text: 'A transcript', type: 9, videoId }
    : { title: `Page at ${url}`, text: pageText(url), type: 5, url };
}

/** At the limit it takes the specs that fit, and the reply leaves out the rest and those that failed. */
export function addSpecs(caller: Caller, notebook: Notebook, specs: any[], origin = 1): unknown[] {
  const { state, account } = caller;
  const fitting = specs.slice(0, Math.max(account.sourceLimit - notebook.sources.length, 0));
  if (!fitting.length) throw new Status(3);
  const taken = fitting.filter(([drive]) => drive?.[0] !== UNFIT_DRIVE_FILES.leavesNoRow);
  if (!taken.length) return [];
  const added = taken.map((spec) => {
    const { title, text, ...extra } = described(spec);
    return state.addSource(notebook, title, text, { status: 1, by: account.email, origin, ...extra });
  });
  const accepted = added.filter(({ status }) => status !== 3);
  if (!accepted.length) throw new Status(9);
  state.later(() => {
    for (const source of accepted) source.status = 2;
  });
  return [accepted.map(sourceRow)];
}

export const SOURCE_WRITES: Record<string, CallHandler> = {
  izAoDd(params, caller) {
    demand(params, [listOf(SPEC), uuid, CTX]);
    return addSpecs(caller, notebookFor(caller, params[1]), params[0]);
  },
  o4cbdc(params, caller) {
    demand(params, oneOf([[[filledText, 3]], uuid, CTX], [[[filledText]], uuid, OLD_CTX]));
    const notebook = notebookFor(caller, params[1]);
    if (notebook.sources.length >= caller.account.sourceLimit) throw new Status(3);
    const { id, title } = caller.state.addSource(notebook, params[0][0][0], '', {
      type: 0,
      status: 5,
      by: caller.account.email,
    });
    const stub = [[id], title, [_, _, _, _, 0]];
    return [[stub], _, [[stub]]];
  },
  b7Wfje(params, caller) {
    demand(params, [_, [uuid], [[[filledText]]], CTX]);
    const source = findAnywhere(caller, ({ sources }) => sources, params[1][0])?.item;
    if (!source) throw new Status(5);
    const [[[title]]] = params[2];
    // Until the source is ready a rename is lost, though the reply looks like success.
    if (source.status === 2) source.title = title;
    return [sourceRow({ ...source, title })];
  },
  tGMBJ(params, caller) {
    demand(params, [listOf([uuid]), CTX]);
    for (const [id] of params[0]) {
      const found = findAnywhere(caller, ({ sources }) => sources, id);
      if (found) found.notebook.sources = found.notebook.sources.filter((source) => source !== found.item);
    }
    return [];
  },
};
