import { art, Canvas, math, type Sprite } from 'raycast-term/core';

const { FRAMES, GLOW, PAINT, prop } = art;
const { cos, sin } = math;

/** A row of blades `height` texels tall, red at their tips. */
function spikes(height: number): Sprite {
  const canvas = new Canvas();
  [6, 16, 26].forEach((x, blade) => {
    const rows = Math.round(height * [0.8, 1, 0.85][blade]);
    for (let row = 0; row < rows; row++) {
      const width = Math.ceil((8 * (row + 1)) / rows);
      const left = x - (width >> 1);
      const [light, dark] = row < rows * 0.25 ? [PAINT.r, PAINT.m] : [PAINT.w, PAINT.s];
      canvas.rect(left, 31 - rows + row, width, 1, dark).rect(left, 31 - rows + row, x + 1 - left, 1, light);
    }
  });
  return prop(0.9, [canvas]);
}

/** Two strands of light that wind up round a beam. They make half a turn in four frames. */
function teleporter(ramp: readonly number[]): Sprite {
  const [far, near, core] = ramp.map((color) => color | GLOW);
  const paint = (frame: number): Canvas => {
    const canvas = new Canvas().oval(16, 30, 12, 2, far).oval(16, 30, 8, 1.4, near);
    const strands = (side: number, color: number): void => {
      for (let y = 2; y < 30; y += 0.5) {
        for (const phase of [0, 180]) {
          const angle = y * 13 + frame * 45 + phase;
          if (cos(angle) * side >= 0) canvas.disc(16 + (4 + y / 5) * sin(angle), y, 1.3, color);
        }
      }
    };
    strands(-1, far);
    canvas.oval(16, 17, 2.6, 15, near).oval(16, 18, 1.4, 13, core);
    strands(1, near);
    return canvas;
  };
  return prop(1, FRAMES.map(paint));
}

/** What stands on the floors of the same names, so that they show from across a room. */
export const MACHINES = {
  spikes: (): Sprite => spikes(7),
  'spikes-on': (): Sprite => spikes(16),
  teleporter: (): Sprite => teleporter([0x8838d8, 0xe078ff, 0xfff0ff]),
  'teleporter-on': (): Sprite => teleporter([0xe890ff, 0xffffff, 0xffffff]),
};
