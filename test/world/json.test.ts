import { expect, test } from 'vitest';
import { jsonInSlices } from '../../src/engine/world/json.ts';

test('JSON made in slices is that of JSON.stringify, whatever its texts say', async () => {
  const edits = Array.from({ length: 25_000 }, (_, n) => n * 2 ** 25);
  const value = {
    name: '"edits":{"set aside":true}',
    now: { edits, x: 1 },
    before: [{ edits: [1] }, { edits: edits.slice(5) }],
  };
  let pauses = 0;
  expect(await jsonInSlices(value, async () => void pauses++)).toBe(JSON.stringify(value));
  expect(pauses).toBe(6);
});
