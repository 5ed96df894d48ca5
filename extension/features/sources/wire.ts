import type { Call } from '../../google/batchexecute.ts';
import { CTX, type WriteCall } from '../../google/batchexecute.ts';
import { at, drift, listAt, required, rowWith, textAt } from '../../google/slots.ts';
import { decodeSource, type Source } from '../../google/source-row.ts';

/** The most that the evidence suggests one call takes. */
export const SOURCES_PER_CALL = 20;

export const sourceSpec = {
  text: (title: string, text: string) => rowWith({ 1: [title, text], 3: 2, 10: 1 }),
  url: (url: string) => rowWith({ 2: [url], 10: 1 }),
  youtube: (url: string) => rowWith({ 7: [url], 10: 1 }),
  drive: (fileId: string, mime: string, title: string) => rowWith({ 0: [fileId, mime, 1, title], 10: 1 }),
};

/** The reply leaves out the sources that failed. */
export function addSources(notebook: string, specs: unknown[]): WriteCall<Source[]> {
  return {
    id: 'izAoDd',
    writes: true,
    notebook,
    params: [specs, notebook, CTX],
    // Sources have appeared after both of these.
    inconclusive: [3, 9],
    decode: (result) => listAt('the added sources', result, 0).map(decodeSource),
  };
}

/** Reserves a row, which waits for the file's bytes. */
export function registerFile(notebook: string, name: string): WriteCall<Source> {
  return {
    id: 'o4cbdc',
    writes: true,
    notebook,
    params: [[[name, 3]], notebook, CTX],
    decode: (result) => ({ ...decodeSource(at(result, 0, 0)), status: 'pending' }),
  };
}

export function renameSource(notebook: string, id: string, title: string): WriteCall<void> {
  return { id: 'b7Wfje', writes: true, notebook, params: [null, [id], [[[title]]], CTX], decode() {} };
}

export function deleteSources(notebook: string, ids: string[]): WriteCall<void> {
  return { id: 'tGMBJ', writes: true, notebook, params: [ids.map((id) => [id]), CTX], decode() {} };
}

export function getSourceBlocks(notebook: string, sourceId: string): Call<unknown[]> {
  return {
    id: 'hizoJc',
    writes: false,
    notebook,
    params: [[sourceId], [2], CTX],
    decode(result) {
      const source = decodeSource(at(result, 0));
      const blocks = listAt('the text of a source', result, 3, 0, 0);
      if (source.id !== sourceId || (source.words && !blocks.length)) throw drift('the text of a source');
      return blocks;
    },
  };
}

/** Google tells only for Drive. Of any other source the reply is empty, which says nothing. */
export function checkStaleness(notebook: string, id: string): Call<boolean | undefined> {
  return {
    id: 'yR9Yof',
    writes: false,
    notebook,
    params: [null, [id], [2]],
    decode(result) {
      const isFresh = at(listAt('the freshness of a source', result, 0), 1);
      return typeof isFresh === 'boolean' ? !isFresh : undefined;
    },
  };
}

export function refreshSource(notebook: string, id: string): WriteCall<void> {
  return { id: 'FLmJqe', writes: true, notebook, params: [null, [id], [2]], decode() {} };
}

export function getGuide(notebook: string, id: string): Call<{ summary: string; keywords: string[] }> {
  return {
    id: 'tr032e',
    writes: false,
    notebook,
    params: [[[[id]]], CTX],
    decode: (result) => ({
      summary: listAt('the summary of a source', result, 0, 0, 1)
        .map((part) => required('the summary of a source', textAt(part)))
        .join(''),
      keywords: listAt('the keywords of a source', result, 0, 0, 2, 0).flatMap((word) => textAt(word) ?? []),
    }),
  };
}
