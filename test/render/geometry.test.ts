import { describe, expect, test } from 'vitest';
import { parseMap, renderFrame } from '../../src/api/index.ts';

const room = (side, wall = 'Y') =>
  Array.from({ length: side }, (_, y) =>
    y % (side - 1) ? `${wall}${'.'.repeat(side - 2)}${wall}` : wall.repeat(side),
  ).join('\n');

function view(text, at, options = {}) {
  const { width, height, rgba } = renderFrame(parseMap(text), { at, viewOnly: true, flat: true, ...options }).pixels();
  const pixel = (x, y) => [...rgba.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  const column = (x) => Array.from({ length: height }, (_, y) => pixel(x, y));
  return { pixel, column, columns: () => Array.from({ length: width }, (_, x) => column(x)) };
}

const isColoured = ([r, g, b]) => r !== g || g !== b;

describe('projection', () => {
  test.each([2, 3, 5, 7.5, 15])('a wall %d cells off is 0.75 × width / d pixels high in every column', (distance) => {
    const { columns } = view(room(41), { x: 40 - distance, y: 20.5, angle: 0 });
    expect(new Set(columns().map((column) => column.filter(isColoured).length))).toEqual(new Set([60 / distance]));
  });

  test('at a field of view of 90° the focal length is half the width', () => {
    expect(view(room(41), { x: 36, y: 20.5, angle: 0 }, { fov: 90 }).column(3).filter(isColoured)).toHaveLength(10);
  });

  test('looking up lowers the horizon by focal length × tan(pitch)', () => {
    const top = (pitch) => view(room(41), { x: 35, y: 20.5, angle: 0, z: 0, pitch }).column(40).findIndex(isColoured);
    expect(top((Math.atan(0.2) * 180) / Math.PI) - top(0)).toBe(12);
  });

  test('facing east, what is to the south is on the right', () => {
    const { pixel } = view('....RR\n.....\n....BB', { x: 0.5, y: 1.5, angle: 0 });
    expect(pixel(23, 24)[2]).toBe(0);
    expect(pixel(57, 24)[0]).toBe(0);
  });
});

describe('--flat', () => {
  test.each([
    [0, 1],
    [270, 0.8],
    [180, 0.6],
    [90, 0.4],
  ])('looking at %i° shows a side lit %d, fading with the ray’s length', (angle, side) => {
    const { pixel } = view(room(21), { x: 10.5, y: 10.5, angle });
    for (const x of [0, 40, 79]) {
      const ray = 9.5 * Math.hypot(1, (x + 0.5 - 40) / 60);
      expect(pixel(x, 24)).toEqual([255, 184, 0].map((channel) => Math.round(channel * side * (1 - ray / 100))));
    }
  });

  test('the ceiling is black and the floor a grey gradient, with or without walls', () => {
    for (const text of [room(21), '...\n..#']) {
      const { pixel } = view(text, { x: 1.5, y: 1.5, angle: text.length > 9 ? 45 : 200 });
      expect(pixel(40, 5)).toEqual([0, 0, 0]);
      for (const y of [30, 47]) expect(pixel(40, y)).toEqual(Array(3).fill(Math.round((50 * y) / 48)));
    }
  });

  test('a map’s own radius and minimum hold', () => {
    const text = `+++\n[light]\nradius = 4\nminimum = 0.2\n+++\n${room(21)}`;
    expect(view(text, { x: 10.5, y: 10.5, angle: 0 }).pixel(40, 24)).toEqual([51, 37, 0]);
  });
});

test('a distant wall is drawn from a coarse mip level, so it does not shimmer', () => {
  const text = room(81, '2');
  const { columns } = view(text, { x: 30.2, y: 40.5, angle: 0 }, { flat: false });
  expect(new Set(columns().map((column) => String(column[24]))).size).toBe(1);
  const near = view(text, { x: 78, y: 40.5, angle: 0 }, { flat: false });
  expect(new Set(near.column(40).slice(12, 36).map(String)).size).toBeGreaterThan(3);
});

test.each([0, 45, 90, 180, 270])('an eye on a grid corner, facing %i°, sees what one just beside it sees', (angle) => {
  const [on, beside] = [4, 4 + 1e-7].map((at) => view(room(9), { x: at, y: at, angle }).columns());
  expect(on).toEqual(beside);
});
