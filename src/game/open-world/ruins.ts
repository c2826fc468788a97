import { hash, type Kind, type Placement, terrain } from 'raycast-term/core';
import { ID, slabId } from './blocks.ts';
import { type Land, type LandPoint, type RuinSite, SIDE, SITE_SPACING } from './land.ts';
import type { ChunkWriter } from './region.ts';

const { AIR } = terrain;

/**
 * A ruin from above, with its way in to the west. A digit is a crumbling wall about that high, a small letter is a
 * step (`a` one quarter high, `b` two, …), a dot is old paving, and the rest are in `STACKS`.
 */
interface RuinPlan {
  readonly rows: readonly string[];
  /** What waits in the middle, and how high. */
  readonly prize: string;
  readonly prizeLevel: number;
}

// biome-ignore format: pictures
const TOWER: RuinPlan = { prize: 'chest', prizeLevel: 4, rows: [
  '  2.3AA41  ',
  '  4......  ',
  ' .A.8W99.  ',
  ' .AWcdefg9 ',
  'R..7bppph8 ',
  '...GapppiW ',
  'R..6ppppj7 ',
  ' ..Wonmlk6 ',
  ' .3.4556.  ',
  ' .A..... 1 ',
  '  A4A21    ',
] };

// biome-ignore format: pictures
const TEMPLE: RuinPlan = { prize: 'gem', prizeLevel: 0.75, rows: [
  ' aaaaaaaaaaa ',
  ' aI=I=Ib!bIa ',
  ' a=bbbbbbb=a ',
  '.aIbbcccbb5a ',
  '.a=bbcccbbSa ',
  '.aIbbcccbb4a ',
  ' abbbbbbbb2a ',
  ' a!bI=Ib!b1a ',
  ' aaaaaaaaaaa ',
] };

// biome-ignore format: pictures
const CIRCLE: RuinPlan = { prize: 'crystal', prizeLevel: 0.25, rows: [
  '    HTH    ',
  '  2     R  ',
  ' R       1 ',
  '    ...    ',
  'H  .aaa.  H',
  'T...aaa.  T',
  'H  .aaa.  H',
  '    ...    ',
  ' 1       R ',
  '  R     2  ',
  '    HT3    ',
] };

// biome-ignore format: pictures
const KEEP: RuinPlan = { prize: 'chest', prizeLevel: 0.25, rows: [
  '676.....565',
  '6.W343A34.4',
  '5A5.....3A2',
  ' 4.......2 ',
  'R5..aaa..1 ',
  '.G..aaa.S3 ',
  'R5..aaa..4 ',
  ' 3.......A ',
  '2A3.....6A7',
  '3.212.134.W',
  '432     798',
] };

// biome-ignore format: pictures
const PYRAMID: RuinPlan = { prize: 'treasure', prizeLevel: 2, rows: [
  'R...........R',
  '..ddddddddd..',
  'abddPhhhPdd..',
  '.cddhhhhhdd..',
  '.defghhhhdd..',
  '.cddhhhhhdd..',
  'abddPhhhPdd..',
  '..ddddddddd..',
  'R...........R',
] };

const PLANS = [TOWER, TEMPLE, CIRCLE, KEEP, PYRAMID];

const { 'old-stone': stone, 'old-moss': moss, runes, pillar, marble } = ID;
const PLINTH = slabId('flagstone', 2);

/** Blocks from the ground up. */
const STACKS: Readonly<Record<string, readonly number[]>> = {
  A: [AIR, AIR, stone],
  G: [AIR, AIR, runes, stone],
  W: [moss, stone, stone, stone, AIR, stone, stone],
  R: [moss, runes],
  S: [moss, runes, runes, stone, stone],
  H: [moss, runes, stone, stone],
  T: [AIR, AIR, AIR, stone],
  P: [moss, stone, pillar, runes],
  I: [marble, pillar, pillar, pillar, marble],
  '!': [marble, pillar],
  '=': [PLINTH, AIR, AIR, AIR, marble],
};

const isFirst = ({ x, y }: LandPoint): boolean => x === SIDE / 2 && y === SIDE / 2;

function planAt(land: Land, site: RuinSite): RuinPlan {
  // The first ruin is one of the tall ones.
  const plans = isFirst(site) ? [TOWER, TEMPLE, KEEP] : PLANS;
  return plans[Math.floor(hash(land.seed, 30, site.x, site.y) * plans.length)];
}

/** Builds the part of a ruin that lies in a region. */
export function buildRuin(land: Land, region: ChunkWriter): void {
  const site = land.site(region.left, region.top);
  if (!site) return;
  const { rows } = planAt(land, site);
  const turns = isFirst(site) ? 0 : Math.floor(4 * hash(land.seed, 31, site.x, site.y));
  rows.forEach((row, v) => {
    for (let u = 0; u < row.length; u++) {
      let dx = u - (row.length >> 1);
      let dy = v - (rows.length >> 1);
      for (let turn = 0; turn < turns; turn++) [dx, dy] = [-dy, dx];
      if (region.contains(site.x + dx, site.y + dy))
        buildColumn(land, region, site.x + dx, site.y + dy, site.z, row[u]);
    }
  });
}

function buildColumn(land: Land, region: ChunkWriter, x: number, y: number, ground: number, symbol: string): void {
  if (symbol === ' ') return;
  const wear = hash(land.seed, 32, x, y);
  if (symbol !== '.' || wear < 0.7) region.set(x, y, ground - 1, ID.flagstone);
  if (/\d/.test(symbol)) {
    const height = Number(symbol) - (wear < 0.3 ? 1 : 0);
    for (let z = 0; z < height; z++) region.set(x, y, ground + z, z < 4 * hash(land.seed, x, y, z) - 1 ? moss : stone);
  } else if (/[a-z]/.test(symbol)) {
    const quarters = symbol.charCodeAt(0) - 96;
    for (let z = 0; 4 * z < quarters; z++) {
      region.set(x, y, ground + z, slabId('flagstone', Math.min(quarters - 4 * z, 4)));
    }
  } else {
    for (const [z, id] of (STACKS[symbol] ?? []).entries()) region.set(x, y, ground + z, id);
  }
}

/** What there is to find in all the world's ruins. */
export function placePrizes(land: Land, kinds: ReadonlyMap<string, Kind>): Placement[] {
  const prizes: Placement[] = [];
  for (let y = 0; y < SIDE; y += SITE_SPACING) {
    for (let x = 0; x < SIDE; x += SITE_SPACING) {
      const site = land.site(x, y);
      if (!site) continue;
      const { prize, prizeLevel } = planAt(land, site);
      prizes.push({
        kind: kinds.get(prize) as Kind,
        x: site.x + 0.5,
        y: site.y + 0.5,
        z: site.z + prizeLevel,
        angle: 90,
      });
    }
  }
  return prizes;
}
