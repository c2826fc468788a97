// What the bot fights, with what, and when it gives ground.

import { isInReach } from '../../src/engine/sim/aim.ts';
import { type Simulation, toolOf } from '../../src/engine/sim/game.ts';
import { isEnemy } from '../../src/engine/sim/kinds.ts';
import type { PlayerState } from '../../src/engine/sim/player.ts';
import type { ThingState } from '../../src/engine/sim/things.ts';
import { cos, sin } from '../../src/engine/world/math.ts';
import { isOpen, traitsOf } from '../../src/game/monsters/behaviour.ts';
import { distance, isOpenWay } from './routes.ts';

/** Cells. */
const SWORD_RANGE = 1.5;
const DRAWS_SWORD = 2.2;
const DRAWS_WAND = 3.5;
const SHOT_RANGE = 7;
/** A bomb is thrown from no nearer than this. */
const BOMB_SAFE = 3.2;
/** How far it backs from a shield's swing, and beyond a blast's reach. */
const OUT_OF_REACH = 1.45;
const MARGIN = 0.4;
const CIRCLES_AT = 4.5;
const POINT_BLANK = 2.6;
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
  for (const enemy of near) {
    const tactic = enemy.health > 0 && against(game, player, enemy, distance(player, near[0]) > BOMB_SAFE);
    if (tactic) return tactic;
  }
  return undefined;
}

const isAboutToBurst = ({ ticks }: Simulation, { traits: kind, action, since }: ThingState): boolean =>
  Boolean(kind.blast) && (action === 'attack' || (action === 'die' && ticks < since + 10));

function isCharging(game: Simulation, enemy: ThingState): boolean {
  const charge = game.api.memory<Record<number, { stunnedUntil?: number }>>('builtin:charges')?.[enemy.id];
  return charge !== undefined && charge.stunnedUntil === undefined;
}

/** 100 if there is room to step to the right, and otherwise −100. */
function roomierSide(game: Simulation, player: PlayerState): number {
  const { x, y, z, angle } = player;
  return isOpenWay(game, player, { x: x - sin(angle) / 2, y: y + cos(angle) / 2, z }) ? 100 : -100;
}

/** The tactic of a player who only walks at the nearest monster with the attack key held. */
export function walkIn(game: Simulation, player: PlayerState): Tactic | undefined {
  const enemy = game.awake
    .flatMap((id) => game.things.get(id) ?? [])
    .filter((thing) => isEnemy(thing.traits) && thing.health > 0 && distance(player, thing) < SHOT_RANGE)
    .filter(
      (thing) =>
        isInReach(game, player, thing) && (distance(player, thing) < SWORD_RANGE || isOpenWay(game, player, thing)),
    )
    .sort((a, b) => distance(player, a) - distance(player, b))[0];
  return enemy && { enemy, tool: game.tools[player.tool], pace: 100, attacks: true };
}

function against(game: Simulation, player: PlayerState, enemy: ThingState, hasRoom: boolean): Tactic | undefined {
  const { shield, volley, shoots, charges, blast = 0 } = traitsOf(enemy);
  const gap = distance(player, enemy);
  const canWalkUp = isOpenWay(game, player, enemy);
  const has = (tool: string): boolean => {
    const uses = toolOf(game, tool)?.weapon?.uses;
    return game.tools.includes(tool) && (!uses || player.ammo[uses] > 0);
  };
  const sidestep = game.ticks % (2 * DODGE) < DODGE ? 100 : -100;
  const shoot = (tool: string): Tactic => ({ enemy, tool, pace: 0, strafe: shoots ? sidestep : 0, attacks: true });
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
  if (has('wand') && !shield && (blast || gap >= swordFrom)) {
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
