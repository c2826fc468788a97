import { cos, sin } from '../../world/math.ts';
import type { Sprite } from '../../world/sprite.ts';
import { GLOW } from '../../world/texture.ts';
import { Canvas, CLEAR } from '../canvas.ts';
import { PAINT, prop, sketch } from './prop.ts';

const FRAMES = [0, 1, 2, 3];

/** Three nested teardrops standing on (x, base), whose tips sway from frame to frame. */
function flame(canvas: Canvas, x: number, base: number, radius: number, height: number, frame: number): Canvas {
  [PAINT[1], PAINT[2], PAINT[3], PAINT[4]].forEach((paint, layer) => {
    const shrink = 1 - layer * 0.21;
    const rows = Math.round((height - [0, 2, 1, 2][frame % 4]) * shrink);
    for (let row = 0; row < rows; row++) {
      const up = (row + 0.7) / rows;
      const half = radius * shrink * 2.6 * Math.sqrt(up) * (1 - up) + 0.3;
      const middle = x + 2 * up * up * sin(frame * 90 - up * 200);
      const left = Math.round(middle - half);
      canvas.rect(left, base - 1 - row, Math.round(middle + half) - left, 1, paint);
    }
  });
  return canvas;
}

function torch(frame: number): Canvas {
  const canvas = new Canvas()
    .rect(15, 16, 2, 14, PAINT.b)
    .rect(15, 16, 1, 14, PAINT.B)
    .stamp(12, 13, ['Yyyyyyoo', '.yyyyoo.', '..yyoo..'], PAINT)
    .stamp(12, 29, ['..Sssd..', 'SSssssdd'], PAINT);
  return flame(canvas, 16, 13, 4.2, 13, frame);
}

function brazier(frame: number): Canvas {
  const canvas = new Canvas();
  flame(canvas, 11, 19, 3.4, 12, frame + 1);
  flame(canvas, 21, 19, 3.4, 13, frame + 2);
  return flame(canvas, 16, 19, 5.4, 19, frame)
    .line([12, 24, 8, 29], 2, PAINT.s)
    .line([18, 24, 22, 29], 2, PAINT.s)
    .rect(15, 24, 2, 6, PAINT.d)
    .stamp(6, 18, ['YYyyyyyyoo', '.Booooobn.', '..obbbbn..', '...nnnn...'], PAINT, 2);
}

function lamp(): Sprite {
  const lantern = [
    '....dd',
    '..ssdddd',
    'sssddddddd',
    '.d334433d',
    '.d344443d',
    '.d344443d',
    '.d334433d',
    '..d3333d',
    '..ssdddd',
  ];
  const canvas = new Canvas()
    .rect(15, 10, 2, 18, PAINT.d)
    .rect(15, 10, 1, 18, PAINT.s)
    .stamp(11, 1, lantern, PAINT)
    .stamp(13, 27, ['.ssdd', '.ssdd', 'sssddd', 'sssddd'], PAINT);
  return prop(1.3, [canvas]);
}

const crystal = (): Sprite =>
  sketch(0.7, [
    '......76......',
    '.....7765.....',
    '....747655....',
    '....747655....',
    '....747655..7.',
    '76..777655.765',
    '776.7776557765',
    '7765777655765.',
    '.776577655765.',
    '.77657765765..',
    '..7657765765..',
    '..s66576565d..',
    '.sSssdssssddd.',
  ]);

const mushroom = (): Sprite =>
  sketch(0.45, [
    '...99998......',
    '.994499988....',
    '.944999448....',
    '99999994488...',
    '94499999988...',
    '88888888888...',
    '....wSs.......',
    '....wwS...998.',
    '....wwS..94988',
    '....wwS..88888',
    '...wwwS....w..',
    '...wwSS...wS..',
  ]);

/** Rings of light that sink into a stone arch. */
function exit(frame: number): Canvas {
  const canvas = new Canvas().disc(16, 14, 13, PAINT.S).rect(3, 14, 26, 17, PAINT.S);
  for (const y of [12, 18, 24]) canvas.rect(3, y, 26, 1, PAINT.s);
  canvas.line([7, 5, 10, 8], 1, PAINT.s).line([24, 5, 21, 8], 1, PAINT.s);
  const rings = [PAINT[8], 0x48d898 | GLOW, PAINT[9], 0x48d898 | GLOW];
  canvas.disc(16, 14, 10, PAINT.k).rect(6, 14, 20, 17, PAINT.k);
  for (let ring = 0; ring < 5; ring++) {
    const radius = 9 - ring * 1.5;
    const paint = ring === 4 ? 0xe8fff0 | GLOW : rings[(ring + 4 - frame) % 4];
    canvas
      .disc(16, 14, radius, paint)
      .rect(Math.round(16 - radius), 14, 2 * Math.round(radius - 0.1), 17 - ring, paint);
  }
  return canvas.bevel(14, 1, 4, 4, PAINT.y).rect(1, 29, 5, 2, PAINT.s).rect(26, 29, 5, 2, PAINT.s);
}

/** A ball of light with a turning fringe. `ramp` runs from its rim to its core. */
function shot(ramp: readonly number[], frame: number): Canvas {
  const canvas = new Canvas(CLEAR, 16);
  for (let angle = frame * 18; angle < 360; angle += 72) {
    canvas.disc(8 + 5.4 * cos(angle), 8 + 5.4 * sin(angle), 2, ramp[0]);
  }
  ramp.forEach((paint, ring) => {
    canvas.disc(8, 8, 6 - ring * 1.3, paint);
  });
  return canvas;
}

/** A flash that flies apart and cools. */
function spark(frame: number): Canvas {
  const canvas = new Canvas(CLEAR, 16);
  const paint = [PAINT[3], PAINT[3], PAINT[2], PAINT[1]][frame];
  const [inner, outer] = [
    [0, 4],
    [2, 6],
    [5, 7],
    [6, 7],
  ][frame];
  for (let angle = 0; angle < 360; angle += 45) {
    const at = (radius: number): number[] => [7 + Math.round(radius * cos(angle)), 7 + Math.round(radius * sin(angle))];
    canvas.line([...at(inner), ...at(outer)], 2, paint);
  }
  return frame < 2 ? canvas.disc(8, 8, 3 + frame, PAINT[4]) : canvas;
}

const BLUE = [PAINT[5], PAINT[6], PAINT[7], PAINT[4]];
const FIRE = [PAINT[1], PAINT[2], PAINT[3], PAINT[4]];

/** Whatever glows: lamps, the exit, and shots. */
export const LIGHTS = {
  torch: (): Sprite => prop(0.9, FRAMES.map(torch)),
  brazier: (): Sprite => prop(0.8, FRAMES.map(brazier)),
  lamp,
  crystal,
  mushroom,
  exit: (): Sprite => prop(1, FRAMES.map(exit)),
  bolt: (): Sprite =>
    prop(
      0.3,
      FRAMES.map((frame) => shot(BLUE, frame)),
      6,
    ),
  fireball: (): Sprite =>
    prop(
      0.38,
      FRAMES.map((frame) => shot(FIRE, frame)),
      6,
    ),
  spark: (): Sprite => prop(0.45, FRAMES.map(spark), 6),
};
