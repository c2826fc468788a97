import {
  FULL_HEALTH,
  type Game,
  type Input,
  math,
  type Player,
  type Point,
  TICKS_PER_SECOND,
  TURN_RATE,
} from 'raycast-term/core';

const { bearing, clamp, cos, distance, sin, turnTo } = math;

/** Bots make up the numbers to this many, while any person is playing. */
const FULL_ARENA = 4;
const NAMES = ['Rook (bot)', 'Wren (bot)', 'Moss (bot)'];
/** Ticks for which a bot must have seen a rival before it strikes: about a person's reaction. */
const REACTION = 0.5 * TICKS_PER_SECOND;
/** Cells: within the first it draws its sword, and with a ranged weapon it comes no nearer than the second. */
const CLOSE = 2.5;
const STANDS_OFF = 5;

interface Bot {
  /** Its search, for `game.path`. Stored games have it under this name. */
  readonly ways: object;
  /** Ticks for which a rival has been in sight. */
  watched: number;
  /** The direction in which it sidesteps or roams, −1, 0 or 1, and the tick at which it thinks again. */
  side: number;
  sideUntil: number;
}

const botsOf = (game: Game): Record<number, Bot> => game.memory('builtin:bots', {});

const nearest = <T extends Point>(from: Point, places: readonly T[]): T | undefined =>
  places.toSorted((a, b) => distance(from, a) - distance(from, b))[0];

export function fillWithBots(game: Game): void {
  const memories = botsOf(game);
  const { players } = game;
  const bots = players.filter(({ id }) => id in memories);
  const people = players.length - bots.length;
  const wanted = people === 0 ? 0 : Math.max(FULL_ARENA - people, 0);
  for (const bot of bots.slice(wanted)) game.remove(bot.id);
  for (const id of Object.keys(memories).map(Number)) if (!game.find(id)) delete memories[id];
  for (const name of NAMES.slice(bots.length, wanted)) {
    memories[game.addPlayer(name)] = { ways: {}, watched: 0, side: 0, sideUntil: 0 };
  }
}

/** A bot has a player's keys and speeds, and no others. */
export function controlBot(game: Game, player: Player): Input | undefined {
  const bot: Bot | undefined = botsOf(game)[player.id];
  if (!bot || player.health === 0) return undefined;
  if (game.ticks >= bot.sideUntil) {
    bot.side = game.random(-1, 1);
    bot.sideUntil = game.ticks + game.random(20, 70);
  }
  const rivals = game.playersNear(player).filter((other) => other.id !== player.id && other.health > 0);
  const foe = nearest(
    player,
    rivals.filter((rival) => game.sees(player, rival)),
  );
  const { tools } = player.own ?? game;
  const ranged = tools.findIndex((tool) => (game.tool(tool)?.weapon as { shoots?: unknown })?.shoots);
  bot.watched = foe ? bot.watched + 1 : 0;
  if (foe && (ranged >= 0 || (distance(player, foe) < CLOSE && Math.abs(foe.z - player.z) < 0.5))) {
    return fight(game, player, bot, foe, distance(player, foe) < CLOSE ? 0 : ranged);
  }
  const needs = game
    .thingsNear(player, 16)
    .filter(
      ({ traits: { tool, heals } }) => (tool && !tools.includes(tool)) || (heals && player.health < FULL_HEALTH / 2),
    );
  return travel(game, player, bot, nearest(player, [...needs, ...rivals]));
}

const turnToward = (player: Player, { x, y }: Point): number =>
  turnTo(player.angle, bearing(x - player.x, y - player.y));

/** The `turn` that covers a fifth of an angle in a tick, as far as a key can. */
const turnRate = (degrees: number): number => Math.round(clamp(20 * degrees, -TURN_RATE, TURN_RATE)) / TURN_RATE;

function fight(game: Game, player: Player, bot: Bot, foe: Player, tool: number): Input {
  const off = turnToward(player, foe);
  const gap = distance(player, foe);
  const isSafe = (side: number): boolean => {
    const [x, y] = [player.x + 0.6 * cos(player.angle + side), player.y + 0.6 * sin(player.angle + side)];
    return game.floorAt(x, y, player.z) !== undefined;
  };
  return {
    walk: gap > (tool === 0 ? 1 : STANDS_OFF) && isSafe(0) ? 1 : 0,
    strafe: isSafe(90 * bot.side) ? 0.6 * bot.side : 0,
    turn: turnRate(off),
    switch: player.tool !== tool,
    attack: player.tool === tool && Math.abs(off) < 10 && bot.watched > REACTION,
  };
}

/** With no path to its goal, it roams. */
function travel(game: Game, player: Player, bot: Bot, goal: Point | undefined): Input {
  const use = player.prompt === 'open';
  const next = goal && game.path(player, goal, bot.ways);
  if (!goal || !next) return { walk: 1, turn: player.bumped ? 1 : (40 * bot.side) / TURN_RATE, use };
  const off = turnToward(player, next.steps === 0 ? goal : next);
  return { walk: Math.abs(off) < 45 ? 1 : 0, turn: turnRate(off), use };
}
