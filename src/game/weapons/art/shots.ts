import { art, Canvas, math, type Sprite } from 'raycast-term/core';

const { CLEAR, FRAMES, GLOW, PAINT, prop } = art;
const { cos, sin } = math;

// Each ramp runs from a light's rim to its core.
const FIRE = [PAINT[1], PAINT[2], PAINT[3], PAINT[4]];
const BLUE = [PAINT[5], PAINT[6], PAINT[7], PAINT[4]];
const GREEN = [PAINT[8], 0x48d890 | GLOW, PAINT[9], PAINT[4]];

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

export const SHOT_SPRITES = {
  bolt: (): Sprite => shot(0.3, BLUE),
  fireball: (): Sprite => shot(0.38, FIRE),
  hex: (): Sprite => shot(0.38, GREEN),
  grenade: (): Sprite => prop(0.38, FRAMES.map(grenade), 6),
  blast: (): Sprite => prop(2, FRAMES.map(blast), 6),
  spark: (): Sprite => prop(0.45, FRAMES.map(spark), 3),
};
