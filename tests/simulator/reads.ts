import { type CallHandler, findAnywhere, notebookFor } from './calls.ts';
import { CLIENT, CTX, demand, filledText, oneOf, uuid } from './forms.ts';
import { passagesOf } from './passages.ts';
import { blocksOfParagraphs, paragraphsOf } from './reflow.ts';
import { limitsRow, notebookRow, noteRow, sourceRow } from './rows.ts';
import type { Notebook } from './state.ts';
import { row, Status, time } from './wire.ts';

export const METER_RESETS_AT = Date.UTC(2030, 0, 1, 12);

const PAGE_SIZE = 20;

/** The real layout of these rows and the place of the token are unknown, so a client must not depend on these. */
function pagedListing(rowOf: (notebook: Notebook) => unknown, tokenAt: number): CallHandler {
  return (params, { state, account }) => {
    demand(params, oneOf([], [null, null, null, null, filledText]));
    const start = Number(params[4]?.slice('after-'.length) ?? 0);
    const all = [...state.notebooks.values()].filter(({ members }) => members.includes(account.email));
    const end = start + PAGE_SIZE;
    return row({
      0: all.length ? all.slice(start, end).map(rowOf) : null,
      [tokenAt]: end < all.length ? `after-${end}` : null,
    });
  };
}

export const READS: Record<string, CallHandler> = {
  wXbhsf(params, { state, account }) {
    demand(params, [null, 1, null, CTX, null, [[null, null, []], [[]], [null, []]]]);
    const recent = [...state.notebooks.values()].filter(
      ({ members, isRecent }) => isRecent && members.includes(account.email),
    );
    return recent.length ? [recent.map((notebook) => notebookRow(notebook, account, true))] : [];
  },
  rBs0R: pagedListing(({ id, title }) => [`notebooks/${id}`, null, title], 1),
  fprTef: pagedListing(
    ({ id, title, createdAt, conversationId }) => [title, '📓', id, time(createdAt), [conversationId]],
    2,
  ),
  EEr8Nb(params, caller) {
    demand(params, [uuid]);
    const { hasDriveConnected } = notebookFor(caller, params[0]);
    if (hasDriveConnected === undefined) return [];
    return [[['google-drive', 'Google Drive', hasDriveConnected || null, [['search'], ['read']]]]];
  },
  rLM1Ne(params, caller) {
    demand(params, [uuid, null, CTX, null, oneOf(0, 1), [[null, null, []]]]);
    return [notebookRow(notebookFor(caller, params[0]), caller.account)];
  },
  VfAZjd(params, caller) {
    demand(params, [uuid, CTX]);
    const { sources, id } = notebookFor(caller, params[0]);
    if (!sources.length) return [null, id];
    return [
      [
        [`These **${sources.length} sources** begin with ${sources[0]?.title}.`],
        [[['What do the sources cover?', 'Write a briefing.']]],
      ],
    ];
  },
  JFMDGd(params, caller) {
    demand(params, [uuid, CTX]);
    const { members, viewers, isPublic } = notebookFor(caller, params[0]);
    const roleOf = (email: string) => (viewers?.includes(email) ? 3 : 2);
    const people = members.map((email, index) => [
      email,
      index ? roleOf(email) : 1,
      [],
      ['A person', 'https://avatar.example/'],
    ]);
    return [people, isPublic ? [true] : null, 1000, true, null, null, [3, true, true], false];
  },
  hizoJc(params, caller) {
    demand(params, [[uuid], [2], CTX]);
    const source = findAnywhere(caller, (notebook) => notebook.sources, params[0][0])?.item;
    if (!source) throw new Status(5);
    if (source.status !== 2) throw new Status(9);
    return [sourceRow(source), null, null, [[source.blocks ?? blocksOfParagraphs(paragraphsOf(source))]]];
  },
  ASU5Oe(params, caller) {
    demand(params, [uuid, filledText, null, [1]]);
    const lines = notebookFor(caller, params[0]).sources.flatMap((source) =>
      passagesOf(source)
        .slice(0, 4)
        .map(({ line, start }) => ({ id: source.id, line, start })),
    );
    const ranked = lines
      .toSorted((a, b) => Number(b.line.includes(params[1])) - Number(a.line.includes(params[1])))
      .slice(0, 100);
    const hitsOf = (id: string) =>
      lines
        .filter((hit) => hit.id === id && ranked.includes(hit))
        .map((hit) => [[[[hit.line]]], ranked.indexOf(hit) + 1, [[null, hit.start, hit.start + hit.line.length]]]);
    return ranked.length ? [[...new Set(ranked.map(({ id }) => id))].sort().map((id) => [id, hitsOf(id)])] : [];
  },
  cFji9(params, caller) {
    demand(params, [uuid, null, null, CTX]);
    const entries = notebookFor(caller, params[0]).notes.map((note) =>
      note.deleted ? [note.id, null, 2] : [note.id, noteRow(note)],
    );
    return [entries.length ? entries : null, time(Date.now())];
  },
  ZwVcOc(params, { account }) {
    demand(params, [null, CLIENT]);
    return [[null, limitsRow(account), [true, null, null, true, ['en']], [[1]], [true, 1, 3, 2]]];
  },
  EylDcb(params, { account: { metered } }) {
    demand(params, [CTX]);
    if (metered === undefined) return [2];
    const window = (kind: number, used: number, resets: number) =>
      row({ 4: kind, 5: time(resets), 6: used || null, 7: 100 - used || null });
    return row({
      0: 1,
      1: [window(2, 10, METER_RESETS_AT + 86_400_000), window(1, metered, METER_RESETS_AT)],
      2: metered === 100 ? [1, 18] : null,
    });
  },
};
