import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bearing, cos, sin, turnTo } from '../../src/engine/world/math.ts';
import { hash } from '../../src/engine/world/random.ts';
import { GLOW, makeTexture, mipStart, OPAQUE } from '../../src/engine/world/texture.ts';
import { World } from '../../src/engine/world/world.ts';
import { blockMap } from '../support/games.ts';

const idAt = (x, y, z) => (z < 20 && hash(x, y, z) < 0.4 ? 1 + Math.floor(hash(z, y, x) * 254) : 0);
const makeWorld = () => new World(blockMap({ width: 40, height: 35, top: 20, materials: [], idAt }));

test('every block comes back out of its chunk', () => {
  const world = makeWorld();
  const wrong = [];
  for (let i = 0; i < 40 * 35 * 24; i++) {
    const place = [i % 40, Math.floor(i / 40) % 35, Math.floor(i / 1400) - 1];
    if (world.get(...place) !== idAt(...place)) wrong.push(place);
  }
  expect(wrong).toEqual([]);
});

test('set and get agree across chunk borders, also after the chunks are forgotten', () => {
  const across = fc.constantFrom(0, 14, 15, 16, 17, 31, 32, 34);
  const up = fc.constantFrom(-1, 0, 14, 15, 16, 30, 31, 158);
  const edit = fc.tuple(across, across, up, fc.integer({ min: 0, max: 254 }));
  const agrees = (edits) => {
    const world = makeWorld();
    const model = new Map();
    for (const [x, y, z, id] of edits) {
      expect(world.set(x, y, z, id)).toBe(true);
      model.set(`${x},${y},${z}`, id);
      expect(world.get(x, y, z)).toBe(id);
    }
    world.stacks.keepNear([], 0);
    for (const [x, y, z] of edits) {
      for (const [atX, atZ] of [
        [x, z],
        [x + 1, z],
        [x, z + 1],
      ]) {
        expect(world.get(atX, y, atZ)).toBe(model.get(`${atX},${y},${atZ}`) ?? idAt(atX, y, atZ));
      }
    }
  };
  fc.assert(fc.property(fc.array(edit, { maxLength: 20 }), agrees), { seed: 1, numRuns: 40 });
});

test('a change does not make its region again, and leaves the chunks that making it again would', () => {
  const world = makeWorld();
  const stack = world.stacks.get(0, 0);
  world.attach(20, 0, 0, {});
  for (let i = 0; i < 3000; i++) {
    const [x, y, z] = [32, 16, 40].map((size, axis) => Math.floor(hash(i, axis) * size));
    world.get(x, y, z);
    world.set(x, y, z - 1, i % 2 && 1 + (i % 254));
  }
  // Neither a block under a mover, nor a chunk that has been emptied, leaves a trace.
  world.set(20, 0, 0, 7);
  for (const id of [9, 0]) world.set(3, 3, 100, id);
  const changed = world.stacks.all();
  expect(changed[0]).toBe(stack);
  world.stacks.keepNear([], 0);
  expect([world.stacks.get(0, 0), world.stacks.get(16, 0)]).toEqual(changed);
});

test('there is nothing outside the world, and nothing can be put there', () => {
  const world = makeWorld();
  for (const place of [
    [-1, 0, 0],
    [40, 0, 0],
    [0, 35, 0],
    [0, 0, -2],
    [0, 0, 159],
  ]) {
    expect([world.set(...place, 1), world.get(...place)]).toEqual([false, 0]);
  }
});

test('only chunks with content exist', () => {
  const world = new World(
    blockMap({ width: 16, height: 16, top: 50, materials: [], idAt: (_x, _y, z) => Number(z === 49) }),
  );
  expect(world.stacks.get(0, 0).chunks.map(Boolean)).toEqual([false, false, false, true]);
});

test('our trigonometry agrees with the engine’s, and is exact on the axes', () => {
  for (let angle = -720; angle <= 720; angle += 3.7) {
    const radians = (angle * Math.PI) / 180;
    expect(sin(angle)).toBeCloseTo(Math.sin(radians), 12);
    expect(cos(angle)).toBeCloseTo(Math.cos(radians), 12);
    expect(Math.abs(turnTo(bearing(Math.cos(radians), Math.sin(radians)), angle))).toBeLessThan(0.01);
  }
  expect([0, 90, 180, 270].map((angle) => cos(angle) + 0)).toEqual([1, 0, -1, 0]);
});

test('a mip level is the mean of the texels under it, stored by columns', () => {
  const texels = Int32Array.of(0x000000 | OPAQUE, 0x800000 | OPAQUE, 0x008000 | GLOW, 0);
  const texture = makeTexture([{ width: 2, height: 2, texels }]);
  expect([...texture.texels.subarray(mipStart(1))]).toEqual([texels[0], texels[2], texels[1], 0]);
  expect(texture.texels[0]).toBe(0x2b2b00 | OPAQUE);
  expect([texture.mean, texture.seeThrough]).toEqual([0x2b2b00, true]);
});
