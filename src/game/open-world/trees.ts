import { hash } from 'raycast-term/core';
import { smoothstep } from '../generate/noise.ts';
import { ID } from './blocks.ts';
import { distance, type Land, SHORE, SITE_RADIUS } from './land.ts';
import type { ChunkWriter } from './region.ts';

/** Each square of this side has at most one tree. */
const SPACING = 4;
/** The farthest that leaves reach from a trunk. */
const SPREAD = 2;

/** Crowns from the bottom up: each layer is a disc of this squared radius. */
const BROAD = [
  [2, 2, 1],
  [1, 2, 1],
  [2, 5, 2],
  [2, 5, 4, 1],
];
const PINES = [
  [2, 1, 1, 0],
  [4, 1, 2, 1, 0, 0],
];

/** Plants every tree that reaches into a region. */
export function plantTrees(land: Land, region: ChunkWriter): void {
  const first = (edge: number): number => Math.floor((edge - SPREAD) / SPACING) * SPACING;
  for (let top = first(region.top); top < region.bottom + SPREAD; top += SPACING) {
    for (let left = first(region.left); left < region.right + SPREAD; left += SPACING) plant(land, region, left, top);
  }
}

function plant(land: Land, region: ChunkWriter, left: number, top: number): void {
  const roll = (what: number): number => hash(land.seed, 20 + what, left, top);
  if (roll(0) > 0.025 + 0.55 * smoothstep(0.52, 0.8, land.woods(left, top))) return;
  // Trunks keep off the last row and column of their square, so there is always a way between two.
  const x = left + Math.floor(roll(1) * (SPACING - 1));
  const y = top + Math.floor(roll(2) * (SPACING - 1));
  const ground = land.height(x, y);
  const site = land.site(x, y);
  const belowSnow = land.snowLine(x, y) - ground;
  if (ground < SHORE + 0.5 || belowSnow < 7 || Math.abs(land.height(x + 1, y + 1) - ground) > 1) return;
  if (site && distance(x, y, site) < SITE_RADIUS + SPREAD + 1) return;
  if (distance(x, y, land.start) < 13) return;

  const isPine = roll(3) < (ground - SHORE - 2) / 16;
  const crowns = isPine ? PINES : BROAD;
  const crown = crowns[Math.floor(roll(4) * crowns.length)];
  const leaves = isPine ? ID.needles : roll(5) < 0.07 ? ID.blossom : roll(5) < 0.22 ? ID['autumn-leaves'] : ID.leaves;
  const base = Math.ceil(ground) + 2;
  for (let z = Math.floor(ground); z < base; z++) region.set(x, y, z, ID.log);
  crown.forEach((squared, layer) => {
    for (let dy = -SPREAD; dy <= SPREAD; dy++) {
      for (let dx = -SPREAD; dx <= SPREAD; dx++) {
        if (dx * dx + dy * dy <= squared) region.add(x + dx, y + dy, base + layer, leaves);
      }
    }
  });
}
