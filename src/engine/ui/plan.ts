import { DIAGRAM, IMAGE, type Picture } from '../cells/picture.ts';
import type { Camera } from '../render/camera.ts';
import type { Simulation } from '../sim/game.ts';
import { isKillable, isWanderer } from '../sim/kinds.ts';
import { type Mover, moverAt } from '../sim/movers.ts';
import type { PlayerState } from '../sim/player.ts';
import type { ThingState } from '../sim/things.ts';
import { ANY_LEVEL, nearLevels, remembers, sees } from '../sim/vision.ts';
import { type Color, mix, scale } from '../world/color.ts';
import { type Material, TOP } from '../world/material.ts';
import { clamp } from '../world/math.ts';
import { AIR, MOVING, type World } from '../world/world.ts';
import { PAPER, write } from './draw.ts';
import {
  dotAt,
  drawPlayers,
  drawRays,
  farness,
  fillPane,
  groundLevel,
  isInSight,
  type Pane,
  type Sign,
  signOf,
} from './map-pane.ts';
import { keySign } from './status.ts';

/** A kind of cell. Its character, which is for those who cannot tell the colours apart, is drawn on it. */
const feature = (label: string, color: Color, character = ' '): Sign => ({ label, color, character, fills: true });

const WALL = feature('wall', 0xdcd8cc);
const BARRIER = feature('barrier', 0x8c94a0);
const FLOOR = feature('floor', 0x404860);
const DOOR = feature('door', 0xe88828, '/');
const STAIRS = feature('stairs', 0x30b8b0, '=');
const LIFT = feature('lift', 0xc078f0, '^');
const WATER = feature('water', 0x2860d0);
const DANGER = feature('danger', 0xb82810);
/** In the order of the legend. */
const FEATURES = [WALL, BARRIER, FLOOR, DOOR, STAIRS, LIFT, WATER, DANGER];

/** What is in sight is tinted toward this, most beside the player. The rest is a little dimmed. */
const SIGHT = 0xfff0b0;
const REMEMBERED = 0.8;

/** The levels from which a cell must have been seen to be on the plan. A landscape has no storeys to keep apart. */
export const planLevels = (game: Simulation, { vision }: PlayerState): number =>
  game.map.landscape ? ANY_LEVEL : nearLevels(vision);

/**
 * The player's level as a plan, in which a colour always means the same, and what has been seen stays marked.
 * Returns the signs on it, for a legend.
 */
export function drawPlan(picture: Picture, pane: Pane, camera: Camera, game: Simulation, player: PlayerState): Sign[] {
  const { world } = game;
  const { vision } = player;
  const levels = planLevels(game, player);
  const isKnown = (x: number, y: number): boolean => world.contains(x, y) && remembers(vision, x, y, levels);
  const shown = new Set<Sign>();
  const marks: { x: number; y: number; sign: Sign }[] = [];

  const colorOf = (x: number, y: number): Color => {
    if (!isKnown(x, y)) return 0;
    const sign = game.map.landscape ? undefined : featureAt(world, x, y, vision.level);
    const color = sign?.color ?? (game.map.landscape ? landColor(world, x, y) : 0);
    if (sign) shown.add(sign);
    // A character is two dots high: on a small plan, those of a flight of stairs would hide its shape.
    if (sign && sign.character !== ' ' && (pane.zoom >= 2 || sign !== STAIRS)) marks.push({ x, y, sign });
    if (sign && sign !== FLOOR && sign !== WALL) return color;
    return sees(vision, x, y) ? mix(color, SIGHT, 0.26 - 0.16 * farness(player, x, y)) : scale(color, REMEMBERED);
  };
  fillPane(picture, pane, colorOf, game.map.landscape ? IMAGE : DIAGRAM);
  drawRays(picture, pane, camera, world, player);
  for (const { x, y, sign } of marks) {
    const dot = dotAt(pane, x + 0.5, y + 0.5);
    if (dot) write(picture, dot.x, dot.y >> 1, sign.character, PAPER, sign.color);
  }

  const signs = [...FEATURES.filter((sign) => shown.delete(sign)), ...shown];
  const [wide, high] = [pane.columns / pane.zoom, (2 * pane.rows) / pane.zoom];
  const things = game.things.near(pane.left + wide / 2, pane.top + high / 2, Math.max(wide, high) / 2);
  // Where two share a character, the one that matters more is drawn last.
  const weight = ({ traits: kind }: ThingState): number =>
    isKillable(kind) ? 2 : kind.exit || kind.key || kind.tool ? 1 : 0;
  for (const thing of things.sort((a, b) => weight(a) - weight(b))) {
    const dot = dotAt(pane, thing.x, thing.y);
    const sign = dot && isKnown(Math.floor(thing.x), Math.floor(thing.y)) && thingSign(game, player, thing);
    if (!sign) continue;
    write(picture, dot.x, dot.y >> 1, sign.character, sign.color);
    signs.push(sign);
  }
  drawPlayers(picture, pane, game, player);
  return signs;
}

/** What walks is shown while it is in sight, and the rest if it lies on the ground that the plan shows. */
function thingSign({ map, world }: Simulation, player: PlayerState, thing: ThingState): Sign | undefined {
  const { traits: kind, x, y, z } = thing;
  const sign = signOf(thing);
  if (!sign) return undefined;
  if (isKillable(kind) || isWanderer(kind)) return isInSight(player, thing) ? sign : undefined;
  const ground = groundLevel(world, Math.floor(x), Math.floor(y), player.vision.level);
  if (!map.landscape && (z < ground || z > ground + 1)) return undefined;
  if (kind.key) return { ...sign, color: keySign(kind.key)[1] };
  // The lit map has one letter for both, but here a weapon must not be taken for the key that is sought.
  return kind.tool ? { ...sign, character: ')' } : sign;
}

function featureAt(world: World, x: number, y: number, level: number): Sign | undefined {
  const z = groundLevel(world, x, y, level);
  const id = world.get(x, y, z);
  if (id === AIR) return undefined;
  if (id === MOVING) return moverFeature(moverAt(world, x, y, z), world.clearance(x, y, z) < 1);
  const material = world.material(id);
  const height = material.shape[0].z1;
  if (z === level && height === 1) return material.opaque ? WALL : BARRIER;
  return groundFeature(material) ?? (height < 1 ? STAIRS : FLOOR);
}

function groundFeature({ surface, water, shape: [{ x0, x1, y0, y1 }] }: Material): Sign | undefined {
  if (surface === 'hurt') return DANGER;
  if (water) return WATER;
  // Kerbs, and fences of no thickness.
  return surface === 'block' || x0 === x1 || y0 === y1 ? BARRIER : undefined;
}

function moverFeature(mover: Mover | undefined, blocks: boolean): Sign {
  const plan = mover?.plan;
  // A secret wall keeps its secret.
  if (!plan || plan.type === 'secret') return blocks ? WALL : FLOOR;
  if (plan.type === 'lift') return LIFT;
  if (plan.key === undefined) return DOOR;
  const [character, color] = keySign(plan.key);
  return feature(`${plan.key} lock`, color, character);
}

/** The colour of a landscape from the air, with its slopes lit from the north-west. */
function landColor(world: World, x: number, y: number): Color {
  const peak = (atX: number, atY: number): number => groundLevel(world, atX, atY, world.stacks.get(atX, atY).top);
  const z = peak(x, y);
  const mean = world.materialAt(x, y, z)?.faces[TOP].mean ?? 0;
  const slope = clamp(z - peak(Math.max(x - 1, 0), Math.max(y - 1, 0)), -2, 2);
  return scale(mean, 1 + 0.12 * slope);
}
