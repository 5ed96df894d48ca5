import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { notebookFor } from './calls.ts';
import type { Visit } from './server.ts';
import { secret } from './state.ts';

// biome-ignore format: a table
const TYPES: [RegExp, number][] = [
  [/\.pdf$/, 3], [/\.txt$/, 4], [/\.pptx$/, 6], [/\.md$/, 8], [/\.docx$/, 11], [/\.csv$/, 16], [/\.epub$/, 17],
  [/\.(avif|bmp|gif|hei[cf]|ico|jp2|jpe|jpe?g|png|tiff?|webp)$/, 13],
  [/\.(3g[2p]|aac|aif[cf]?|amr|au|avi|cda|m4a|mid|mp[34]|mpeg|ogg|opus|ram?|snd|wav|wma)$/, 10],
];

function typeOf(name: string): number | undefined {
  return TYPES.find(([ending]) => ending.test(name))?.[1];
}

async function start(visit: Visit): Promise<void> {
  const { state, request } = visit;
  const { account } = visit.identity();
  if (!account) return visit.refuse(401);
  const params: any = await json(request).catch(() => ({}));
  const size = Number(request.headers['x-goog-upload-header-content-length']);
  if (request.headers['x-goog-upload-protocol'] !== 'resumable' || !(size >= 0)) return visit.refuse(400);
  return visit.exchange('upload-start', params, (exchange) => {
    const source = notebookFor({ state, account }, params.PROJECT_ID).sources.find(({ id }) => id === params.SOURCE_ID);
    const hasType = request.headers['x-goog-upload-header-content-type'];
    if (!source || !typeOf(params.SOURCE_NAME) || !hasType) return () => exchange.http(400);
    const id = secret();
    state.uploads.set(id, { source, size });
    const address = `https://notebooklm.google.com/upload/_/?upload_id=${id}&upload_protocol=resumable`;
    return () => exchange.http(200, '', { 'x-goog-upload-status': 'active', 'x-goog-upload-url': address });
  });
}

function receive(visit: Visit): Promise<void> {
  const { state, request, url } = visit;
  const upload = state.uploads.get(url.searchParams.get('upload_id') ?? '');
  if (!upload || request.headers['x-goog-upload-offset'] !== '0') return visit.refuse(400);
  const { source, size } = upload;
  return visit.exchange('upload-bytes', { name: source.title }, async (exchange) => {
    const type = typeOf(source.title) ?? 0;
    const [hash, kept] = [createHash('sha256'), [] as Buffer[]];
    let received = 0;
    for await (const chunk of request) {
      hash.update(chunk);
      received += chunk.length;
      if ([4, 8, 16].includes(type)) kept.push(chunk);
    }
    if (received !== size) return () => exchange.http(400);
    Object.assign(source, { type, status: 1, sha256: hash.digest('hex'), text: `${Buffer.concat(kept)}` || 'A file' });
    state.later(() => {
      source.status = size ? 2 : 3;
    });
    return () => exchange.http(200, '', { 'x-goog-upload-status': 'final' });
  });
}

export function serveUpload(visit: Visit): Promise<void> {
  const { headers, method } = visit.request;
  // One report says that a foreign origin is refused.
  if (method !== 'POST' || headers.origin !== visit.url.origin) return visit.refuse(403);
  const command = headers['x-goog-upload-command'];
  return command === 'start' ? start(visit) : command === 'upload, finalize' ? receive(visit) : visit.refuse(400);
}
