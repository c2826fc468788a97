// The sprite sheets: a column for each view, and a row for each frame.

import { ball, Canvas, limb, model, shade, sheet } from './canvas.js';

const [WHITE, STEEL, DARK, BLACK] = [0xf0f0e8, 0x8494a0, 0x3c4650, 0x0c1016];
const [ORANGE, RED, CYAN, FLESH, BONE] = [0xf07828, 0xff3020, 0x70e8ff, 0xc84858, 0xf0d8b0];

const bothSides = (parts) => [-1, 1].map(parts);
const turned = (size, views, parts) => Array.from({ length: views }, (_, i) => model(size, parts, (360 * i) / views));

/** A spacesuit. `reach` raises its arms, from 0 to 1, and tilts its head. */
function suit(reach, stride) {
  const head = [0.04 * reach, 0.86 - 0.03 * reach, 0.08 * reach];
  const onHead = (x, y, z) => [head[0] + x, head[1] + y, head[2] + z];
  return [
    limb([0, 0.46, 0], [0, 0.64, 0], 0.105, WHITE, 0.135),
    limb([0, 0.52, -0.11], [0, 0.7, -0.11], 0.11, STEEL),
    limb([-0.04, 0.62, 0.11], [0.04, 0.62, 0.11], 0.045, DARK),
    ball([-0.03, 0.625, 0.155], 0.016, CYAN, true),
    limb([0.03, 0.77, 0.09], [0.075, 0.5, 0.1], 0.03, 0x901820, 0.012),
    ball(head, 0.125, WHITE),
    ball(onHead(0, -0.005, 0.045), 0.102, BLACK),
    bothSides((side) => {
      const elbow = [side * (0.2 + 0.06 * reach), 0.54 + 0.1 * reach, 0.12 * reach];
      const hand = [side * (0.21 + 0.08 * reach), 0.38 + (0.38 + 0.05 * side) * reach, 0.03 + 0.24 * reach];
      const knee = [side * 0.085, 0.25, 0.03 + side * stride];
      const foot = [side * 0.1, 0.05, 1.4 * side * stride];
      const fingertip = (i) => [hand[0] + 0.055 * i, hand[1] + 0.22 * reach - 0.1, hand[2] + 0.05];
      return [
        ball(onHead(side * 0.04, side * 0.012 * reach, 0.135), 0.021, RED, true),
        ball([side * 0.14, 0.7, 0], 0.066, ORANGE),
        limb([side * 0.15, 0.68, 0], elbow, 0.052, WHITE),
        limb(elbow, hand, 0.048, WHITE, 0.04),
        ball(hand, 0.048, ORANGE),
        [-1, 0, 1].map((i) => limb(hand, fingertip(i), 0.018, FLESH, 0.01)),
        limb([side * 0.065, 0.42, 0], knee, 0.068, WHITE, 0.058),
        ball(knee, 0.064, ORANGE),
        limb(knee, foot, 0.056, WHITE),
        limb(foot, [foot[0], 0.04, foot[2] + 0.06], 0.06, DARK),
      ];
    }),
  ];
}
sheet([suit(0, 0), suit(0.45, 0.07), suit(1, 0.09)].map((parts) => turned(64, 8, parts))).save('suit');

/** Six legs and a mouth. Its body is `height` above the floor. */
const crawler = (height, step, color = FLESH) => [
  limb([0, height + 0.06, -0.18], [0, height, 0.1], 0.2, color, 0.15),
  ball([0, height - 0.05, 0.19], 0.09, BLACK),
  bothSides((side) => [
    height > 0.15 ? ball([side * 0.08, height + 0.07, 0.22], 0.042, 0xf8ff70, true) : [],
    limb([side * 0.07, height - 0.02, 0.26], [side * 0.04, height - 0.17, 0.3], 0.028, BONE, 0.015),
    [-1, 0, 1].map((leg) => {
      const lift = Math.max(0, 0.1 * step * side * (leg === 0 ? -1 : 1));
      const knee = [side * (0.32 - 0.05 * leg), 1.3 * height + 0.12 + lift, 0.2 * leg];
      return [
        limb([side * 0.1, height, 0.1 * leg], knee, 0.04, shade(color, 0.7), 0.03),
        limb(knee, [side * (0.4 - 0.07 * leg), lift, 0.3 * leg], 0.03, BONE, 0.016),
      ];
    }),
  ]),
];
const crawling = [crawler(0.3, 1), crawler(0.33, -1), crawler(0.55, 0), crawler(0.24, 0, 0xffd0c0)];
sheet([...crawling, crawler(0.04, 0, 0x702830)].map((parts) => turned(32, 4, parts))).save('crawler');

/** The station's caretaker, which hovers. */
const moth = (y, flap) => [
  ball([0, y, 0], 0.15, WHITE),
  ball([0, y, 0.07], 0.105, BLACK),
  ball([0, y, 0.13], 0.062, CYAN, true),
  ball([-0.015, y + 0.015, 0.18], 0.022, 0xffffff, true),
  limb([0, y - 0.14, 0], [0, y - 0.3, 0], 0.05, CYAN, 0.012),
  bothSides((side) => [
    limb([side * 0.14, y, -0.05], [side * 0.34, y + flap, -0.05], 0.03, ORANGE, 0.07),
    limb([side * 0.06, y + 0.12, 0], [side * 0.13, y + 0.27, 0], 0.014, STEEL),
  ]),
];
sheet([[model(64, moth(0.66, 0.1))], [model(64, moth(0.68, 0.03))]]).save('moth');

// The gun points up and to the left, at the middle of the view.
const gun = new Canvas(64)
  .polygon(0x3868a0, 40, 56, 56, 50, 64, 64, 38, 64)
  .polygon(DARK, 30, 40, 46, 38, 48, 58, 34, 58)
  .disc(44, 53, 10, 0xb88060)
  .disc(42, 51, 8, 0xe0a880)
  .disc(30, 52, 4, 0xb88060)
  .disc(32, 57, 4, 0xb88060)
  .rect(17, 13, 3, 4, RED)
  .polygon(0x56626e, 13, 17, 32, 30, 32, 47, 13, 27)
  .polygon(0xc8d4dc, 13, 17, 23, 16, 49, 29, 32, 30)
  .polygon(ORANGE, 19, 21, 30, 19.5, 35, 22, 23, 24)
  .polygon(CYAN, 15, 22, 30, 35, 30, 39, 15, 24.5)
  .plate(32, 29, 17, 16, DARK)
  .rect(36, 34, 9, 5, CYAN)
  .rect(34, 26, 4, 3, BLACK)
  .rect(43, 26, 4, 3, BLACK);
const flash = new Canvas(64).disc(16, 17, 15, 0x2890ff).disc(16, 17, 11, CYAN).disc(16, 17, 8, 0xffffff);
sheet([[gun], [flash.stamp(gun, 2, 2)], [new Canvas(64).stamp(gun, 4, 5)]]).save('hand');

const item = () => new Canvas(16);
item().plate(4, 9, 4, 7, DARK).plate(2, 5, 14, 5, STEEL).rect(7, 7, 7, 1, CYAN).save('gun');
item().plate(3, 5, 5, 11, STEEL).plate(8, 5, 5, 11, STEEL).rect(4, 8, 3, 6, CYAN).rect(9, 8, 3, 6, CYAN).save('cells');
item().plate(1, 6, 14, 10, WHITE).rect(7, 8, 2, 6, 0x20b050).rect(5, 10, 6, 2, 0x20b050).save('medkit');
item().plate(1, 3, 14, 10, 0xffd040).rect(2, 5, 12, 2, BLACK).rect(10, 8, 3, 3, RED).save('card');

model(64, [
  limb([0, 0.02, 0], [0, 0.08, 0], 0.13, ORANGE),
  [-2, -1, 0, 1, 2].map((i) => {
    const bend = [0.14 * i, 0.9 - 0.09 * i * i, 0.02 * i];
    const tip = [0.21 * i + 0.04, bend[1] - 0.16, 0.1];
    return [limb([0, 0.18, 0], bend, 0.012, 0x308838), limb(bend, tip, 0.06, 0x48b050, 0.015)];
  }),
]).save('fern');
