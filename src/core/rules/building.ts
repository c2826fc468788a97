import { aimedBlock } from '../sim/aim.ts';
import { overlaps } from '../sim/body.ts';
import { setBlock } from '../sim/calls/blocks.ts';
import { set } from '../sim/calls/change.ts';
import { makeSound, tell } from '../sim/calls/messages.ts';
import type { Game, Rule } from '../sim/game.ts';
import { BREAK, PLACE } from '../sim/intent.ts';
import type { Player } from '../sim/player.ts';
import { LOWEST } from '../world/chunk.ts';
import { box } from '../world/material.ts';
import type { Point } from '../world/ray.ts';
import { AIR, MOVING } from '../world/world.ts';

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

export const building: Rule = {
  id: 'building',
  eachPlayer(game, player) {
    if (player.held & BREAK) breakBlock(game, player);
    if (player.held & PLACE) placeBlock(game, player);
  },
};

function breakBlock(game: Game, player: Player): void {
  const hit = aimedBlock(game, player);
  // The lowest level holds the world up.
  if (hit && hit.z > LOWEST && game.world.get(hit.x, hit.y, hit.z) !== MOVING) change(game, player, hit, AIR);
}

function placeBlock(game: Game, player: Player): void {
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

function change(game: Game, player: Player, at: Point, id: number): void {
  if (game.ticks < player.builtAt + TICKS_PER_BLOCK) return;
  if (game.map.changes.length + game.edits.length >= MAX_CHANGES) {
    tell(game, player, `A world holds at most ${MAX_CHANGES} changes.`);
  } else if (setBlock(game, at, id, player)) {
    set(game, player, 'builtAt', game.ticks);
    makeSound(game, id === AIR ? 'break' : 'place', at);
  }
}
