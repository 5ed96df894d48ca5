import type { Call } from '../../google/batchexecute.ts';
import { CTX, type WriteCall } from '../../google/batchexecute.ts';
import { at, drift, listAt, rowWith } from '../../google/slots.ts';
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
