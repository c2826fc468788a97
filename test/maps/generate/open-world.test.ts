import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { exploreMap } from '../../../src/app/content.ts';
import { fits, footing } from '../../../src/engine/sim/body.ts';
import { COLUMNS, LEVELS, LOWEST } from '../../../src/engine/world/chunk.ts';
import { cos, sin } from '../../../src/engine/world/math.ts';
import { trace } from '../../../src/engine/world/ray.ts';
import { World } from '../../../src/engine/world/world.ts';

vi.setConfig({ testTimeout: 30_000 });

const seeds = fc.nat(0xffffffff);

function region(map, left, top) {
  const blocks = new Uint8Array(COLUMNS * LEVELS);
  return { ceiling: map.fill(left, top, blocks), blocks };
}

/** Every place within `reach` of a point that can be walked to from `from` with no jump, as "x,y,z". */
function stroll(world, from, centre, reach) {
  const places = new Map([[[from.x, from.y, from.z].join(), from]]);
  for (const { x, y, z } of places.values()) {
    for (const next of [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ]) {
      const height = footing(world, Math.floor(next.x), Math.floor(next.y), z);
      if (Number.isNaN(height) || Math.hypot(next.x - centre.x, next.y - centre.y) > reach) continue;
      places.set([next.x, next.y, height].join(), { ...next, z: height });
    }
  }
  return places;
}

// A save holds only a seed and what was built on it. If this test fails, every saved world has been damaged:
// undo the change, and never update these hashes.
test('a seed makes the same blocks in every release', () => {
  const hashes = [0, 42, 0xffffffff].map((seed) => {
    const map = exploreMap(seed);
    const hash = createHash('sha256').update(JSON.stringify(map.start));
    const names = ['air', ...map.materials.map(({ name }) => name)];
    // The diagonal crosses every kind of land; the rest are the start and some ruins.
    const diagonal = Array.from({ length: 25 }, (_, i) => ({ x: 64 * i, y: 64 * i }));
    for (const { x, y } of [...diagonal, map.start, ...map.things.slice(100, 120)]) {
      hash.update(Array.from(region(map, x & ~15, y & ~15).blocks, (id) => names[id]).join());
    }
    return hash.digest('hex').slice(0, 16);
  });
  expect(hashes).toEqual(['b3626ce9f9ff28b6', '9462216917ae4501', 'd2117c27c4e4b085']);
});

test('every block that can be placed keeps its name', () => {
  const { palette, materials } = exploreMap(1);
  expect(palette.map((id) => materials[id - 1].name)).toEqual(
    expect.arrayContaining('stone brick wood sandstone marble roof window leaves runes'.split(' ')),
  );
});

test('a region is the same whatever was made before it, rests on the lowest level and says where it ends', () => {
  const corner = fc.nat(99).map((n) => 16 * n);
  const used = exploreMap(3);
  const property = fc.property(corner, corner, (left, top) => {
    const { ceiling, blocks } = region(used, left, top);
    expect(Buffer.compare(blocks, region(exploreMap(3), left, top).blocks)).toBe(0);
    expect(blocks.subarray(0, COLUMNS)).not.toContain(0);
    expect(blocks.findLastIndex((id) => id > 0)).toBeLessThan((ceiling - LOWEST) * COLUMNS);
    expect(ceiling).toBeLessThanOrEqual(LOWEST + LEVELS);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('it is 1600 cells square, with lakes and with mountains over 100 levels high', () => {
  const map = exploreMap(42);
  const world = new World(map);
  const places = Array.from({ length: 400 }, (_, i) => [80 * (i % 20), 80 * Math.floor(i / 20)]);
  expect([map.width, map.height, map.sight, map.canJump]).toEqual([1600, 1600, 64, true]);
  expect(Math.max(...places.map(([x, y]) => world.stacks.get(x, y).top))).toBeGreaterThan(100);
  expect(places.filter(([x, y]) => world.materialAt(x, y, 7).surface === 'slow').length).toBeGreaterThan(10);
});

test('a tree on the border of a region has leaves on both sides of it', () => {
  const world = new World(exploreMap(7));
  const name = (x, y, z) => world.materialAt(x, y, z)?.name;
  let trees = 0;
  for (let along = 400; along < 1200; along++) {
    for (const border of [704, 720, 736]) {
      for (const [x, y] of [
        [border, along],
        [along, border],
      ]) {
        let z = world.stacks.get(x, y).top;
        while (z > 0 && name(x, y, z) !== 'log') z--;
        if (z === 0) continue;
        trees++;
        const crown = [name(x - 1, y, z + 1), name(x + 1, y, z + 1), name(x, y - 1, z + 1), name(x, y + 1, z + 1)];
        expect(crown).not.toContain(undefined);
      }
    }
  }
  expect(trees).toBeGreaterThan(10);
});

test('any seed starts on dry land, in sight of water, trees, a ruin and a mountain, and the ruin is a walk away', () => {
  const property = fc.property(seeds, (seed) => {
    const map = exploreMap(seed);
    const { start } = map;
    const world = new World(map);
    expect(fits(world, start)).toBe(true);
    expect(footing(world, Math.floor(start.x), Math.floor(start.y), start.z)).toBe(start.z);
    expect(world.materialAt(Math.floor(start.x), Math.floor(start.y), Math.ceil(start.z) - 1).surface).toBe('plain');

    const seen = new Set();
    for (let angle = start.angle - 32; angle <= start.angle + 32; angle += 2) {
      for (let slope = -0.3; slope <= 0.3; slope += 0.03) {
        const hit = trace(world, { ...start, z: start.z + 0.5 }, cos(angle), sin(angle), slope, 55);
        if (hit) seen.add(world.materialAt(hit.x, hit.y, hit.z).name);
      }
    }
    for (const sight of [/water/, /leaves|needles|blossom/, /old-stone|pillar/, /rock|snow/]) {
      expect([...seen].join()).toMatch(sight);
    }
    const prize = map.things.find(({ x, y }) => Math.hypot(x - start.x, y - start.y) < 35);
    expect(stroll(world, start, start, 40).has([prize.x, prize.y, prize.z].join())).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: 8 });
});

test("from any ruin's prize there is a way out with no jump", () => {
  const map = exploreMap(11);
  const world = new World(map);
  const prizes = map.things.slice(0, 60);
  expect(new Set(prizes.map(({ kind }) => kind.name)).size).toBe(4);
  for (const prize of prizes) {
    expect(fits(world, prize)).toBe(true);
    const places = [...stroll(world, prize, prize, 9).values()];
    expect(places.some(({ x, y }) => Math.hypot(x - prize.x, y - prize.y) > 8)).toBe(true);
  }
});
