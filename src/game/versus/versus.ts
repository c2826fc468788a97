import {
  clockText,
  type Entity,
  FULL_HEALTH,
  type Game,
  type GameEvent,
  isPlayer,
  NEVER,
  type Placement,
  type Player,
  type Rule,
  TICKS_PER_SECOND,
} from 'raycast-term/core';
import { controlBot, fillWithBots } from './bots.ts';
import { noteTrails, rivalsAsSeen } from './rewind.ts';
import { safestPlace } from './spawns.ts';

/** Ticks. */
const ROUND = 180 * TICKS_PER_SECOND;
const INTERVAL = 10 * TICKS_PER_SECOND;
const ITEM_RETURNS = 20 * TICKS_PER_SECOND;
/** A newcomer cannot be hurt for this long, unless they attack. */
const GRACE = 2 * TICKS_PER_SECOND;
/** Weapons are made for monsters, which have far less health than a player. */
const PLAYER_DAMAGE = 2;
const BOARD_ROWS = 5;

interface Match {
  roundEndsAt: number;
  readonly safeUntil: Record<number, number>;
  readonly taken: { readonly item: Placement; readonly returnsAt: number }[];
}

const matchOf = (game: Game): Match => game.memory<Match>(versus.id, { roundEndsAt: ROUND, safeUntil: {}, taken: [] });

/** A number that is the same for as long as a round lasts. Other games have none. */
export const roundOf = (game: Game): number | undefined => game.memory<Match>(versus.id)?.roundEndsAt;

/** For a player who joins only to go on from where they were. */
export function endGrace(game: Game, { id }: Player): void {
  if (game.mode === 'versus') delete matchOf(game).safeUntil[id];
}

/** Players against each other, in timed rounds. */
export const versus: Rule = {
  id: 'builtin:versus',
  mode: 'versus',
  start(game) {
    for (const exit of game.things.filter(({ traits }) => traits.exit)) game.remove(exit.id);
    // The game's own list decides which keys the help names.
    for (const tool of ['sword', 'wand']) game.give(tool);
  },
  control: controlBot,
  rivals: rivalsAsSeen,
  damage(game, target, amount, by) {
    if (!isPlayer(target)) return amount;
    const { roundEndsAt, safeUntil } = matchOf(game);
    if (game.ticks >= roundEndsAt || game.ticks < (safeUntil[target.id] ?? NEVER)) return 0;
    return by && isPlayer(by) ? amount * PLAYER_DAMAGE : amount;
  },
  on: onEvent,
  tick(game) {
    const match = matchOf(game);
    fillWithBots(game);
    noteTrails(game);
    while (match.taken.length > 0 && match.taken[0].returnsAt <= game.ticks) returnItem(game, match);
    if (game.ticks === match.roundEndsAt) endRound(game);
    if (game.ticks === match.roundEndsAt + INTERVAL) startRound(game, match);
    showClock(game, match.roundEndsAt - game.ticks);
  },
  draw(game, _player, ui) {
    if (game.ticks >= (roundOf(game) ?? Infinity)) ui.scoreboard(standings(game).slice(0, BOARD_ROWS));
  },
};

function onEvent(event: GameEvent, game: Game): void {
  const match = matchOf(game);
  if (event.type === 'join' || event.type === 'respawn') {
    const player = game.findPlayer(event.player);
    if (player) enter(game, player, player.own?.score ?? 0);
  } else if (event.type === 'attack' || event.type === 'leave') {
    delete match.safeUntil[event.player];
  } else if (event.type === 'take') {
    const thing = game.findThing(event.thing);
    if (thing) match.taken.push({ item: { ...thing.home, kind: thing.traits }, returnsAt: game.ticks + ITEM_RETURNS });
  } else if (event.type === 'death') {
    const victim = game.findPlayer(event.target);
    if (victim) award(game, victim, game.findPlayer(event.by) ?? game.findThing(event.by));
  }
}

/** Puts a player somewhere safe, with a sword, and with a wand too where there is none to find. */
function enter(game: Game, player: Player, score: number): void {
  const tools = game.map.things.some(({ kind }) => kind.tool === 'wand') ? ['sword'] : ['sword', 'wand'];
  game.update(player.id, { own: { tools, score }, tool: 0 });
  game.moveNear(player.id, safestPlace(game, player));
  matchOf(game).safeUntil[player.id] = game.ticks + GRACE;
}

/** A point for killing another, and one off for any other death. */
function award(game: Game, victim: Player, by: Entity | undefined): void {
  const killer = by && (isPlayer(by) ? by : game.findPlayer(by.owner));
  const [player, points] = killer && killer.id !== victim.id ? [killer, 1] : [victim, -1];
  const { tools, score } = player.own ?? game;
  game.update(player.id, { own: { tools, score: score + points } });
}

function returnItem(game: Game, match: Match): void {
  const [{ item }] = match.taken.splice(0, 1);
  game.spawn(item.kind, item);
  game.sound('pickup', item);
}

const standings = (game: Game): { id: number; name: string; score: number }[] =>
  game.players
    .map(({ id, name, own }) => ({ id, name: name || 'you', score: (own ?? game).score }))
    .sort((a, b) => b.score - a.score);

function endRound(game: Game): void {
  const rows = standings(game);
  const [first, second] = rows;
  if (!first) return;
  game.say(first.score === second?.score ? 'The round is a draw.' : `Winner of the round: ${first.name}.`);
  game.sound('win');
  for (const [place, { id, score }] of rows.entries()) {
    if (place >= BOARD_ROWS) game.say(`Your place: ${place + 1} of ${rows.length}, with ${score}.`, id);
  }
}

function startRound(game: Game, match: Match): void {
  match.roundEndsAt = game.ticks + ROUND;
  while (match.taken.length > 0) returnItem(game, match);
  for (const player of game.players) {
    game.update(player.id, { health: FULL_HEALTH, action: 'stand' });
    enter(game, player, 0);
  }
}

/** The time left and the leader during a round, and the wait after it. */
function showClock(game: Game, ticksLeft: number): void {
  const rows = standings(game);
  const seconds = Math.ceil((ticksLeft > 0 ? ticksLeft : ticksLeft + INTERVAL) / TICKS_PER_SECOND);
  const leader = rows[0]?.score > 0 ? `In the lead: ${rows[0].name}, with ${rows[0].score}` : 'Most kills wins';
  game.setHud('clock', ticksLeft > 0 ? `${clockText(seconds)} · ${leader}` : `Next round in ${seconds}`);
}
