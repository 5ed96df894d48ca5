import type { Visit } from './server.ts';
import type { Artifact } from './state.ts';

export const MEDIA_HOSTS = [
  'lh3.googleusercontent.com',
  'lh3.google.com',
  'drum.usercontent.google.com',
  'contribution.usercontent.google.com',
];

export function bytesOf({ id, bytes }: Artifact, variant: string): Buffer {
  return bytes ?? Buffer.from(`\0\0\0 ${variant} of ${id} `.repeat(500));
}

/** Redirects through every host that a real download has been seen to pass. */
export function serveMedia(visit: Visit): Promise<void> {
  const { url, state } = visit;
  const query = url.searchParams;
  const file =
    query.get('file') ??
    (query.has('c') ? `${query.get('c')}=${query.get('filename')?.split('.')[1]}` : url.pathname.split('/')[2]);
  const [id, variant = ''] = file?.split('=') ?? [];
  const hops = [
    'lh3.google.com/rd-notebooklm',
    'accounts.google.com/ServiceLogin',
    'lh3.googleusercontent.com/rd',
    'drum.usercontent.google.com/download',
  ];
  const hop = Number(query.get('hop') ?? 0);
  if (hops[hop]) {
    const location = `https://${hops[hop]}?${new URLSearchParams({ file: file ?? '', hop: `${hop + 1}`, authuser: query.get('authuser') ?? '0' })}`;
    return visit.exchange('media-hop', url.host, (exchange) => () => exchange.http(302, '', { location }));
  }
  const email = visit.identity().account?.email ?? '';
  const artifact = [...state.notebooks.values()]
    .flatMap(({ members, artifacts }) => (members.includes(email) ? artifacts : []))
    .find((each) => each.id === id);
  return visit.exchange('media', { id, variant }, (exchange) => () => {
    if (!artifact) return exchange.http(200, '<!doctype html><title>Sign in</title>', { 'content-type': 'text/html' });
    const bytes = bytesOf(artifact, variant);
    exchange.http(200, bytes, { 'content-type': 'application/octet-stream', 'content-length': `${bytes.length}` });
  });
}
