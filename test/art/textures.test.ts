import { describe, expect, test } from 'vitest';
import { Canvas, CLEAR } from '../../src/engine/art/canvas.ts';
import { drawing } from '../../src/engine/art/pixels.ts';
import { blue, green, luma, red } from '../../src/engine/world/color.ts';
import { frameStart, GLOW, mipStart, OPAQUE, type Texture } from '../../src/engine/world/texture.ts';
import { builtinTexture, TEXTURE_NAMES } from '../../src/game/textures/textures.ts';

const words = (text: string) => text.split(/\s+/);

const WALLS = words(`stone brick moss cobble wood sandstone marble metal rock ice books banner runes pillar crate hedge
  plaster plaster-window roof roof-blue log log-top leaves note`);
const LOCKED = words('door-red door-blue door-green door-gold');
const SEE_THROUGH = words('bars fence window stained-glass vines');
const FLOORS = words('flagstone tiles carpet boards dirt grass meadow path sand snow ceiling beams');
const LIQUIDS = words('water lava');
const MACHINES = words('lever plate teleporter spikes');
const ALL = [
  ...MACHINES.flatMap((name) => [name, `${name}-on`]),
  ...WALLS,
  ...LOCKED,
  ...SEE_THROUGH,
  ...FLOORS,
  ...LIQUIDS,
  ...words('cracked door lift grass-side'),
];

/** The texels of one mip level, `1 << bits` a side, column after column. */
function level(name: string, bits: number, frame = 0) {
  const texture = builtinTexture(name) as Texture;
  const start = frameStart(texture, frame);
  return [...texture.texels.subarray(start + mipStart(bits), start + mipStart(bits + 1))];
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const gap = (a: number, b: number) => Math.max(...[red, green, blue].map((part) => Math.abs(part(a) - part(b))));
const pairs = (names: string[]) => names.flatMap((a, i) => names.slice(i + 1).map((b) => [a, b]));

describe('painting', () => {
  test('a drawing has a texel a character, clear at dots, spaces and the ends of short rows', () => {
    const image = drawing(['a.b', ' a'], { a: 0, b: 0xff0000 | GLOW });
    expect([image.width, image.height]).toEqual([3, 2]);
    expect([...image.texels]).toEqual([OPAQUE, 0, 0xff0000 | GLOW, 0, OPAQUE, 0]);
  });

  test('a character with no paint is an error', () => {
    expect(() => drawing(['ax'], { a: 1 })).toThrow('"x"');
  });

  test.each([3, -1])('a square at %i runs off the canvas and comes back in all four corners', (at) => {
    const corners = drawing(['a..a', '....', '....', 'a..a'], { a: 7 }).texels;
    expect(new Canvas(CLEAR, 4).rect(at, at, 2, 2, 7).texels).toEqual(corners);
    expect(new Canvas(CLEAR, 4).stamp(at, at, ['a'], { a: 7 }, 2).texels).toEqual(corners);
  });

  test('a disc covers the texels whose centres are within its radius', () => {
    const { texels } = new Canvas().disc(16, 16, 9.3, 7);
    const inside = [...texels].map((_, at) => Math.hypot((at % 32) - 15.5, (at >> 5) - 15.5) < 9.3);
    expect([...texels].map(Boolean)).toEqual(inside);
  });
});

describe('the built-in textures', () => {
  test('are the documented ones, each painted once', () => {
    expect(TEXTURE_NAMES.toSorted()).toEqual(ALL.toSorted());
    for (const name of ALL) {
      expect(builtinTexture(name)?.bits, name).toBeGreaterThanOrEqual(4);
      expect(builtinTexture(name)).toBe(builtinTexture(name));
    }
  });

  test.each(['', 'granite', 'constructor', '__proto__', 'toString'])('do not include "%s"', (name) => {
    expect(builtinTexture(name)).toBeUndefined();
  });

  test('have clear texels only where they are meant to be seen through', () => {
    expect(ALL.filter((name) => builtinTexture(name)?.seeThrough)).toEqual(SEE_THROUGH);
  });

  test.each(SEE_THROUGH)('%s neither vanishes nor closes up at 8 pixels', (name) => {
    const clear = level(name, 3).filter((texel) => texel === 0).length;
    expect(clear).toBeGreaterThanOrEqual(4);
    expect(clear).toBeLessThanOrEqual(48);
  });

  test('walls and doors can be told apart at 4 pixels', () => {
    for (const [a, b] of pairs([...WALLS, ...LOCKED, 'door'])) {
      const other = level(b, 2);
      expect(mean(level(a, 2).map((texel, at) => gap(texel, other[at]))), `${a} and ${b}`).toBeGreaterThan(12);
    }
  });

  test('locked doors can be told apart without colour, by the shapes of their emblems', () => {
    for (const [a, b] of pairs(LOCKED)) {
      const other = level(b, 4);
      const differing = level(a, 4).filter((texel, at) => (texel ^ other[at]) & GLOW);
      expect(differing.length, `${a} and ${b}`).toBeGreaterThanOrEqual(8);
    }
  });

  test.each(['cracked', 'banner', 'lever', 'lever-on'])('%s meets plain stone without a seam', (name) => {
    const edges = (texels: number[]) => [texels.slice(0, 32), texels.slice(-32)];
    expect(edges(level(name, 5))).toEqual(edges(level('stone', 5)));
    expect(level(name, 3)).not.toEqual(level('stone', 3));
  });

  test.each(MACHINES)('%s shows its state at 4 pixels, and without colour', (name) => {
    const on = level(`${name}-on`, 2);
    const changed = level(name, 2).filter((texel, at) => Math.abs(luma(texel) - luma(on[at])) > 20);
    expect(changed.length).toBeGreaterThanOrEqual(4);
  });

  test('walls are bright enough to be darkened by distance', () => {
    for (const name of WALLS) expect(luma(level(name, 0)[0]), name).toBeGreaterThan(name === 'runes' ? 70 : 100);
  });

  test('floors are calm: few steps between neighbours are large enough to need a new colour', () => {
    for (const name of FLOORS) {
      const texels = level(name, 4);
      const steps = texels.filter((texel, at) => gap(texel, texels[(at + 16) % 256]) > 12);
      expect(steps.length / 256, name).toBeLessThan(0.2);
    }
  });

  test('only liquids move, and every frame of theirs is new', () => {
    expect(ALL.filter((name) => builtinTexture(name)?.frames !== 1)).toEqual(LIQUIDS);
    for (const name of LIQUIDS) {
      expect(new Set([0, 1, 2, 3].map((frame) => level(name, 4, frame).join())).size).toBe(4);
      expect((builtinTexture(name) as Texture).ticksPerFrame % 6).toBe(0);
    }
  });

  test('lava glows all over', () => {
    expect(builtinTexture('lava')?.texels.every((texel) => texel & GLOW)).toBe(true);
  });
});
