import { expect, test } from 'vitest';
import { fc, splitAt } from '../../tests/support/property.ts';
import { CHROME_FRAME_BYTES, framesForChrome } from '../relay/chrome-frames.ts';
import { encodeFrame, FrameDecoder } from './frames.ts';

test('messages survive any splitting of their bytes', () =>
  fc.assert(
    fc.property(fc.array(fc.json({ stringUnit: 'grapheme' })), fc.array(fc.nat()), (messages, cuts) => {
      const decoder = new FrameDecoder(1e6);
      const decoded = splitAt(Buffer.concat(messages.map(encodeFrame)), cuts).flatMap((part) => [
        ...decoder.push(Buffer.from(part)),
      ]);
      expect(decoded).toEqual(messages.map((json) => JSON.parse(json)));
    }),
  ));

test('an overlong frame is refused at its header', () => {
  expect(() => [...new FrameDecoder(1000).push(Buffer.from([255, 255, 255, 255]))]).toThrow('passes the limit');
});

test.each(['x', '"', '語', '😀', '\ud83d', '\n'])(
  'a big message of %j reaches Chrome in frames that it takes',
  (unit) => {
    const message = {
      type: 'allowlist' as const,
      state: { accounts: { a: `a${unit.repeat(1_100_000)}` }, notebooks: [] },
    };
    const frames = [...framesForChrome(message)];
    expect(Math.max(...frames.map((frame) => frame.length - 4))).toBeLessThanOrEqual(CHROME_FRAME_BYTES);
    const parts = frames.map((frame) => JSON.parse(frame.subarray(4).toString()));
    expect(parts.every((part, index) => part.text.isWellFormed() && part.last === (index === parts.length - 1))).toBe(
      true,
    );
    expect(parts.map((part) => part.text).join('') === JSON.stringify(message)).toBe(true);
  },
);
