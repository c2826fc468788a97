import { isInReach } from '../../../engine/sim/aim.ts';
import { distance, footing } from '../../../engine/sim/body.ts';
import { memory, randomBetween } from '../../../engine/sim/calls/change.ts';
import { addPlayer, removePlayer } from '../../../engine/sim/calls/players.ts';
import type { Game } from '../../../engine/sim/game.ts';
import { ATTACK, IDLE, type Intent, SWITCH, TICKS_PER_SECOND, TURN_RATE, USE } from '../../../engine/sim/intent.ts';
import { emptyField, type FlowField, nextCell, stepsFrom, updateField } from '../../../engine/sim/paths.ts';
import { FULL_HEALTH, holdingsOf, type Player, type PlayerId } from '../../../engine/sim/player.ts';
import { toolOf } from '../../../engine/sim/tools.ts';
import { bearing, clamp, cos, sin, turnTo } from '../../../engine/world/math.ts';
import type { Point } from '../../../engine/world/ray.ts';

/** Bots make up the numbers to this many, while any person is playing. */
const FULL_ARENA = 4;
const NAMES = ['Rook (bot)', 'Wren (bot)', 'Moss (bot)'];
/** Ticks for which a bot must have seen a rival before it strikes: about a person's reaction. */
const REACTION = 0.5 * TICKS_PER_SECOND;
/** Cells: within the first it draws its sword, and with a ranged weapon it comes no nearer than the second. */
const CLOSE = 2.5;
const STANDS_OFF = 5;

interface Bot {
  readonly ways: FlowField;
  /** Ticks for which a rival has been in sight. */
  watched: number;
  /** The way that it sidesteps or roams, −1, 0 or 1, and the tick at which it thinks again. */
  side: number;
  sideUntil: number;
}

const botsOf = (game: Game): Record<PlayerId, Bot> => memory(game, 'bots', () => ({}));

const nearest = <T extends Point>(from: Point, places: readonly T[]): T | undefined =>
  places.toSorted((a, b) => distance(from, a) - distance(from, b))[0];

export function fillWithBots(game: Game): void {
  const minds = botsOf(game);
  const bots = game.players.filter(({ id }) => id in minds);
  const people = game.players.length - bots.length;
  const wanted = people === 0 ? 0 : Math.max(FULL_ARENA - people, 0);
  for (const bot of bots.slice(wanted)) removePlayer(game, bot);
  for (const id of Object.keys(minds).map(Number))
    if (!game.players.some((player) => player.id === id)) delete minds[id];
  for (const name of NAMES.slice(bots.length, wanted)) {
    minds[addPlayer(game, name).id] = { ways: emptyField(), watched: 0, side: 0, sideUntil: 0 };
  }
}

/** A bot has a player's keys and speeds, and no others. */
export function botIntent(game: Game, player: Player): Intent | undefined {
  const bot: Bot | undefined = botsOf(game)[player.id];
  if (!bot || player.health === 0) return undefined;
  if (game.ticks >= bot.sideUntil) {
    bot.side = randomBetween(game, -1, 1);
    bot.sideUntil = game.ticks + randomBetween(game, 20, 70);
  }
  const rivals = game.players.filter((other) => other !== player && other.health > 0);
  const foe = nearest(
    player,
    rivals.filter((rival) => isInReach(game, player, rival)),
  );
  const { tools } = holdingsOf(game, player);
  const ranged = tools.findIndex((tool) => toolOf(game, tool).weapon?.shoots);
  bot.watched = foe ? bot.watched + 1 : 0;
  if (foe && (ranged >= 0 || (distance(player, foe) < CLOSE && Math.abs(foe.z - player.z) < 0.5))) {
    return fight(game, player, bot, foe, distance(player, foe) < CLOSE ? 0 : ranged);
  }
  const needs = game.things
    .near(player.x, player.y, 16)
    .filter(({ kind }) => (kind.tool && !tools.includes(kind.tool)) || (kind.heals && player.health < FULL_HEALTH / 2));
  return travel(game, player, bot, nearest(player, [...needs, ...rivals]));
}

const turnToward = (player: Player, { x, y }: Point): number =>
  turnTo(player.angle, bearing(x - player.x, y - player.y));

const turnRate = (degrees: number): number => Math.round(clamp(20 * degrees, -TURN_RATE, TURN_RATE));

function fight(game: Game, player: Player, bot: Bot, foe: Player, tool: number): Intent {
  const off = turnToward(player, foe);
  const gap = distance(player, foe);
  const isSafe = (side: number): boolean => {
    const [x, y] = [player.x + 0.6 * cos(player.angle + side), player.y + 0.6 * sin(player.angle + side)];
    return !Number.isNaN(footing(game.world, Math.floor(x), Math.floor(y), player.z));
  };
  return {
    ...IDLE,
    walk: gap > (tool === 0 ? 1 : STANDS_OFF) && isSafe(0) ? 100 : 0,
    strafe: isSafe(90 * bot.side) ? 60 * bot.side : 0,
    turn: turnRate(off),
    buttons: player.tool !== tool ? SWITCH : Math.abs(off) < 10 && bot.watched > REACTION ? ATTACK : 0,
  };
}

const waypoint: Point = { x: 0.5, y: 0.5, z: 0.5 };

/** With no way to its goal, it roams. */
function travel(game: Game, player: Player, bot: Bot, goal: Point | undefined): Intent {
  const buttons = player.prompt === 'open' ? USE : 0;
  if (goal) updateField(game, bot.ways, goal);
  const steps = goal ? stepsFrom(bot.ways, player) : Infinity;
  if (!goal || steps === Infinity) {
    return { ...IDLE, walk: 100, turn: player.bumped ? TURN_RATE : 40 * bot.side, buttons };
  }
  nextCell(bot.ways, player, waypoint);
  const off = turnToward(player, steps === 0 ? goal : waypoint);
  return { ...IDLE, walk: Math.abs(off) < 45 ? 100 : 0, turn: turnRate(off), buttons };
}
