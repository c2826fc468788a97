import { art, Canvas, type Color, type Course, type Pixel } from 'raycast-term/core';

const { GLOW, tone } = art;

// Floors and ceilings fill half the screen and every change of colour costs bytes, so these are kept calm. Indoors
// they are also darker than the walls, so that the shape of a room shows even where lamps tint everything alike.

const SLABS: readonly Course[] = [
  [16, 0, 16, 16],
  [16, 8, 16, 16],
];

// biome-ignore format: evenly scattered, also across the edges
const SPOTS: readonly Pixel[] = [[4, 4], [20, 8], [10, 18], [26, 22], [16, 28]];

const FRAMES = [0, 1, 2, 3];

const flagstone = (): Canvas => new Canvas(0x565050).courses(SLABS, [0x6e6862, 0x6a6460, 0x726c66], 0);

const ceiling = (): Canvas => new Canvas(0x464458, 16).rect(0, 0, 15, 15, 0x525066);

function tiles(): Canvas {
  return new Canvas(0x9c988c, 16).rect(8, 0, 8, 8, 0x6c787c).rect(0, 8, 8, 8, 0x6c787c);
}

function carpet(): Canvas {
  return new Canvas(0x9c5038, 16)
    .rect(1, 1, 15, 15, 0x882c38)
    .stamp(6, 6, ['..y', '.yyy', 'yyyyy', '.yyy', '..y'], { y: 0x9c5038 });
}

function boards(): Canvas {
  const courses = [0, 20, 10, 26].map((left): Course => [8, left, 32]);
  return new Canvas(0x664834).courses(courses, [0x825e40, 0x7c5a3e, 0x866242, 0x7e5c3f], 0);
}

function beams(): Canvas {
  return new Canvas(0x785438, 16)
    .rect(0, 7, 16, 1, 0x6c4a34)
    .rect(0, 15, 16, 1, 0x6c4a34)
    .rect(0, 0, 4, 16, 0x543828)
    .rect(4, 0, 1, 16, 0x644430);
}

/** One flat colour with a small mark, a little lighter (`L`) and darker (`d`), here and there. */
function scattered(color: Color, mark: readonly string[], relief: number): Canvas {
  const canvas = new Canvas(color);
  for (const [x, y] of SPOTS) canvas.stamp(x, y, mark, { L: tone(color, relief), d: tone(color, -relief) }, 2);
  return canvas;
}

const GRASS = 0x62a04c;

const dirt = (): Canvas => scattered(0x80624a, ['LL', 'ddd'], 0.5);
const grass = (): Canvas => scattered(GRASS, ['L.L', '.d'], 0.5);
const sand = (): Canvas => scattered(0xdcc488, ['.LLL', 'Ld.dd'], 0.25);
const snow = (): Canvas => scattered(0xdce6f4, ['.LL', 'dddd'], 0.25);
const path = (): Canvas => new Canvas(0xb09468).cobbles(SPOTS, [0xc4ac80, 0xbea67c, 0xc8b084], 1.4, 0);

function grassSide(): Canvas {
  const lip = ['gggggggggggggggg', 'gggggggggggggggg', 'ggggdggggggdgggg', 'dggd.dgdggd.dggd', '.dd...d.dd...dd.'];
  return dirt().stamp(0, 0, lip, { g: GRASS, d: 0x507038 }, 2);
}

function meadow(): Canvas {
  const flower = ['.pp.', 'pyyp', 'pyyp', '.pp.'];
  return grass()
    .stamp(12, 8, flower, { p: 0xf8f4e8, y: 0xf8d858 })
    .stamp(2, 24, flower, { p: 0xf088a8, y: 0xf8d0c0 })
    .stamp(26, 14, flower, { p: 0xf8d858, y: 0xf0a840 });
}

/** Each ripple swells and fades in its turn, while most of the surface keeps its colour. */
function water(frame: number): Canvas {
  const ripples = [
    ['', '..LL'],
    ['.LLLL', 'L....L'],
    ['.LWWL', 'Ldddd.L'],
    ['', '.dddd'],
  ];
  const canvas = new Canvas(0x3c84d0);
  SPOTS.forEach(([x, y], i) => {
    canvas.stamp(x, y, ripples[(frame + i) % 4], { W: 0xb0e0f8, L: 0x68ace8, d: 0x3474c4 }, 2);
  });
  return canvas;
}

/** Plates of crust on a melt. They heat up and cool in turn. */
function lava(): Canvas[] {
  const heat = [0xa82818, 0xbc3418, 0xd44418, 0xbc3418];
  // Painted in the "colours" 0 to 3, the crust tells each texel its plate's place in the cycle.
  const crust = new Canvas().cobbles(SPOTS, FRAMES, 4.4, 0).texels;
  const melt = new Canvas().cobbles(SPOTS, FRAMES, 1.6, 0).texels;
  return FRAMES.map((frame) => {
    const canvas = new Canvas();
    for (let at = 0; at < crust.length; at++) {
      canvas.texels[at] = (crust[at] ? heat[(crust[at] + frame) & 3] : melt[at] ? 0xf06c1c : 0xffbc38) | GLOW;
    }
    return canvas;
  });
}

/** Floors, ceilings and liquids. */
export const GROUND = {
  flagstone,
  tiles,
  carpet,
  boards,
  dirt,
  grass,
  'grass-side': grassSide,
  meadow,
  path,
  sand,
  snow,
  ceiling,
  beams,
  water: (): Canvas[] => FRAMES.map(water),
  lava,
};
