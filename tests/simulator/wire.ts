/** A gRPC status that goes out inside HTTP 200. */
export class Status extends Error {
  constructor(readonly code: number) {
    super(`status ${code}`);
  }
}

export function time(ms: number): number[] {
  return [Math.floor(ms / 1000), Math.floor((ms % 1000) * 1000) * 1000];
}

/** A row from its filled slots. Trailing nulls are cut off, as Google does. */
export function row(slots: Record<number, unknown>): unknown[] {
  const result: unknown[] = [];
  for (const [index, value] of Object.entries(slots))
    if (value !== undefined && value !== null) result[Number(index)] = value;
  return Array.from(result, (value) => value ?? null);
}

export const GUARD = ")]}'\n\n";

export function chunk(frames: unknown[]): string {
  const json = JSON.stringify(frames);
  return `${json.length + 2}\n${json}\n`;
}

export function ending(frames: number, bytesSoFar: number): string {
  const mark = (bytes: number) => chunk([['e', frames + 1, null, null, bytes]]);
  return mark(bytesSoFar + mark(bytesSoFar + mark(bytesSoFar).length).length);
}

export function body(frame: unknown[]): string {
  const start = GUARD + chunk([frame, ['di', 41], ['af.httprm', 40, '-1059116126787991688', 10]]);
  return start + ending(3, Buffer.byteLength(start));
}

export function resultFrame(call: string, result: unknown): unknown[] {
  return call === 'chat'
    ? ['wrb.fr', null, JSON.stringify(result)]
    : ['wrb.fr', call, JSON.stringify(result), null, null, null, 'generic'];
}

export function statusFrame(call: string, code: number): unknown[] {
  return call === 'chat'
    ? ['wrb.fr', null, null, null, null, [code]]
    : ['wrb.fr', call, null, null, null, [code], 'generic'];
}

export function errorBody(freshToken?: string): string {
  return body([
    'er',
    null,
    null,
    null,
    null,
    400,
    null,
    null,
    null,
    3,
    ...(freshToken ? [[{ 48448350: ['xsrf', freshToken, ['1']] }]] : []),
  ]);
}
