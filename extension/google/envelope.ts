import { httpFailure, pageInsteadOfData, statusFailure, unreachable } from './failures.ts';
import { at, drift, numberAt, parseJson, textAt } from './slots.ts';

/** The frames of one line. The length prefixes count UTF-16 units and are not needed, since no chunk holds a newline. */
export function framesOf(line: string): unknown[] {
  if (!line.startsWith('[')) return [];
  try {
    const frames: unknown = JSON.parse(line);
    return Array.isArray(frames) ? frames : [];
  } catch {
    // A line that was cut short. The missing end mark tells the caller.
    return [];
  }
}

export function isFrame(frame: unknown, tag: 'wrb.fr' | 'er' | 'e'): boolean {
  return at(frame, 0) === tag;
}

export function payloadOf(frame: unknown): unknown[] {
  if (isFrame(frame, 'er')) throw httpFailure(numberAt(frame, 5) ?? 500, textAt(frame, 10, 48448349, 0) ?? '');
  const json = textAt(frame, 2);
  if (json === undefined) throw at(frame, 5) ? statusFailure(numberAt(frame, 5, 0)) : drift('a result with no content');
  const payload = parseJson('a result that is not JSON', json);
  if (!Array.isArray(payload)) throw drift('a result that is not a list');
  return payload;
}

export function isHtml(body: string): boolean {
  return body.trimStart().startsWith('<');
}

export function resultOf(body: string, callId: string): unknown[] {
  if (isHtml(body)) throw pageInsteadOfData();
  const frames = body.split('\n').flatMap(framesOf);
  const frame =
    frames.find((frame) => isFrame(frame, 'wrb.fr') && at(frame, 1) === callId) ??
    frames.find((frame) => isFrame(frame, 'er'));
  if (frame) return payloadOf(frame);
  const guard = ")]}'";
  const cutShort = guard.startsWith(body.slice(0, guard.length)) && !frames.some((frame) => isFrame(frame, 'e'));
  throw cutShort ? unreachable() : drift(`no result for ${callId}`);
}
