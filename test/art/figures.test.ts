import { describe, expect, test } from 'vitest';
import { CONTENT } from '../../src/app/content.ts';
import { rasterize } from '../../src/engine/art/raster.ts';
import { ball, rod } from '../../src/engine/art/solids.ts';
import { PLAYER_COLORS } from '../../src/engine/sim/player.ts';
import { blue, green, red } from '../../src/engine/world/color.ts';
import { frameStart, GLOW, mipStart, OPAQUE } from '../../src/engine/world/texture.ts';
import { HOLLOW } from '../../src/game/figures/gear.ts';
import { monsters } from '../../src/game/monsters/monsters.ts';
import { people } from '../../src/game/people/people.ts';

const FIGURES = { ...monsters.sprites, ...people.sprites };
const builtinSprite = (name) => CONTENT.sprites.get(name)();

const VIEWS = [0, 1, 2, 3, 4, 5, 6, 7];
const ACTIONS = ['stand', 'walk', 'attack', 'hurt', 'die'] as const;
const TOWNSPEOPLE = ['farmer', 'baker', 'elder', 'child'];
const FIGHTERS = ['skeleton', 'bat', 'mage', 'ogre', 'knight', 'puffball', 'lich', 'player-0'];
const EYES = {
  skeleton: GLOW | 0xff3020,
  bat: GLOW | 0xffe840,
  mage: GLOW | 0xffe840,
  ogre: GLOW | 0xffe030,
  knight: GLOW | 0x60e8ff,
  puffball: GLOW | 0xfff060,
  lich: GLOW | 0x60ffa8,
};

/** The drawn texels of each frame, at the mip level of side `1 << bits`. */
function frames(texture, bits = 5) {
  const side = 1 << bits;
  return Array.from({ length: texture.frames }, (_, frame) => {
    const start = frameStart(texture, frame) + mipStart(bits);
    return [...texture.texels.subarray(start, start + side * side)]
      .map((texel, i) => ({ x: Math.floor(i / side), y: i % side, texel }))
      .filter(({ texel }) => texel !== 0);
  });
}

const distinct = (pictures) => new Set(pictures.map((picture) => JSON.stringify(picture))).size;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const top = (picture) => Math.min(...picture.map(({ y }) => y));
const bottom = (picture) => Math.max(...picture.map(({ y }) => y));
/** Brighter than any outline. */
const bright = ({ texel }) => Math.max(red(texel), green(texel), blue(texel)) > 80;
const clipped = (picture) => picture.filter(bright).filter(({ x, y }) => x === 0 || x === 31 || y === 0);

describe('rasterize', () => {
  test('a ball covers the area of its ellipse, inside a closed outline', () => {
    const { texels } = rasterize([ball(0xffffff, [0, 16, 0], 12, 8, 4)], 0);
    const inside = (at) => bright({ texel: texels[at] });
    const covered = [...texels.keys()].filter(inside);
    expect(covered.length / (Math.PI * 12 * 8)).toBeCloseTo(1, 1);
    expect(covered.filter((at) => [-32, -1, 1, 32].some((step) => texels[at + step] === 0))).toEqual([]);
  });

  test.each(VIEWS)('in view %i, what is ahead of a figure turns clockwise from above', (view) => {
    const { texels } = rasterize([ball(GLOW | 0xff0000, [0, 16, 10], 3)], view);
    const columns = [...texels.keys()].filter((at) => texels[at]).map((at) => (at % 32) + 0.5);
    expect(mean(columns)).toBeCloseTo(16 - 10 * Math.sin((view * Math.PI) / 4), 0);
  });

  test('the nearer solid hides the farther', () => {
    const model = [ball(GLOW | 1, [0, 16, 5], 3), rod(GLOW | 2, [-4, 16, -5], [4, 16, -5], 3)];
    expect([0, 4].map((view) => rasterize(model, view).texels[16 * 32 + 16])).toEqual([GLOW | 1, GLOW | 2]);
  });
});

describe.each([...FIGHTERS, ...TOWNSPEOPLE])('%s', (name) => {
  const sprite = FIGURES[name]();
  const eyes = (view, bits = 5) =>
    frames(sprite.texture('stand', view), bits)[0].filter(({ texel }) => texel === (EYES[name] ?? OPAQUE | HOLLOW));

  test('has eight different views, each still at rest and drawn only once', () => {
    const textures = VIEWS.map((view) => sprite.texture('stand', view));
    expect(textures.map((texture) => texture.frames)).toEqual(VIEWS.map(() => 1));
    expect(distinct(textures.map((texture) => frames(texture)))).toBe(8);
    expect(sprite.texture('stand', 3)).toBe(textures[3]);
  });

  test('looks at the viewer in view 0, left in 1 and 2, away in 4, and right in 6 and 7', () => {
    const gaze = (view) => mean(eyes(view).map(({ x }) => x + 0.5 - 16));
    expect(gaze(0)).toBe(0);
    for (const view of [1, 2]) expect(gaze(view)).toBeLessThan(0);
    for (const view of [6, 7]) expect(gaze(view)).toBeGreaterThan(0);
    expect(eyes(4)).toEqual([]);
  });

  test('keeps both eyes at half size', () => {
    expect(eyes(0, 4).map(({ x }) => x < 8)).toEqual([true, false]);
  });

  test('walks in four different frames', () => {
    for (const view of VIEWS) expect(distinct(frames(sprite.texture('walk', view)))).toBe(4);
  });

  test('fits its square, and the square fits under a ceiling', () => {
    expect(sprite.size).toBeLessThan(1);
    for (const action of ACTIONS) {
      for (const view of VIEWS) {
        expect(frames(sprite.texture(action, view)).flatMap(clipped), `${action} ${view}`).toEqual([]);
      }
    }
  });

  test('stands and walks on the floor, unless it flies', () => {
    for (const view of VIEWS) {
      for (const picture of [...frames(sprite.texture('stand', view)), ...frames(sprite.texture('walk', view))]) {
        expect(bottom(picture.filter(bright)) === 31).toBe(name !== 'bat');
      }
    }
  });
});

describe.each(FIGHTERS)('%s in a fight', (name) => {
  const sprite = FIGURES[name]();

  test('winds up twice and strikes at tick 20', () => {
    // A knight has a fourth frame, in which it stands open.
    const count = name === 'knight' ? 4 : 3;
    expect(sprite.texture('attack', 0)).toMatchObject({ frames: count, ticksPerFrame: 10 });
    for (const view of VIEWS) {
      const pictures = (['stand', 'attack', 'hurt'] as const).flatMap((action) => frames(sprite.texture(action, view)));
      expect(distinct(pictures)).toBe(count + 2);
    }
  });

  test('dies into low remains that lie on the floor and no longer glow', () => {
    for (const view of VIEWS) {
      const dying = frames(sprite.texture('die', view));
      expect(distinct(dying)).toBe(4);
      expect(bottom(dying[3])).toBe(31);
      expect(top(dying[3])).toBeGreaterThanOrEqual(16);
      expect(dying[3].filter(({ texel }) => texel & GLOW)).toEqual([]);
    }
  });
});

test.each(TOWNSPEOPLE)('%s stands through a fight', (name) => {
  const sprite = FIGURES[name]();
  for (const action of ['attack', 'hurt', 'die'] as const)
    expect(sprite.texture(action, 2)).toBe(sprite.texture('stand', 2));
});

test('each of eight players wears a colour far from the others', () => {
  expect(PLAYER_COLORS).toHaveLength(8);
  PLAYER_COLORS.forEach((color, i) => {
    for (const view of VIEWS) {
      const [picture] = frames(FIGURES[`player-${i}`]().texture('stand', view));
      expect(picture.filter(({ texel }) => texel === (OPAQUE | color)).length).toBeGreaterThan(25);
    }
    for (const other of PLAYER_COLORS.slice(0, i)) {
      expect(Math.hypot(...[red, green, blue].map((channel) => channel(color) - channel(other)))).toBeGreaterThan(80);
    }
  });
});

describe.each(['hand-sword', 'hand-wand', 'hand-rod', 'hand-bomb'])('%s', (name) => {
  const sprite = builtinSprite(name);
  const pictures = [...frames(sprite.texture('stand', 0)), ...frames(sprite.texture('attack', 0))];

  test('has one frame at rest and three of five ticks in use', () => {
    expect(sprite.texture('attack', 0)).toMatchObject({ frames: 3, ticksPerFrame: 5 });
    expect(pictures).toHaveLength(4);
    expect(distinct(pictures)).toBe(4);
  });

  test('comes up from the bottom edge and is cut by no other', () => {
    expect(pictures.map(bottom)).toEqual([31, 31, 31, 31]);
    expect(pictures.flatMap(clipped)).toEqual([]);
  });

  test('at rest leaves clear the top left of its square, where the middle of the view is', () => {
    expect(pictures[0].filter(({ x, y }) => x < 12 && y < 12)).toEqual([]);
  });
});

test('the cast ends with the tip of the rod at the top, left of centre', () => {
  const cast = frames(builtinSprite('hand-rod').texture('attack', 0))[2].filter(bright);
  const tip = cast.filter(({ y }) => y === top(cast));
  expect(tip[0].y).toBeLessThan(3);
  expect(mean(tip.map(({ x }) => x))).toBeLessThan(14);
});
