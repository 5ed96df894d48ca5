import { describe, expect, test, vi } from 'vitest';
import { hasRecordings, recorded, recordedCalls } from '../../tests/support/recordings.ts';
import { resultOf } from '../google/envelope.ts';
import { sendBytes, startUpload } from '../google/upload.ts';
import { createNote, deleteNotes } from './notes/wire.ts';
import { addSources, deleteSources, registerFile, sourceSpec } from './sources/wire.ts';

vi.mock('../google/site-headers.ts', () => ({ useSiteOrigin() {} }));

const decode = (call: any, exchange: any) => call.decode(resultOf(exchange.response.body, call.id));

describe.skipIf(!hasRecordings)('recorded writes', () => {
  test.each([
    [
      'sources_add_text',
      (spec: any) => sourceSpec.text(spec[1][0], spec[1][1]),
      { type: 'text', title: 'VCR Test Source', words: 9 },
    ],
    [
      'sources_add_url',
      (spec: any) => sourceSpec.url(spec[2][0]),
      { type: 'web_page', url: 'https://en.wikipedia.org/wiki/Artificial_intelligence' },
    ],
    [
      'sources_add_drive',
      ([[id, mime, , title]]: any) => sourceSpec.drive(id, mime, title),
      { type: 'google_doc', driveId: expect.stringMatching(/^1oAk_/) },
    ],
  ])('%s', (name, specLike, source) => {
    const exchange = recorded(name, 0);
    const [[spec]] = exchange.request.params;
    expect(specLike(spec)).toEqual(spec);
    expect(decode(addSources('nb', []), exchange)).toMatchObject([{ ...source, status: 'ready' }]);
  });

  test('every created note gives the id and title of its reply, and deletions succeed', () => {
    for (const exchange of recordedCalls('CYK0Xb')) {
      const { id, title } = decode(createNote('nb', '', ''), exchange);
      expect([/[0-9a-f-]{36}/.exec(exchange.response.body)?.[0], exchange.request.params[4]]).toEqual([id, title]);
    }
    expect(() => decode(deleteNotes('nb', []), recorded('notes_delete', 2))).not.toThrow();
    expect(() => decode(deleteSources('nb', []), recorded('sources_delete', 1))).not.toThrow();
  });

  test('an upload makes the recorded requests', async () => {
    const [register, start, send] = [1, 2, 3].map((index) => recorded('server_add_file', index)) as any[];
    const fetched = vi.spyOn(globalThis, 'fetch');
    for (const { response } of [start, send]) fetched.mockResolvedValueOnce(new Response('', response));
    const { id: sourceId, title: name } = decode(registerFile('nb', ''), register);
    const [page, bytes] = [{ email: '', index: '0', token: '' }, new Blob([send.request.body])];
    const address = await startUpload(page, {
      notebook: register.request.params[1],
      sourceId,
      name,
      mime: 'text/plain',
      bytes,
    });
    await sendBytes(page, address, bytes);
    for (const [index, { request }] of [start, send].entries()) {
      const [url, init] = fetched.mock.calls[index] as any[];
      const { origin, referer, 'content-type': type, ...headers } = request.headers;
      expect([url, init.headers]).toMatchObject([request.url, headers]);
    }
    expect(JSON.parse(fetched.mock.calls[0]![1]!.body as string)).toEqual(JSON.parse(start.request.body));
  });
});
