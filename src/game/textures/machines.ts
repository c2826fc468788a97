import { art, Canvas } from 'raycast-term/core';
import { MASONRY } from './masonry.ts';

const { GLOW } = art;

const IRON = 0x383c50;
const STEEL = 0xd8e4f0;
const BRASS = 0xe0a838;
const PIT = 0x1c1424;
/** A machine's lamp is red or amber while it waits, and green once it has worked. */
const READY = 0xff4838 | GLOW;
const DONE = 0x58f878 | GLOW;

/** The handle is up, then down: the state shows without colour too. */
function lever(on: boolean): Canvas {
  const [knob, shaft] = on ? [24, 16] : [8, 8];
  return MASONRY.stone()
    .rect(8, 3, 18, 28, 0x40466a)
    .bevel(6, 1, 20, 30, BRASS, 1.5)
    .bevel(8, 3, 16, 26, IRON, -1.5)
    .rect(12, 6, 8, 20, PIT)
    .ball(16, 16, 4, BRASS)
    .rect(14, shaft, 4, 8, STEEL)
    .rect(17, shaft, 1, 8, 0x8890a8)
    .disc(16, knob, 5, on ? DONE : READY)
    .rect(13, knob - 3, 3, 2, 0xfffce0 | GLOW);
}

/** A brass slab that stands proud of the floor, then lies sunk in it. */
function plate(on: boolean): Canvas {
  const lamp = on ? DONE : 0xffd858 | GLOW;
  return new Canvas(0x6e6862)
    .rect(2, 2, 28, 28, on ? DONE : PIT)
    .bevel(4, 4, 24, 24, on ? 0x605c48 : BRASS, on ? -2 : 2)
    .disc(16, 16, 8, on ? IRON : 0x8c5820)
    .disc(16, 16, 5, lamp);
}

/** Rings of violet light, which turn white while it carries someone. */
function teleporter(on: boolean): Canvas {
  const [dim, bright] = on ? [0xe890ff, 0xffffff] : [0x7030c0, 0xe070ff];
  const canvas = new Canvas().bevel(0, 0, 32, 32, 0x484068, 1.5);
  [bright, dim, bright, 0xfff0ff].forEach((color, ring) => {
    canvas.disc(16, 16, 15 - ring * 3.8, color | GLOW);
  });
  return canvas;
}

/** A grate in a red frame, whose holes fill with blades. */
function spikes(on: boolean): Canvas {
  const canvas = new Canvas(on ? 0xf83828 | GLOW : 0xb83028).bevel(2, 2, 28, 28, on ? 0x882430 : 0x585c70, -1.5);
  const blade = ['..Ss', '..Ss', '.SSss', '.SSss', 'SSSsss', 'SSSsss'];
  for (const y of [8, 16, 24]) {
    for (const x of [8, 16, 24]) {
      canvas.disc(x, y, 3, PIT);
      if (on) canvas.stamp(x - 3, y - 4, blade, { S: 0xffffff | GLOW, s: 0xa8b4d0 });
      else canvas.rect(x - 1, y - 1, 2, 2, STEEL);
    }
  }
  return canvas;
}

/** What triggers work. Each `NAME` has a twin `NAME-on`, which shows it at work. */
export const MACHINES = Object.fromEntries(
  Object.entries({ lever, plate, teleporter, spikes }).flatMap(([name, paint]) => [
    [name, (): Canvas => paint(false)],
    [`${name}-on`, (): Canvas => paint(true)],
  ]),
);
