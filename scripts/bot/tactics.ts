// What the bot fights, with what, and when it gives ground.

import { isInReach } from '../../src/engine/sim/aim.ts';
import type { Simulation } from '../../src/engine/sim/game.ts';
import { isEnemy } from '../../src/engine/sim/kinds.ts';
import type { PlayerState } from '../../src/engine/sim/player.ts';
import type { ThingState } from '../../src/engine/sim/things.ts';
import { bearing, cos, sin, turnTo } from '../../src/engine/world/math.ts';
import type { Point } from '../../src/engine/world/ray.ts';
import { isOpen, traitsOf } from '../../src/game/monsters/behaviour.ts';
import { weaponOf } from '../../src/game/weapons/legend.ts';
import { distance, isOpenWay } from './routes.ts';

/** Cells. */
const SWORD_RANGE = 1.5;
const DRAWS_SWORD = 2.2;
const DRAWS_WAND = 3.5;
const SHOT_RANGE = 9;
const SHOT_WIDTH = 0.7;
/** It backs away, shooting, from a monster that is nearer than this. */
const KEEPS_OFF = 3;
/** A bomb is thrown from no nearer than this. */
const BOMB_SAFE = 3.2;
/** How far it backs from a shield's swing, and beyond a blast's reach. */
const OUT_OF_REACH = 1.45;
const MARGIN = 0.4;
const CIRCLES_AT = 4.5;
const POINT_BLANK = 2.6;
/** With more wand charges than this, it does not save them by drawing its sword. */
const SPARE_CHARGES = 15;
/** With less health, it breaks off to fetch any that lies near. */
const FLEES_BELOW = 45;
/** Ticks for which it circles one way. */
const SIDESTEP = 400;
/** Ticks for which it steps one way to avoid shots. */
const DODGE = 50;

/** What to do for a tick, facing `enemy`. `pace` is negative to back away. */
export interface Tactic {
  readonly enemy: ThingState;
  readonly tool: string;
  readonly pace: number;
  readonly strafe?: number;
  readonly attacks: boolean;
  readonly runs?: boolean;
}

/** Nothing if there is nobody to fight, or it had better heal. */
export function chooseTactic(game: Simulation, player: PlayerState): Tactic | undefined {
  const near = game.awake
    .flatMap((id) => game.things.get(id) ?? [])
    .filter(
      (thing) => isEnemy(thing.traits) && distance(player, thing) < SHOT_RANGE && Math.abs(thing.z - player.z) < 1,
    )
    .filter((thing) => (thing.health > 0 || isAboutToBurst(game, thing)) && isInReach(game, player, thing))
    .sort((a, b) => distance(player, a) - distance(player, b));
  const burster = near.find(
    (thing) => isAboutToBurst(game, thing) && distance(player, thing) < (thing.traits.blast ?? 0) + MARGIN,
  );
  if (burster) return { enemy: burster, tool: game.tools[player.tool], pace: -100, attacks: false };
  // It does not walk after a bomb that it has thrown.
  const bomb = game.things.near(player.x, player.y, BOMB_SAFE).find(({ traits: kind }) => kind.lobbed);
  if (bomb) return { enemy: bomb, tool: game.tools[player.tool], pace: -30, attacks: false };
  const isRemedy = (thing: ThingState): boolean => Boolean(thing.traits.heals) && isOpenWay(game, player, thing);
  if (player.health < FLEES_BELOW && game.things.near(player.x, player.y, SHOT_RANGE).some(isRemedy)) return undefined;
  if (near.length === 0) return undefined;
  const hasRoom = distance(player, near[0]) > BOMB_SAFE;
  const keg = hasRoom && isLoaded(game, player, 'wand') && kegToShoot(game, player, near);
  if (keg) return { enemy: keg, tool: 'wand', pace: 0, attacks: true };
  const kegs = kegsInView(game, player).filter((each) => isInBlast(player, each));
  for (const enemy of near) {
    const tactic = enemy.health > 0 && against(game, player, enemy, hasRoom);
    if (!tactic) continue;
    // It steps aside rather than shoot past a keg that would hurt it.
    const isRisky = tactic.attacks && tactic.tool !== 'sword' && kegs.some((each) => isInLine(player, each, enemy));
    return isRisky ? { ...tactic, strafe: roomierSide(game, player), attacks: false } : tactic;
  }
  return undefined;
}

const isAboutToBurst = ({ ticks }: Simulation, { traits: kind, action, since }: ThingState): boolean =>
  Boolean(kind.blast) && (action === 'attack' || (action === 'die' && ticks < since + 10));

const chargers = new WeakSet<ThingState>();

/** A roar looks like a blow, but does not put off the next attack. The rush is the walk that follows it. */
function isCharging({ ticks }: Simulation, enemy: ThingState): boolean {
  const { action, readyAt } = enemy;
  if (readyAt > ticks || (action !== 'attack' && action !== 'walk')) chargers.delete(enemy);
  else if (action === 'attack') chargers.add(enemy);
  return chargers.has(enemy);
}

/** 100 if there is room to step to the right, and otherwise −100. */
function roomierSide(game: Simulation, player: PlayerState): number {
  const { x, y, z, angle } = player;
  return isOpenWay(game, player, { x: x - sin(angle) / 2, y: y + cos(angle) / 2, z }) ? 100 : -100;
}

function isLoaded(game: Simulation, player: PlayerState, tool: string): boolean {
  const uses = weaponOf(game.api, tool)?.uses;
  return game.tools.includes(tool) && (!uses || player.ammo[uses] > 0);
}

const kegsInView = (game: Simulation, player: PlayerState): ThingState[] =>
  game.things
    .near(player.x, player.y, SHOT_RANGE)
    .filter(({ traits, health, z }) => traits.breakable && traits.blast && health > 0 && Math.abs(z - player.z) < 1)
    .filter((keg) => isInReach(game, player, keg));

const isInBlast = (body: Point, keg: ThingState, margin = MARGIN): boolean =>
  distance(body, keg) < (keg.traits.blast ?? 0) + margin;

/** Whether `thing` is near enough to the line from the player to `target` to take a shot that is meant for that. */
function isInLine(player: PlayerState, thing: Point, target: Point): boolean {
  const off = turnTo(
    bearing(target.x - player.x, target.y - player.y),
    bearing(thing.x - player.x, thing.y - player.y),
  );
  return Math.abs(off) < 90 && Math.abs(sin(off)) * distance(player, thing) < SHOT_WIDTH;
}

/** A keg with two enemies beside it, which can be shot without setting off one that is near the player. */
function kegToShoot(game: Simulation, player: PlayerState, enemies: readonly ThingState[]): ThingState | undefined {
  const kegs = kegsInView(game, player);
  if (kegs.some((keg) => isInBlast(player, keg))) return undefined;
  return kegs.find((keg) => enemies.filter((enemy) => enemy.health > 0 && isInBlast(enemy, keg, -MARGIN)).length > 1);
}

function against(game: Simulation, player: PlayerState, enemy: ThingState, hasRoom: boolean): Tactic | undefined {
  const { shield, volley, shoots, charges, blast = 0 } = traitsOf(enemy);
  const gap = distance(player, enemy);
  const canWalkUp = isOpenWay(game, player, enemy);
  const has = (tool: string): boolean => isLoaded(game, player, tool);
  const sidestep = game.ticks % (2 * DODGE) < DODGE ? 100 : -100;
  const shoot = (tool: string): Tactic => ({
    enemy,
    tool,
    pace: !shoots && gap < KEEPS_OFF ? -100 : 0,
    strafe: shoots ? sidestep : 0,
    attacks: true,
  });
  const isWellStocked = player.ammo.charges > SPARE_CHARGES;
  const swordFrom = !canWalkUp ? SWORD_RANGE : game.tools[player.tool] === 'sword' ? DRAWS_WAND : DRAWS_SWORD;

  if (charges && isCharging(game, enemy)) {
    const tool = has('wand') ? 'wand' : game.tools[player.tool];
    return { enemy, tool, pace: 0, strafe: roomierSide(game, player), attacks: tool === 'wand', runs: true };
  }
  if (has('blunderbuss') && gap < POINT_BLANK && !blast && (!shield || isOpen(enemy, game.ticks)))
    return { enemy, tool: 'blunderbuss', pace: gap < OUT_OF_REACH ? -100 : 0, attacks: true };
  // Circling at a distance outruns a fan of shots.
  if (volley && has('wand')) {
    const strafe = game.ticks % (2 * SIDESTEP) < SIDESTEP ? 100 : -100;
    return { enemy, tool: 'wand', pace: gap < CIRCLES_AT ? -30 : 30, strafe, attacks: true };
  }
  if (has('wand') && !shield && (blast || gap >= swordFrom || isWellStocked)) {
    return blast && gap < blast + MARGIN ? { enemy, tool: 'wand', pace: -100, attacks: true } : shoot('wand');
  }
  if (has('bomb') && hasRoom) return shoot('bomb');
  if (!canWalkUp && gap >= SWORD_RANGE) return undefined;
  const closesIn = gap >= SWORD_RANGE ? 50 : 0;
  // With only a sword, a puffball is left to burst by itself.
  if (blast) return { enemy, tool: 'sword', pace: closesIn, attacks: false };
  // Backing away from a wind-up escapes the blow, and the sword reaches further than it does.
  if (!shield && !shoots && enemy.action === 'attack' && !isOpen(enemy, game.ticks))
    return { enemy, tool: 'sword', pace: -100, attacks: gap < SWORD_RANGE, runs: true };
  if (shoots && gap >= SWORD_RANGE)
    return { enemy, tool: 'sword', pace: 100, strafe: sidestep / 2, attacks: false, runs: true };
  if (!shield || isOpen(enemy, game.ticks)) return { enemy, tool: 'sword', pace: closesIn, attacks: gap < SWORD_RANGE };
  const dodges = enemy.action === 'attack' && gap < OUT_OF_REACH;
  return { enemy, tool: 'sword', pace: dodges ? -100 : enemy.action === 'attack' ? 0 : closesIn, attacks: false };
}
