import { memory, set } from '../../../engine/sim/calls/change.ts';
import { heal } from '../../../engine/sim/calls/health.ts';
import { announce, makeSound, setHud, tell } from '../../../engine/sim/calls/messages.ts';
import { placePlayer } from '../../../engine/sim/calls/players.ts';
import { give } from '../../../engine/sim/calls/progress.ts';
import { begin, remove, spawn } from '../../../engine/sim/calls/things.ts';
import type { GameEvent } from '../../../engine/sim/events.ts';
import { type Entity, findEntity, findPlayer, type Game, isPlayer, type Rule } from '../../../engine/sim/game.ts';
import { clockText, NEVER, TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import type { Placement } from '../../../engine/sim/map.ts';
import { FULL_HEALTH, holdingsOf, type Player, type PlayerId } from '../../../engine/sim/player.ts';
import { botIntent, fillWithBots } from './bots.ts';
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
  readonly safeUntil: Record<PlayerId, number>;
  readonly taken: { readonly item: Placement; readonly returnsAt: number }[];
}

const matchOf = (game: Game): Match =>
  memory(game, versus.id, () => ({ roundEndsAt: ROUND, safeUntil: {}, taken: [] }));

/** A number that is the same for as long as a round lasts. Other games have none. */
export const roundOf = (game: Game): number | undefined => (game.ruleData[versus.id] as Match | undefined)?.roundEndsAt;

/** For a player who joins only to go on from where they were. */
export function endGrace(game: Game, { id }: Player): void {
  if (game.mode === 'versus') delete matchOf(game).safeUntil[id];
}

/** Players against each other, in timed rounds. It is in a game only if that game's mode is versus. */
export const versus: Rule = {
  id: 'versus',
  start(game) {
    for (const exit of game.entities.filter(({ kind }) => kind.exit)) remove(game, exit);
    // The game's own list decides which keys the help names.
    for (const tool of ['sword', 'wand']) give(game, 'tools', tool);
  },
  intent: botIntent,
  rivals: rivalsAsSeen,
  damage(game, target, amount, by) {
    if (!isPlayer(target)) return amount;
    const { roundEndsAt, safeUntil } = matchOf(game);
    if (game.ticks >= roundEndsAt || game.ticks < (safeUntil[target.id] ?? NEVER)) return 0;
    return by && isPlayer(by) ? amount * PLAYER_DAMAGE : amount;
  },
  on: follow,
  tick(game) {
    const match = matchOf(game);
    fillWithBots(game);
    noteTrails(game);
    while (match.taken.length > 0 && match.taken[0].returnsAt <= game.ticks) returnItem(game, match);
    if (game.ticks === match.roundEndsAt) endRound(game);
    if (game.ticks === match.roundEndsAt + INTERVAL) startRound(game, match);
    showStandings(game, match.roundEndsAt - game.ticks);
  },
};

function follow(event: GameEvent, game: Game): void {
  const match = matchOf(game);
  if (event.type === 'join' || event.type === 'respawn') {
    const player = findPlayer(game, event.player) as Player;
    enter(game, player, player.own?.score ?? 0);
  } else if (event.type === 'attack' || event.type === 'leave') {
    delete match.safeUntil[event.player];
  } else if (event.type === 'take') {
    const thing = game.things.get(event.thing);
    if (thing) match.taken.push({ item: { ...thing.home, kind: thing.kind }, returnsAt: game.ticks + ITEM_RETURNS });
  } else if (event.type === 'death') {
    const victim = findPlayer(game, event.target);
    if (victim) award(game, victim, findEntity(game, event.by));
  }
}

/** Puts a player somewhere safe, with a sword, and with a wand too where there is none to find. */
function enter(game: Game, player: Player, score: number): void {
  const tools = game.map.things.some(({ kind }) => kind.tool === 'wand') ? ['sword'] : ['sword', 'wand'];
  set(game, player, 'own', { tools, score });
  set(game, player, 'tool', 0);
  placePlayer(game, player, safestPlace(game, player));
  matchOf(game).safeUntil[player.id] = game.ticks + GRACE;
}

/** A point for slaying another, and one off for any other death. */
function award(game: Game, victim: Player, by: Entity | undefined): void {
  const slayer = by && (isPlayer(by) ? by : findPlayer(game, by.owner));
  const [player, points] = slayer && slayer !== victim ? [slayer, 1] : [victim, -1];
  const { tools, score } = holdingsOf(game, player);
  set(game, player, 'own', { tools, score: score + points });
}

function returnItem(game: Game, match: Match): void {
  const [{ item }] = match.taken.splice(0, 1);
  makeSound(game, 'pickup', spawn(game, item));
}

const standings = (game: Game): { player: Player; name: string; score: number }[] =>
  game.players
    .map((player) => ({ player, name: player.name || 'you', score: holdingsOf(game, player).score }))
    .sort((a, b) => b.score - a.score);

function endRound(game: Game): void {
  const rows = standings(game);
  const [first, second] = rows;
  if (!first) return;
  announce(game, first.score === second?.score ? 'The round is a draw.' : `Winner of the round: ${first.name}.`);
  for (const player of game.players) makeSound(game, 'win', player);
  for (const [place, { player, score }] of rows.entries()) {
    if (place >= BOARD_ROWS) tell(game, player, `Your place: ${place + 1} of ${rows.length}, with ${score}.`);
  }
}

function startRound(game: Game, match: Match): void {
  match.roundEndsAt = game.ticks + ROUND;
  while (match.taken.length > 0) returnItem(game, match);
  for (const player of game.players) {
    heal(game, player, FULL_HEALTH);
    begin(game, player, 'stand');
    enter(game, player, 0);
  }
}

/** The clock and the leader during a round, and the scoreboard after it. */
function showStandings(game: Game, ticksLeft: number): void {
  const rows = standings(game);
  const seconds = Math.ceil((ticksLeft > 0 ? ticksLeft : ticksLeft + INTERVAL) / TICKS_PER_SECOND);
  const leader = rows[0]?.score > 0 ? `In the lead: ${rows[0].name}, with ${rows[0].score}` : 'Most kills wins';
  setHud(game, 'clock', ticksLeft > 0 ? `${clockText(seconds)} · ${leader}` : `Next round in ${seconds}`);
  const width = Math.max(...rows.slice(0, BOARD_ROWS).map(({ name }) => name.length), 16);
  for (let place = 0; place < BOARD_ROWS; place++) {
    const row = ticksLeft > 0 ? undefined : rows[place];
    setHud(
      game,
      `place ${place}`,
      row ? `${place + 1}. ${row.name.padEnd(width)}${String(row.score).padStart(4)}` : '',
    );
  }
}
