import { expect, test } from 'vitest';
import { createGame } from '../../src/engine/game.ts';
import { Framebuffer } from '../../src/engine/render/framebuffer.ts';
import { Renderer } from '../../src/engine/render/renderer.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { CUBE, makeMaterial, slab, thin } from '../../src/engine/world/material.ts';
import { hash, Random } from '../../src/engine/world/random.ts';
import { GLOW, makeTexture } from '../../src/engine/world/texture.ts';
import { blockMap } from '../support/games.ts';

const WIDTH = 64;
const HEIGHT = 48;
const SIDE = 36;
const TOP = 22;

// Each face of each material glows in a colour that names it. The pixel's depth then says which block it is.
const shapes = [CUBE, CUBE, CUBE, slab(1), slab(3), thin(true, false, true, false), thin(true, true, false, false)];
const glowing = (color) => makeTexture([{ width: 1, height: 1, texels: Int32Array.of(color | GLOW) }]);
const materials = shapes.map((shape, i) =>
  makeMaterial(
    `${i}`,
    [0, 1, 2, 3, 4, 5].map((face) => glowing(((i + 1) << 8) | face)),
    { shape },
  ),
);

/** The face by which a ray enters, for each axis, when it runs forward and backward along it. */
const ENTERS = [
  [0, 2],
  [3, 1],
  [5, 4],
];

/** The oracle: tries the ray on every box there is, and keeps the nearest. */
function traceRay(boxes, origin, direction) {
  let nearest = { distance: Infinity, color: 0, block: 'none' };
  for (const { low, high, id, block } of boxes) {
    let enter = -Infinity;
    let leave = Infinity;
    let face = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = (low[axis] - origin[axis]) / direction[axis];
      const b = (high[axis] - origin[axis]) / direction[axis];
      if (Math.min(a, b) > enter) face = ENTERS[axis][direction[axis] > 0 ? 0 : 1];
      enter = Math.max(enter, Math.min(a, b));
      leave = Math.min(leave, Math.max(a, b));
    }
    if (enter > 0 && enter <= leave && enter < nearest.distance)
      nearest = { distance: enter, color: (id << 8) | face, block };
  }
  return nearest;
}

function randomScene(seed) {
  const random = new Random(seed);
  // Eyes stand by the borders of chunks, at 16 across and at level 15, as well as on the ground and over everything.
  const eye = [
    14 + 4 * random.next(),
    14 + 4 * random.next(),
    [0.5, 7, 14.5, 15.5, 25][seed % 5] + 0.4 * random.next(),
  ];
  const idAt = (x, y, z) => {
    if ([x, y, z].every((at, axis) => at === Math.floor(eye[axis]))) return 0;
    const isTower = hash(seed, x, y) < 0.015 && z < TOP * hash(x, y, seed);
    const isNear = [x, y, z].every((at, axis) => Math.abs(at - eye[axis]) < 5);
    const filled = isTower || hash(seed, x, y, z) < (z === -1 ? 0.7 : isNear ? 0.08 : 0.015);
    return filled ? 1 + Math.floor(hash(z, y, x, seed) * materials.length) : 0;
  };
  const boxes = [];
  for (let i = 0; i < SIDE * SIDE * (TOP + 1); i++) {
    const [x, y, z] = [i % SIDE, Math.floor(i / SIDE) % SIDE, Math.floor(i / (SIDE * SIDE)) - 1];
    const id = idAt(x, y, z);
    for (const { x0, y0, z0, x1, y1, z1 } of shapes[id - 1] ?? []) {
      boxes.push({ low: [x + x0, y + y0, z + z0], high: [x + x1, y + y1, z + z1], id, block: `${x},${y},${z}` });
    }
  }
  const pitch = eye[2] > TOP ? -45 : 70 * random.next() - 35;
  const pose = { x: eye[0], y: eye[1], z: eye[2] - 0.5, angle: 360 * random.next(), pitch };
  return { map: blockMap({ width: SIDE, height: SIDE, top: TOP, materials, idAt }), boxes, eye, pose };
}

test.each(Array.from({ length: 15 }, (_, seed) => seed))('world %i looks as a 3D ray tracer says it does', (seed) => {
  const { map, boxes, eye, pose } = randomScene(seed);
  const game = createGame(map);
  const { color, depth } = new Renderer(new Framebuffer(WIDTH, HEIGHT)).render(game, addPlayer(game, '', pose), 0);

  const [angle, pitch] = [pose.angle, pose.pitch].map((degrees) => (degrees * Math.PI) / 180);
  const oracle = (x, y) => {
    const right = (x - WIDTH / 2) / (0.75 * WIDTH);
    const up = (HEIGHT / 2 - y) / (0.75 * WIDTH) + Math.tan(pitch);
    return traceRay(boxes, eye, [
      Math.cos(angle) - right * Math.sin(angle),
      Math.sin(angle) + right * Math.cos(angle),
      up,
    ]);
  };

  let covered = 0;
  const wrong = [];
  for (let i = 0; i < color.length; i++) {
    const [x, y] = [Math.floor(i / HEIGHT) + 0.5, (i % HEIGHT) + 0.5];
    const hit = oracle(x, y);
    if (hit.color !== 0) covered++;
    if (color[i] !== hit.color || (hit.color !== 0 && Math.abs(depth[i] - hit.distance) > 1e-3))
      wrong.push({ x, y, hit });
  }
  const isOnEdge = ({ x, y, hit }) =>
    [oracle(x - 0.01, y), oracle(x + 0.01, y), oracle(x, y - 0.01), oracle(x, y + 0.01)].some(
      (beside) => beside.block !== hit.block || beside.color !== hit.color,
    );
  expect(covered / color.length).toBeGreaterThan(0.1);
  expect(wrong.length / color.length).toBeLessThan(0.01);
  expect(wrong.filter((pixel) => !isOnEdge(pixel))).toEqual([]);
});
