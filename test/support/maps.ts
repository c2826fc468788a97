import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pngjs from 'pngjs';
import { onTestFinished } from 'vitest';
import * as maps from '../../src/app/content.ts';
import { MapError } from '../../src/engine/maps/problems.ts';
import { World } from '../../src/engine/world/world.ts';
import { disk } from '../../src/hosts/node/disk.ts';

/** A folder with these files in it, removed when the test ends. Returns a function that gives a path inside it. */
export function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), 'raycast-maps-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return (name) => join(root, name);
}

/** Reads a map from text, and its images from the disk. */
export const parseMap = (text, options) => maps.parseMap(text, options, disk);

/** A PNG whose pixels are `color(x, y)`: 0xRRGGBB, or undefined for a clear one. */
export function png(width, height, color) {
  const image = new pngjs.PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    const value = color(i % width, Math.floor(i / width));
    image.data.writeUInt32BE(value === undefined ? 0 : value * 256 + 255, 4 * i);
  }
  return pngjs.PNG.sync.write(image);
}

export const withToml = (toml, ...rows) => `+++\n${toml}\n+++\n${rows.join('\n')}\n`;

/** One level of a map as rows of `#` for a block and `.` for air. */
export function slice(map, z = 0) {
  const world = new World(map);
  return Array.from({ length: map.height }, (_, y) =>
    Array.from({ length: map.width }, (_, x) => (world.get(x, y, z) ? '#' : '.')).join(''),
  );
}

/** The names of a cell's materials from the ground up, with `-` for air. */
export function blocksAt(map, x, y) {
  const world = new World(map);
  const names = Array.from({ length: 12 }, (_, i) => world.materialAt(x, y, i - 1)?.name ?? '-');
  return names.slice(0, names.findLastIndex((name) => name !== '-') + 1);
}

export const located = (problems) => problems.map(({ line, column, message }) => `${line}:${column}: ${message}`);

/** The errors of a load that must fail. */
export function errorsOf(load) {
  try {
    load();
  } catch (error) {
    if (error instanceof MapError) return located(error.problems.filter(({ severity }) => severity === 'error'));
    throw error;
  }
  throw new Error('The map loaded.');
}
