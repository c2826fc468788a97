import { type Blocks, type Kind, math, type OpenWorld, terrain } from 'raycast-term/core';
import { type Block, ID, makeMaterials, slabId } from './blocks.ts';
import { Land, SHORE, SIDE } from './land.ts';
import { ChunkWriter } from './region.ts';
import { buildRuin, placePrizes } from './ruins.ts';
import { plantTrees } from './trees.ts';

const { CHUNK, COLUMNS, LOWEST } = terrain;
const { length } = math;

const PALETTE: readonly Block[] = [
  'stone',
  'brick',
  'wood',
  'sandstone',
  'marble',
  'roof',
  'window',
  'leaves',
  'runes',
];
/** Levels of earth between grass and rock. */
const SOIL = 3;

/**
 * The world of `explore`. A save holds only the seed and what was built, so every release must make the same blocks
 * from a seed: a test pins them.
 */
export function openWorld(seed: number, kinds: ReadonlyMap<string, Kind>): OpenWorld {
  const land = new Land(seed);
  const { x, y } = land.start;
  return {
    name: `World ${seed}`,
    width: SIDE,
    height: SIDE,
    materials: makeMaterials(),
    fill: (left, top, blocks) => fill(land, left, top, blocks),
    landAt: (atX, atY) => landAt(land, atX, atY),
    start: { x: x + 0.5, y: y + 0.5, z: land.height(x, y), angle: land.heading, pitch: 0 },
    things: placePrizes(land, kinds),
    palette: PALETTE.map((name) => ID[name]),
  };
}

function fill(land: Land, left: number, top: number, blocks: Blocks): number {
  const region = new ChunkWriter(left, top, blocks);
  layGround(land, region);
  buildRuin(land, region);
  plantTrees(land, region);
  return region.ceiling;
}

/** Every slope is taken as level, which is near enough for a map and needs one height in place of five. */
function landAt(land: Land, x: number, y: number): ReturnType<OpenWorld['landAt']> {
  const height = land.height(x, y);
  if (height < SHORE) return { id: height < SHORE - 0.5 ? ID.water : ID.shallows, z: SHORE - 1 };
  return { id: ID[land.cover(x, y, height, 0)], z: Math.ceil(height) - 1 };
}

/** The heights of a region and a border of one cell, row by row. */
const ROW = CHUNK + 2;
const heights = new Float64Array(ROW * ROW);

function layGround(land: Land, region: ChunkWriter): void {
  const { left, top } = region;
  let lowest = Infinity;
  for (let i = 0; i < heights.length; i++) {
    heights[i] = Math.max(land.height(left - 1 + (i % ROW), top - 1 + Math.floor(i / ROW)), 2);
    lowest = Math.min(lowest, heights[i]);
  }
  // Whole levels lie together in `blocks`, so the rock under the lowest soil is one run.
  const bedrock = Math.max(Math.floor(lowest) - SOIL - 1, 0);
  region.blocks.fill(ID.rock, 0, (bedrock - LOWEST) * COLUMNS);

  for (let y = top; y < region.bottom; y++) {
    for (let x = left, i = (y - top + 1) * ROW + 1; x < region.right; x++, i++) {
      const height = heights[i];
      const isWet = height < SHORE;
      const slope = length(heights[i + 1] - heights[i - 1], heights[i + ROW] - heights[i - ROW]) / 2;
      const cover = isWet ? 'sand' : land.cover(x, y, height, slope);
      const soil = cover === 'sand' || cover === 'rock' || cover === 'snow' ? ID[cover] : ID.dirt;
      const surface = Math.ceil(Math.max(height, SHORE)) - 1;
      for (let z = bedrock; z < surface - 1; z++) region.set(x, y, z, z < surface - SOIL ? ID.rock : soil);
      // A gentle hillside shows the block under each slab, and would be striped if that were earth.
      region.set(x, y, surface - 1, cover === 'bank' ? ID.dirt : ID[cover]);
      const water = height < SHORE - 0.5 ? ID.water : ID.shallows;
      region.set(x, y, surface, isWet ? water : slabId(cover, 4 * (height - surface)));
    }
  }
}
