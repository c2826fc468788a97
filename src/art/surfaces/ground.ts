import type { Color } from '../../world/color.ts';
import { GLOW } from '../../world/texture.ts';
import { Canvas, type Course, type Point, tone } from '../canvas.ts';

// Floors and ceilings fill half the screen and every change of colour costs bytes, so these are kept calm.

const SLABS: readonly Course[] = [
  [16, 0, 16, 16],
  [16, 8, 16, 16],
];

// biome-ignore format: evenly scattered, also across the edges
const SPOTS: readonly Point[] = [[4, 4], [20, 8], [10, 18], [26, 22], [16, 28]];

const FRAMES = [0, 1, 2, 3];

const flagstone = (): Canvas => new Canvas(0x706660).courses(SLABS, [0x8c8276, 0x877d73, 0x90867a], 0.2);

const ceiling = (): Canvas => new Canvas(0x464458, 16).rect(0, 0, 15, 15, 0x525066);

function tiles(): Canvas {
  return new Canvas(0xb4ac9c, 16).rect(8, 0, 8, 8, 0x748488).rect(0, 8, 8, 8, 0x748488);
}

function carpet(): Canvas {
  return new Canvas(0x8c2834, 16)
    .rect(1, 1, 14, 14, 0xb86c40)
    .rect(2, 2, 12, 12, 0xa43038)
    .stamp(5, 5, ['..yy', '.yyyy', 'yy..yy', 'yy..yy', '.yyyy', '..yy'], { y: 0xb86c40 });
}

function boards(): Canvas {
  const courses = [0, 20, 10, 26].map((left): Course => [8, left, 32]);
  return new Canvas(0x80583c).courses(courses, [0xa47448, 0x9c6e46, 0xa8794b, 0x9f7046], 0);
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

const GRASS = 0x68ac48;

const dirt = (): Canvas => scattered(0x906844, ['LL', 'ddd'], 0.5);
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

/** Islands of crust that grow and melt in turn. */
function lava(frame: number): Canvas {
  const canvas = new Canvas(0xff9020 | GLOW);
  SPOTS.forEach(([x, y], i) => {
    const swell = [0, 0.8, 1.6, 0.8][(frame + i) % 4];
    canvas.oval(x, y, 6 + swell, 4.6 + swell, 0xf05818 | GLOW).oval(x, y, 3 + swell, 2 + swell, 0xb02c18 | GLOW);
  });
  const [x, y] = [
    [12, 10],
    [28, 14],
    [4, 26],
    [18, 18],
  ][frame];
  return canvas.disc(x, y, 2, 0xffe070 | GLOW);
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
  lava: (): Canvas[] => FRAMES.map(lava),
};
