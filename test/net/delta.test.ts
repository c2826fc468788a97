import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeltaDecoder, DeltaEncoder, PartialTable, Without } from '../../src/app/net/delta.ts';

const key = fc.constantFrom('x', 'a', 'b', 'length', 'constructor', '7', '', 'é');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.double({ noNaN: true }),
      fc.maxSafeInteger(),
      fc.integer(),
      fc.string(),
      fc.boolean(),
      fc.constant(null),
    ),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
}));
const values = fc.array(fc.dictionary(key, value), { minLength: 1, maxLength: 6 });
/** −0 is sent as 0. */
const text = (data) =>
  JSON.stringify(data, (_, item) =>
    typeof item === 'number'
      ? `${item}`
      : item && typeof item === 'object' && !Array.isArray(item)
        ? Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))
        : item,
  );

test('any run of plain values arrives exactly, and a decoder that comes late catches up', () => {
  const property = fc.property(values, fc.boolean(), (run, exact) => {
    const [encoder, decoder, late] = [new DeltaEncoder(), new DeltaDecoder(), new DeltaDecoder()];
    for (const [i, each] of run.entries()) {
      if (i === 2) late.decode(encoder.encodeAll());
      // A rounded number is made exact once it has stopped changing.
      for (let n = 0; n < (exact ? 1 : 2); n++) {
        const patch = encoder.encode(each, exact);
        for (const one of i >= 2 ? [decoder, late] : [decoder]) expect(one.decode(patch)).toHaveLength(0);
      }
      expect(text(decoder.value)).toBe(text(each));
      if (i >= 2) expect(text(late.value)).toBe(text(each));
      expect(encoder.encode(each, exact)).toHaveLength(2);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a moving number takes three bytes, and is within half a step of the grid', () => {
  const [encoder, decoder] = [new DeltaEncoder(), new DeltaDecoder()];
  decoder.decode(encoder.encode({ x: 10.123 }));
  const patch = encoder.encode({ x: 10.273 });
  decoder.decode(patch);
  expect(patch).toHaveLength(2 + 3);
  expect(Math.abs(decoder.value.x - 10.273)).toBeLessThanOrEqual(1 / 2048);
});

test('`Without` leaves fields out, and `PartialTable` leaves the other keys as they are', () => {
  const [encoder, decoder] = [new DeltaEncoder(), new DeltaDecoder()];
  const all = new PartialTable([1, 2, 3].map((id) => [id, new Without({ id, secret: 's' }, new Set(['secret']))]));
  decoder.decode(encoder.encode({ all }));
  decoder.decode(encoder.encode({ all: new PartialTable([[2, undefined]]) }));
  expect(decoder.value).toEqual({ all: { 1: { id: 1 }, 3: { id: 3 } } });
  expect(decoder.changedKeys(decoder.value.all)).toEqual([2]);
});

test('a patch that is cut short is an error', () => {
  const patch = new DeltaEncoder().encode({ name: 'ann', x: Math.PI, list: [1, 2] }, true).slice();
  for (let n = 0; n < patch.length; n++) expect(() => new DeltaDecoder().decode(patch.subarray(0, n))).toThrow();
});
