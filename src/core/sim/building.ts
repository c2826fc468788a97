import { LOWEST } from '../world/chunk.ts';
import { box } from '../world/material.ts';
import { cos, sin, tan } from '../world/math.ts';
import { type Hit, type Point, trace } from '../world/ray.ts';
import { AIR, MOVING } from '../world/world.ts';
import { overlaps, RADIUS, STEP } from './body.ts';
import type { Game } from './game.ts';
import { makeSound, tell } from './messages.ts';
import { cellChanged } from './movers.ts';
import type { Player } from './player.ts';
import { eyeOf } from './use.ts';
import { settle } from './walking.ts';

const REACH = 5;
const TICKS_PER_BLOCK = 12;
/** The most blocks that can differ from the map, so that a save always opens again. */
const MAX_CHANGES = 200_000;

/** The step out of each face of a block, in the order of the face constants. */
const NORMALS = [
  [-1, 0, 0],
  [0, 1, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** The block under the crosshair, where building is allowed. */
export function aimedBlock(game: Game, player: Player): Hit | undefined {
  if (game.map.palette.length === 0) return undefined;
  return trace(game.world, eyeOf(player), cos(player.angle), sin(player.angle), tan(player.pitch), REACH);
}

export function breakBlock(game: Game, player: Player): void {
  const hit = aimedBlock(game, player);
  // The lowest level holds the world up.
  if (hit && hit.z > LOWEST && game.world.get(hit.x, hit.y, hit.z) !== MOVING) change(game, player, hit, AIR);
}

export function placeBlock(game: Game, player: Player): void {
  const hit = aimedBlock(game, player);
  if (!hit) return;
  const [dx, dy, dz] = NORMALS[hit.face];
  const x = hit.x + dx;
  const y = hit.y + dy;
  const z = hit.z + dz;
  const there = game.world.get(x, y, z);
  // A step or a sheet of water is built over, but nothing else is lost by building.
  if (there === MOVING || (there !== AIR && game.world.material(there).shape[0].z1 === 1)) return;
  const space = box(x, y, z, x + 1, y + 1, z + 1);
  // The start is kept clear too: it is where the fallen and the newly joined appear.
  const bodies: Point[] = [game.map.start, ...game.players, ...game.things.near(x + 0.5, y + 0.5, 1)];
  if (!bodies.some((body) => overlaps(space, body))) change(game, player, { x, y, z }, game.map.palette[player.block]);
}

/** Lets down whatever stood on a block that is gone. Tops are whole steps high, which tells them from passing shots. */
export function dropThings(game: Game, { x, y, z }: Point): void {
  for (const thing of game.things.near(x + 0.5, y + 0.5, 0.5 + RADIUS)) {
    if (thing.z > z && thing.z <= z + 1 && thing.z % STEP === 0) settle(game, thing);
  }
}

function change(game: Game, player: Player, at: Point, id: number): void {
  if (game.ticks < player.builtAt + TICKS_PER_BLOCK) return;
  if (game.map.changes.length + game.edits >= MAX_CHANGES) {
    tell(game, player, `A world holds at most ${MAX_CHANGES} changes.`);
    return;
  }
  if (!game.world.set(at.x, at.y, at.z, id)) return;
  player.builtAt = game.ticks;
  game.edits++;
  if (id === AIR) dropThings(game, at);
  cellChanged(game, at.x, at.y);
  makeSound(game, id === AIR ? 'break' : 'place', at);
}
