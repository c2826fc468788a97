import { cos, sin } from '../../../engine/world/math.ts';
import type { Sprite } from '../../../engine/world/sprite.ts';
import { GLOW } from '../../../engine/world/texture.ts';
import { Canvas, CLEAR } from '../canvas.ts';
import { FRAMES, PAINT, prop, sketch } from './prop.ts';

// Each ramp runs from a light's rim to its core.
const FIRE = [PAINT[1], PAINT[2], PAINT[3], PAINT[4]];
const BLUE = [PAINT[5], PAINT[6], PAINT[7], PAINT[4]];
const GREEN = [PAINT[8], 0x48d890 | GLOW, PAINT[9], PAINT[4]];

/** Four nested teardrops standing on (x, base), whose tips sway from frame to frame. */
function flame(canvas: Canvas, x: number, base: number, radius: number, height: number, frame: number): Canvas {
  FIRE.forEach((paint, layer) => {
    const shrink = [1, 0.88, 0.72, 0.48][layer];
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
    .rect(15, 19, 2, 11, PAINT.n)
    .rect(15, 19, 1, 11, PAINT.b)
    .stamp(12, 16, ['Yyyyyyoo', '.yyyyoo.', '..yyoo..'], PAINT)
    .stamp(12, 29, ['..Sssd..', 'SSssssdd'], PAINT);
  return flame(canvas, 16, 16, 5.4, 16, frame);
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
  const canvas = new Canvas()
    .rect(15, 13, 2, 15, PAINT.d)
    .rect(15, 13, 1, 15, PAINT.s)
    .rect(12, 4, 8, 8, PAINT[3])
    .oval(16, 8, 2.4, 3.4, PAINT[4])
    .stamp(11, 1, ['....sd', '..sssddd', 'ssssdddddd'], PAINT)
    .stamp(12, 12, ['sssddddd', '..sddd'], PAINT)
    .stamp(13, 27, ['.ssdd', '.ssdd', 'sssddd', 'sssddd'], PAINT);
  return prop(1.2, [canvas.rect(11, 4, 1, 8, PAINT[2]).rect(20, 4, 1, 8, PAINT[2])]);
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

/** A whirl of light in a stone arch. Its two arms make half a turn in four frames. */
function exit(frame: number): Canvas {
  const canvas = new Canvas().disc(16, 14, 13, PAINT.s).rect(3, 14, 26, 17, PAINT.s);
  for (const y of [12, 18, 24]) canvas.rect(3, y, 26, 1, PAINT.d);
  canvas.line([7, 5, 10, 8], 1, PAINT.d).line([24, 5, 21, 8], 1, PAINT.d);
  canvas.disc(16, 14, 10, PAINT[9]).rect(6, 14, 20, 17, PAINT[9]);
  canvas.disc(16, 14, 9, 0x106068 | GLOW).rect(7, 14, 18, 17, 0x106068 | GLOW);
  for (let step = 11; step >= 0; step--) {
    const angle = frame * 45 - step * 22;
    const x = (2 + step * 0.56) * cos(angle);
    const y = (2.4 + step * 0.9) * sin(angle);
    const paint = step > 7 ? PAINT[8] : PAINT[9];
    canvas.disc(16 + x, 18 + y, 1.7, paint).disc(16 - x, 18 - y, 1.7, paint);
  }
  return canvas
    .disc(16, 18, 3.2, PAINT[4])
    .bevel(14, 1, 4, 4, PAINT.y)
    .rect(1, 29, 5, 2, PAINT.S)
    .rect(26, 29, 5, 2, PAINT.S);
}

/** A ball of light with a turning fringe. */
function shot(size: number, ramp: readonly number[]): Sprite {
  const frames = FRAMES.map((frame) => {
    const canvas = new Canvas(CLEAR, 16);
    for (let angle = frame * 18; angle < 360; angle += 72) {
      canvas.disc(8 + 5.4 * cos(angle), 8 + 5.4 * sin(angle), 2, ramp[0]);
    }
    for (const [ring, paint] of ramp.entries()) canvas.disc(8, 8, 6 - ring * 1.3, paint);
    return canvas;
  });
  return prop(size, frames, 6);
}

/** A four-pointed flash that flies apart and cools. It plays once, in a fifth of a second. */
function spark(frame: number): Canvas {
  const canvas = new Canvas(CLEAR, 16);
  const paint = [PAINT[3], PAINT[3], PAINT[2], PAINT[1]][frame];
  const [inner, outer] = [
    [0, 6],
    [2, 7],
    [4, 7],
    [6, 7],
  ][frame];
  for (let angle = 0; angle < 360; angle += 45) {
    const reach = angle % 90 === 0 ? 1 : 0.55 + frame * 0.15;
    const at = (radius: number): number[] =>
      [cos(angle), sin(angle)].map((part) => 7 + Math.round(radius * reach * part));
    canvas.line([...at(inner), ...at(outer)], 2, paint);
  }
  return frame < 2 ? canvas.oval(8, 8, 5 - 2 * frame, 1, PAINT[4]).oval(8, 8, 1.4, 5 - 2 * frame, PAINT[4]) : canvas;
}

/** A bomb that tumbles end over end, its fuse alight. */
function grenade(frame: number): Canvas {
  const [x, y] = [cos(frame * 90 - 45), sin(frame * 90 - 45)];
  return new Canvas(CLEAR, 16)
    .ball(8 - x / 2, 8 - y / 2, 4.6, 0x686c90, 2)
    .disc(8 + 5.4 * x, 8 + 5.4 * y, 2.6, PAINT[2])
    .disc(8 + 5.4 * x, 8 + 5.4 * y, 1.4, PAINT[4]);
}

/** A ring of billows that spreads, cools and hollows. It plays once. */
function blast(frame: number): Canvas {
  const canvas = new Canvas();
  const [reach, billow] = [
    [5, 5],
    [8, 7],
    [10.5, 5],
    [12.5, 2.6],
  ][frame];
  FIRE.slice(0, 5 - Math.max(frame, 1)).forEach((paint, layer) => {
    for (let angle = frame * 10; angle < 360; angle += 360 / 7) {
      const radius = reach - layer * 0.6;
      canvas.disc(16 + radius * cos(angle), 16 + radius * sin(angle), billow * (1 - layer * 0.2), paint);
    }
  });
  return frame < 2 ? canvas.disc(16, 16, 6, PAINT[4]) : canvas;
}

/** Whatever glows: lamps, the exit, and shots. */
export const LIGHTS = {
  torch: (): Sprite => prop(0.9, FRAMES.map(torch)),
  brazier: (): Sprite => prop(0.8, FRAMES.map(brazier)),
  lamp,
  crystal,
  mushroom,
  exit: (): Sprite => prop(1, FRAMES.map(exit)),
  bolt: (): Sprite => shot(0.3, BLUE),
  fireball: (): Sprite => shot(0.38, FIRE),
  hex: (): Sprite => shot(0.38, GREEN),
  grenade: (): Sprite => prop(0.38, FRAMES.map(grenade), 6),
  blast: (): Sprite => prop(2, FRAMES.map(blast), 6),
  spark: (): Sprite => prop(0.45, FRAMES.map(spark), 3),
};
