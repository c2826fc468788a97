// The walls, floors and ceilings, as one atlas of 32-pixel tiles; the sky; and the title.

import { Canvas, mix, noise, shade, sheet } from './canvas.js';

const [WHITE, STEEL, DARK, BLACK] = [0xb4bec4, 0x66747f, 0x2c353e, 0x0c1016];
const [ORANGE, YELLOW, RED, GREEN, CYAN, BLOOD] = [0xe0702a, 0xe8b830, 0xff3828, 0x50ff80, 0x70e8ff, 0x701018];

const tile = (color) => new Canvas(32).fill(color);
const stripes = (x, y) => ((x + y) % 8 < 4 ? YELLOW : BLACK);
const worn = (canvas) => canvas.fill((x, y, old) => old && shade(old, noise(x >> 1, y >> 1) < 0.2 ? 0.93 : 1));

const hull = () =>
  worn(
    tile(DARK)
      .plate(0, 3, 32, 16, WHITE)
      .rect(0, 19, 32, 3, ORANGE)
      .plate(0, 22, 16, 8, STEEL)
      .plate(16, 22, 16, 8, STEEL)
      .plate(0, 0, 3, 32, STEEL),
  );

function pipes() {
  const wall = tile(0x1c232a);
  for (const [top, width, color] of [
    [4, 6, STEEL],
    [12, 4, ORANGE],
    [18, 3, 0x3c8890],
    [23, 6, STEEL],
  ])
    wall.rect(0, top, 32, width, (_, y) => shade(color, 1.35 - (0.85 * (y - top)) / (width - 1)));
  return wall.plate(0, 0, 3, 32, STEEL);
}

const ducts = () =>
  tile(DARK)
    .plate(0, 0, 32, 26, 0x46525c)
    .rect(8, 8, 19, 12, (_, y) => (y % 4 < 2 ? BLACK : STEEL))
    .plate(0, 26, 32, 6, STEEL)
    .plate(0, 0, 3, 32, STEEL);

/** A frame with cut corners. The glass is a hole. */
const porthole = () =>
  new Canvas(32).fill((x, y) => {
    const [across, down] = [Math.abs(x - 15.5), Math.abs(y - 13.5)];
    const outside = Math.max(across - 15, down - 12, across + down - 24);
    return outside < 0 ? undefined : outside < 1.2 ? WHITE : y === 28 || y === 29 ? ORANGE : DARK;
  });

const pod = () =>
  tile(0x141c26)
    .plate(5, 1, 22, 30, 0x465866)
    .rect(8, 4, 16, 22, (x, y) => mix(0xa0f0ff, 0x1c68a8, Math.abs(x - 15.5) / 16 + y / 50))
    .disc(16, 9.5, 2.8, 0x183858)
    .rect(12, 13, 8, 8, 0x183858)
    .rect(13, 21, 6, 5, 0x1c4468)
    .rect(9, 5, 1, 9, 0xe0ffff)
    .rect(13, 28, 6, 1, RED);

const door = (lamp) =>
  worn(tile(DARK).plate(2, 2, 14, 30, 0x8494a0).plate(16, 2, 14, 30, 0x8494a0))
    .rect(2, 23, 28, 5, stripes)
    .rect(8, 8, 16, 7, BLACK)
    .rect(10, 10, 12, 3, lamp);

const lift = () =>
  tile(0x101a18)
    .plate(3, 1, 26, 31, 0x28443c)
    .rect(8, 7, 16, 19, (x, y, old) => ((y - Math.floor(Math.abs(x - 15.5)) + 2) % 9 < 3 ? GREEN : old));

const bloody = () =>
  hull()
    .disc(17, 11, 4, BLOOD)
    .rect(12, 4, 11, 28, (x, y, old) => (x % 3 && y > 4 + 3 * noise(x, 0) && y < 14 + 17 * noise(x, 1) ? BLOOD : old));

function deck() {
  const floor = tile(BLACK);
  for (const x of [0, 16]) for (const y of [0, 16]) floor.plate(x, y, 16, 16, x === y ? 0x5a6670 : 0x505a64);
  return worn(floor);
}

const grate = () =>
  tile(BLACK)
    .plate(0, 0, 32, 32, STEEL)
    .rect(3, 3, 26, 26, (x, y) => (x % 4 < 1 || y % 8 < 1 ? STEEL : 0x182028));
const ceiling = () => tile(BLACK).plate(0, 0, 32, 32, 0x3c4650).plate(6, 6, 20, 20, DARK);
const lamp = (color) => tile(0x20262e).rect(5, 7, 22, 18, shade(color, 0.4)).rect(7, 9, 18, 14, color);
const hazard = () => worn(tile(stripes).plate(4, 4, 24, 24, 0x505a64));

function plants() {
  const rack = tile(0x141020);
  for (let i = 0; i < 90; i++) {
    const [x, y] = [32 * noise(i, 1), (i % 2) * 16 + 6 + 7 * noise(i, 2)];
    rack.disc(x, y, 2, i % 15 === 14 ? 0xff6040 : shade(0x58d860, 0.35 + i / 120));
  }
  for (const top of [0, 16]) rack.rect(0, top, 32, 2, 0xffb0ff).plate(0, top + 12, 32, 4, WHITE);
  return rack.plate(0, 0, 2, 32, STEEL);
}

/** What has spread from the garden. */
function overgrown(canvas) {
  for (let vein = 0; vein < 5; vein++)
    for (let y = 0; y < 32; y++) {
      const x = 3 + vein * 6.5 + 3 * Math.sin(y / 5.1 + vein * 2);
      canvas.disc(x, y, 1 + 1.6 * noise(vein, y >> 2), 0x581828).disc(x - 0.7, y, 0.8, 0xa84050);
    }
  for (let i = 0; i < 4; i++) canvas.disc(5 + 7 * i, 5 + 22 * noise(i, 9), 1.7, 0xe0e070);
  return canvas;
}

function keypad(color) {
  const wall = hull().plate(8, 5, 18, 22, DARK).rect(10, 7, 14, 5, color);
  for (let i = 0; i < 9; i++) wall.rect(11 + (i % 3) * 4, 14 + Math.floor(i / 3) * 4, 3, 3, 0xf0f4f8);
  return wall;
}

const lever = (top, color) =>
  tile(stripes).plate(5, 3, 22, 26, DARK).rect(14, 7, 4, 18, BLACK).plate(8, top, 16, 6, color);

const monitor = (frame) =>
  tile(0x141c22)
    .plate(1, 4, 30, 19, DARK)
    .rect(3, 6, 26, 15, 0x06201c)
    .rect(5, 8, 22, 11, (x, y, old) => (y % 3 === 2 && x < 9 + 18 * noise(y + 3 * frame, 4) ? 0x40e8a0 : old))
    .rect(4, 26, 24, 2, (x, _, old) => (x % 4 < 2 && noise(x >> 2, frame) < 0.6 ? ORANGE : old));

const crate = () =>
  worn(tile(BLACK).plate(0, 0, 32, 32, DARK).plate(3, 3, 26, 26, 0xb86428))
    .rect(5, 5, 22, 22, (x, _, old) => (x % 5 === 1 ? shade(old, 0.65) : old))
    .rect(10, 12, 12, 6, WHITE);

const hatch = () =>
  tile(0x303c48).disc(16, 16, 15, CYAN).disc(16, 16, 13, 0x8494a0).disc(16, 13, 6, DARK).disc(16, 13, 4.5, 0xfff0c0);

sheet([
  [hull(), pipes(), ducts(), porthole(), pod(), bloody(), plants(), overgrown(hull())],
  [deck(), grate(), hazard(), overgrown(grate()), ceiling(), lamp(0xe0f4ff), lamp(RED), crate()],
  [door(CYAN), door(RED), lift(), hatch(), keypad(RED), keypad(GREEN), lever(7, RED), lever(19, GREEN)],
  [monitor(0), monitor(1), monitor(2)],
]).save('tiles');

// Stars, and a ringed planet to the north, which is a quarter of the way along.
new Canvas(1024, 512)
  .fill((x, y) => {
    const [right, down] = [(x - 272) / 30, (y - 240) / 30];
    const out = Math.sqrt(1 - right * right - down * down);
    const across = down + 0.22 * right;
    const ring = Math.hypot(right, across * 5.5);
    if (ring > 1.35 && ring < 2.1 && (across > 0 || !(out > 0))) return ring < 1.7 ? 0xe8d0a8 : 0x98806c;
    if (!(out > 0)) return noise(x, y) < 0.008 ? shade(0xd0e0ff, 0.3 + 0.7 * noise(y, x)) : 0x04050e;
    const band = mix(0xd06030, 0xffd090, noise(Math.floor(across * 8), 3));
    return shade(band, Math.max(0.1, Math.round(10 * (0.6 * out - 0.7 * right - 0.3 * down + 0.15)) / 10));
  })
  .save('sky');

const LETTERS = {
  S: ['###', '#..', '###', '..#', '###'],
  T: ['###', '.#.', '.#.', '.#.', '.#.'],
  I: ['#', '#', '#', '#', '#'],
  L: ['#..', '#..', '#..', '#..', '###'],
  F: ['###', '#..', '##.', '#..', '#..'],
  E: ['###', '#..', '##.', '#..', '###'],
  ' ': ['.'],
};

const title = new Canvas(68, 14);
let left = 0;
for (const letter of 'STILL LIFE') {
  const [rows, start] = [LETTERS[letter], left];
  const ink = (y) => (start < 36 ? mix(0xffffff, 0x80c8e8, y / 10) : mix(0xff6040, 0xc01018, y / 10));
  for (const [row, line] of rows.entries())
    for (const [column, mark] of [...line].entries())
      if (mark === '#') title.rect(left + 2 * column + 1, 2 * row + 2, 2, 2, (_, y) => ink(y));
  left += 2 * rows[0].length + 2;
}
title.save('title');
