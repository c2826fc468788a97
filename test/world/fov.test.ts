import { Mrpas } from 'mrpas';
import { describe, expect, test } from 'vitest';
import { computeFov } from '../../src/api/index.ts';
import { hash } from '../../src/engine/world/random.ts';

/** Draws what `@` sees of a grid: cells not seen become `?`. */
function look(picture, options = {}) {
  const rows = picture.trim().split(/\s+/);
  const y = rows.findIndex((row) => row.includes('@'));
  const map = { width: rows[0].length, height: rows.length, isTransparent: (x, y) => rows[y][x] !== '#' };
  const fov = computeFov(map, { x: rows[y].indexOf('@'), y, ...options });
  return rows.map((row, y) => [...row].map((cell, x) => (fov.has(x, y) ? cell : '?')).join(''));
}

const SIDE = 31;
const MIDDLE = 15;
const cells = Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)]);
const randomMap = (seed, density) => ({
  width: SIDE,
  height: SIDE,
  isTransparent: (x, y) => (x === MIDDLE && y === MIDDLE) || hash(seed, x, y) >= density,
});
const fromMiddle = { x: MIDDLE, y: MIDDLE, radius: MIDDLE };

describe('computeFov', () => {
  test('sees all of a room and its walls, and nothing beyond', () => {
    expect(look('#####.. #...#.. #.@.#.. #####..')).toEqual(['#####??', '#...#??', '#.@.#??', '#####??']);
  });

  test('leaves walls dark without lightWalls', () => {
    expect(look('##### #.@.# #####', { lightWalls: false })).toEqual(['?????', '?.@.?', '?????']);
  });

  test('a pillar two cells off hides the cells that lie wholly within a quarter of the axis', () => {
    const seen = look('........ ........ @.#..... ........ ........');
    expect(seen).toEqual(['........', '......??', '@.#?????', '......??', '........']);
  });

  test('the radius bounds a square', () => {
    expect(look('..... ..... ..@.. ..... .....', { radius: 1 })).toEqual(['?????', '?...?', '?.@.?', '?...?', '?????']);
    expect(look('.@.', { radius: 0 })).toEqual(['?@?']);
  });

  test('asks only about cells within the radius, however large the map', () => {
    let furthest = 0;
    const isTransparent = (x, y) => {
      furthest = Math.max(furthest, Math.abs(x - 5e8), Math.abs(y - 5e8));
      return true;
    };
    computeFov({ width: 1e9, height: 1e9, isTransparent }, { x: 5e8, y: 5e8, radius: 6 });
    expect(furthest).toBe(6);
  });

  test('refuses an origin outside the map, and a negative radius', () => {
    expect(() => computeFov(randomMap(0, 0), { x: SIDE, y: 0 })).toThrow(/not a cell/);
    expect(() => computeFov(randomMap(0, 0), { x: 0, y: 0, radius: -1 })).toThrow(/radius/);
  });

  test('is the same under all eight mirrorings and rotations', () => {
    for (let seed = 0; seed < 40; seed++) {
      const map = randomMap(seed, 0.05 + (seed % 4) * 0.1);
      const fov = computeFov(map, fromMiddle);
      for (let symmetry = 1; symmetry < 8; symmetry++) {
        const move = (x, y) => {
          const [a, b] = symmetry & 4 ? [y, x] : [x, y];
          return [symmetry & 1 ? SIDE - 1 - a : a, symmetry & 2 ? SIDE - 1 - b : b];
        };
        const moved = computeFov({ ...map, isTransparent: (x, y) => map.isTransparent(...move(x, y)) }, fromMiddle);
        expect(cells.filter(([x, y]) => moved.has(x, y) !== fov.has(...move(x, y)))).toEqual([]);
      }
    }
  });

  test.each([0.05, 0.15, 0.3, 0.45])(
    'at density %d, differs from the mrpas package on under 15 cells in 1000',
    (density) => {
      let visible = 0;
      let different = 0;
      for (let seed = 0; seed < 150; seed++) {
        const map = randomMap(seed, density);
        const theirs = new Set();
        const has = (x, y) => theirs.has(y * SIDE + x);
        new Mrpas(SIDE, SIDE, map.isTransparent).compute(MIDDLE, MIDDLE, MIDDLE, has, (x, y) =>
          theirs.add(y * SIDE + x),
        );
        const ours = computeFov(map, fromMiddle);
        visible += theirs.size;
        different += cells.filter(([x, y]) => ours.has(x, y) !== has(x, y)).length;
      }
      expect(different / visible).toBeLessThan(0.015);
    },
  );
});
