import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import pngjs from 'pngjs';
import { expect, test } from 'vitest';
import { decodeImage } from '../../src/engine/maps/compile/images.ts';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { frameStart, GLOW } from '../../src/engine/world/texture.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, folderWith, png, withToml } from '../support/maps.ts';

/** Tiles of 4×4 pixels, whose green is their column and whose blue is their row. */
const SHEET = png(16, 12, (x, y) => ((x >> 2) << 8) | (y >> 2));
const colors = (texture) =>
  Array.from({ length: texture.frames }, (_, n) => texture.texels[frameStart(texture, n)] & 0xffffff);
const load = (toml, files = {}) =>
  loadMap(folderWith({ 'a.txt': withToml(toml, '@a'), 'sheet.png': SHEET, ...files })('a.txt'));
const wall = (plan) => new World(load(`textures.Mine = ${plan}\nlegend.a.wall = "mine"`)).materialAt(1, 0, 0).faces[0];

test('tiles, rectangles and frames come from the right part of an atlas', () => {
  expect(colors(wall('{ file = "sheet.png", tile = [2, 1], size = 4 }'))).toEqual([0x0201]);
  expect(colors(wall('{ file = "sheet.png", rect = [8, 4, 4, 4], frames = 3 }'))).toEqual([0x0201, 0x0301, 0x0202]);
  const strip = wall('{ file = "sheet.png", frames = 4, seconds = 0.5, glow = true }');
  expect([colors(strip), strip.ticksPerFrame, strip.texels[0] & GLOW]).toEqual([
    [0x0001, 0x0101, 0x0201, 0x0301],
    30,
    GLOW,
  ]);
});

test('clear pixels let sight through, and bytes after the image are ignored', () => {
  const grate = Buffer.concat([png(2, 2, (x) => (x ? 0xffffff : undefined)), Buffer.from('extra')]);
  expect(new World(load('legend.a.wall = "Grate.PNG"', { 'Grate.PNG': grate })).materialAt(1, 0, 0).opaque).toBe(false);
});

test('a sheet has a column for each view and rows for each action', () => {
  const map = load(
    'sprites.imp = { file = "sheet.png", views = 4, frames = 3, walk = [1, 2] }\nlegend.a.sprite = "Imp"',
  );
  const sprite = spriteOf({ map, content: map.content }, map.things[0].kind.sprite);
  expect([colors(sprite.texture('walk', 2)), colors(sprite.texture('die', 6))]).toEqual([[0x0101, 0x0102], [0x0300]]);
});

test('images that cannot be used are refused, before decoding if they are too large', () => {
  const huge = Buffer.from(SHEET);
  huge.writeUInt32BE(100_000, 16);
  const errors = (file, files) => errorsOf(() => load(`legend.a.wall = "${file}"`, files));
  expect(errors('huge.png', { 'huge.png': huge })).toEqual([expect.stringMatching(/^2:17: .*100000x12 pixels/)]);
  expect(errors('cut.png', { 'cut.png': SHEET.subarray(0, 50) })).toEqual([expect.stringContaining('Incomplete')]);
  expect(errors('gone.png')).toEqual([expect.stringContaining('no such file')]);
  expect(errorsOf(() => wall('{ file = "sheet.png", tile = [1, 0] }'))).toEqual([
    expect.stringContaining('do not fit'),
  ]);
});

test('an interlaced PNG is read whatever its zlib checksum, but not inflated past its size', () => {
  // One pixel is laid out the same with and without interlacing. A gzip stream ends with the CRC that a chunk needs.
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]);
  };
  const files = (compressed) => ({
    'a.png': Buffer.concat([
      SHEET.subarray(0, 8),
      chunk('IHDR', Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 1])),
      chunk('IDAT', compressed),
      chunk('IEND', Buffer.alloc(0)),
    ]),
  });
  const pixel = deflateSync(Buffer.from([0, 1, 2, 3]));
  for (const compressed of [pixel, Buffer.concat([pixel.subarray(0, -4), Buffer.alloc(4)])]) {
    const map = load('legend.a.wall = "a.png"', files(compressed));
    expect(new World(map).materialAt(1, 0, 0).faces[0].mean).toBe(0x010203);
  }
  expect(errorsOf(() => load('legend.a.wall = "a.png"', files(deflateSync(Buffer.alloc(1e6)))))).toEqual([
    expect.stringContaining('more than its size needs'),
  ]);
});

test.skipIf(process.platform === 'win32')('a pipe is not waited on', () => {
  const path = folderWith({ 'a.txt': withToml('floor = "pipe.png"', '@') });
  execFileSync('mkfifo', [path('pipe.png')]);
  expect(errorsOf(() => loadMap(path('a.txt')))).toEqual([expect.stringContaining('not a regular file')]);
});

test('XPM colours have their X11 values', () => {
  const colorOf = (name) =>
    decodeImage(Buffer.from(`/* XPM */ "1 1 1 1", "a c ${name}", "a"`), () => {}).texels[0] & 0xffffff;
  expect(['purple', 'maroon', 'Light Goldenrod', 'SteelBlue4', 'grey40', 'teal'].map(colorOf)).toEqual([
    0xa020f0, 0xb03060, 0xeedd82, 0x36648b, 0x666666, 0x008080,
  ]);
});

test.each(readdirSync(new URL('png', import.meta.url)))('%s decodes as another decoder has it', (name) => {
  const bytes = readFileSync(new URL(`png/${name}`, import.meta.url));
  const { data } = pngjs.PNG.sync.read(bytes);
  const { texels } = decodeImage(bytes, () => {});
  const expected = Array.from(texels, (_, i) => (data[4 * i + 3] < 128 ? -1 : data.readUInt32BE(4 * i) >>> 8));
  expect(Array.from(texels, (texel) => (texel === 0 ? -1 : texel & 0xffffff))).toEqual(expected);
});
