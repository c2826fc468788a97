import { expect, test } from 'vitest';
import { CONTENT } from '../../src/app/content.ts';
import { frameStart, GLOW, mipStart } from '../../src/engine/world/texture.ts';

const builtinSprite = (name) => CONTENT.sprites.get(name)?.();
const SPRITE_NAMES = [...CONTENT.sprites.keys()];
const PROPS = CONTENT.rules
  .flatMap(({ id, sprites = {} }) => (/monsters|people/.test(id) ? [] : Object.keys(sprites)))
  .filter((name) => !name.startsWith('hand-'));
const FLYING = ['bolt', 'fireball', 'hex', 'grenade', 'blast', 'spark'];

const textureOf = (name: string) => builtinSprite(name).texture('stand', 0);

/** The drawn texels of one mip level, with x and y from 0 to 1. */
function drawn(name: string, bits = textureOf(name).bits, frame = 0) {
  const texture = textureOf(name);
  const side = 1 << bits;
  const start = frameStart(texture, frame) + mipStart(bits);
  return [...texture.texels.subarray(start, start + side * side)]
    .map((texel, at) => ({ texel, x: ((at >> bits) + 0.5) / side, y: ((at % side) + 0.5) / side }))
    .filter(({ texel }) => texel !== 0);
}

test('every sprite that the game names exists', () => {
  const named = [...CONTENT.kinds.values()].flatMap((kind) => kind.sprite ?? []);
  expect(SPRITE_NAMES).toEqual(expect.arrayContaining([...named, 'spark', 'bobber', 'fish']));
});

test('no two sprites share a name', () => {
  expect(SPRITE_NAMES).toHaveLength(CONTENT.rules.flatMap(({ sprites = {} }) => Object.keys(sprites)).length);
});

test.each(['', 'dragon', 'constructor', '__proto__'])('there is no sprite "%s"', (name) => {
  expect(builtinSprite(name)).toBeUndefined();
});

test.each(PROPS)('%s is painted once, is cut out, and still shows at 4 pixels', (name) => {
  expect(builtinSprite(name)).toBe(builtinSprite(name));
  expect(textureOf(name).seeThrough).toBe(true);
  expect(drawn(name, 2).length).toBeGreaterThanOrEqual(2);
});

test('props stand on the bottom edge, and not on the top one by wrapping round', () => {
  for (const name of PROPS.filter((prop) => !FLYING.includes(prop))) {
    const rows = [...new Set(drawn(name).map(({ y }) => y))].sort((a, b) => a - b);
    const side = 1 << textureOf(name).bits;
    expect(rows, name).toEqual(rows.map((_, i) => (side - rows.length + i + 0.5) / side));
  }
});

test.each(FLYING)('%s is centred in every frame', (name) => {
  for (let frame = 0; frame < textureOf(name).frames; frame++) {
    const texels = drawn(name, 4, frame);
    for (const axis of ['x', 'y'] as const) {
      expect(texels.reduce((sum, texel) => sum + texel[axis], 0) / texels.length).toBeCloseTo(0.5, 1);
    }
  }
});

test('every lamp that can be seen still glows at 8 pixels', () => {
  for (const { sprite, light } of CONTENT.kinds.values()) {
    if (!sprite || !light) continue;
    expect(drawn(sprite, 3).filter(({ texel }) => texel & GLOW).length, sprite).toBeGreaterThanOrEqual(2);
  }
});

test('only flames and magic move, and those that loop change frame on the same ticks', () => {
  const moving = PROPS.filter((name) => textureOf(name).frames > 1);
  expect(moving).toEqual(['torch', 'brazier', 'exit', 'teleporter', 'teleporter-on', ...FLYING]);
  for (const name of moving) {
    expect(drawn(name, 4, 1), name).not.toEqual(drawn(name, 4, 0));
    if (name !== 'spark') expect(textureOf(name).ticksPerFrame % 6, name).toBe(0);
  }
});

test('keys differ in outline, not only in colour', () => {
  const outlines = ['key', 'red-key', 'blue-key', 'green-key'].map((name) => drawn(name, 3).map(({ x, y }) => [x, y]));
  expect(new Set(outlines.map(String)).size).toBe(4);
});

test('no sprite is larger than the two cells that the renderer allows for before it makes one', () => {
  expect(SPRITE_NAMES.filter((name) => builtinSprite(name).size > 2)).toEqual([]);
});
