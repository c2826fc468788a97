import { art, Canvas, math, type Sprite } from 'raycast-term/core';

const { FRAMES, GLOW, PAINT, prop, sketch } = art;
const { cos, sin } = math;

// Each ramp runs from a light's rim to its core.
const FIRE = [PAINT[1], PAINT[2], PAINT[3], PAINT[4]];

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

/** Lamps, and the exit. */
export const LIGHTS = {
  torch: (): Sprite => prop(0.9, FRAMES.map(torch)),
  brazier: (): Sprite => prop(0.8, FRAMES.map(brazier)),
  lamp,
  crystal,
  mushroom,
  exit: (): Sprite => prop(1, FRAMES.map(exit)),
};
