import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimals, put, utf8 } from '../../src/engine/cells/packed-bytes.ts';

function bytesOf(word: number) {
  const view = new DataView(new ArrayBuffer(4));
  return Buffer.from(view.buffer, 0, put(view, 0, word));
}

test('a code point is written as Node writes it in UTF-8', () => {
  const codePoints = fc.integer({ min: 0x20, max: 0x10ffff }).filter((point) => point < 0xd800 || point > 0xdfff);
  const examples = [0x7f, 0x80, 0x7ff, 0x800, 0x2580, 0xffff, 0x10000].map((point) => [point]);
  fc.assert(
    fc.property(codePoints, (point) => bytesOf(utf8(point)).equals(Buffer.from(String.fromCodePoint(point)))),
    { seed: 1, examples },
  );
});

test('numbers of up to four digits are written in decimal', () => {
  expect([...decimals(2000)].map((word) => String(bytesOf(word)))).toEqual(
    Array.from({ length: 2001 }, (_, n) => `${n}`),
  );
});
