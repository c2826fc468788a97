import {
  art,
  type Entity,
  FULL_HEALTH,
  type Game,
  type GameEvent,
  isPlayer,
  type Placement,
  type Player,
  type Rule,
  type Thing,
  TICKS_PER_SECOND,
  type Ui,
} from 'raycast-term/core';
import { controlBot, fillWithBots } from './bots.ts';
import { noteTrails, rivalsAsSeen, type Sighting } from './rewind.ts';
import { moveToSafety } from './spawns.ts';

/** Ticks. */
const ROUND = 180 * TICKS_PER_SECOND;
const INTERVAL = 10 * TICKS_PER_SECOND;
const ITEM_RETURNS = 20 * TICKS_PER_SECOND;
/** A newcomer cannot be hurt for this long, unless they attack. */
const GRACE = 2 * TICKS_PER_SECOND;
/** Weapons are made for monsters, which have far less health than a player. */
const PLAYER_DAMAGE = 2;
const BOARD_ROWS = 5;
/** The countdown's digits, from 1, in rows of six. */
const DIGITS = [
  '..33.. .333.. ..33.. ..33.. ..33.. ..33.. .3333.',
  '.3333. 33..33 ....33 ...33. ..33.. .33... 333333',
  '.3333. 33..33 ....33 ..333. ....33 33..33 .3333.',
];

interface Match {
  roundEndsAt: number;
  readonly safeUntil: Record<number, number>;
  /** In this round, by player id. */
  deaths?: Record<number, number>;
  kills?: Record<number, number>;
  readonly taken: { readonly item: Placement; readonly returnsAt: number }[];
}

interface MatchFormat {
  /** Ticks before each round, up to three seconds. */
  readonly countdown: number;
  /** Whether a player who is given a wand has it in hand, and not the sword. */
  readonly holdsWand: boolean;
}

const matchOf = (game: Game, { countdown }: MatchFormat): Match =>
  game.memory<Match>(versus.id, { roundEndsAt: ROUND + countdown, safeUntil: {}, taken: [] });

/** Ticks until the fighting begins. It is negative once it has. */
const untilStart = (game: Game, { countdown }: MatchFormat): number =>
  (roundOf(game) ?? ROUND + countdown) - ROUND - game.ticks;

/** A number that is the same for as long as a round lasts. Other games have none. */
export const roundOf = (game: Game): number | undefined => game.memory<Match>(versus.id)?.roundEndsAt;

/** For a player who joins only to go on from where they were. */
export function endGrace(game: Game, { id }: Player): void {
  delete game.memory<Match>(versus.id)?.safeUntil[id];
}

/** The players whom a player's weapons can hit. Other games have none. */
export const rivalsOf = (game: Game, player: Player): Sighting[] =>
  roundOf(game) === undefined ? [] : rivalsAsSeen(game, player);

/** Players against each other, in timed rounds. */
export const createVersus = (format: MatchFormat): Rule => ({
  id: 'builtin:versus',
  mode: 'versus',
  start(game) {
    for (const exit of game.things.filter(({ traits }) => traits.exit)) game.remove(exit.id);
    // The game's own list decides which keys the help names.
    for (const tool of ['sword', 'wand']) game.give(tool);
  },
  sprites: Object.fromEntries(
    DIGITS.map((rows, i) => [
      `countdown-${i + 1}`,
      () =>
        art.sketch(
          1,
          rows.split(' ').map((row) => `....${row}`),
        ),
    ]),
  ),
  control: (game, player) => (untilStart(game, format) > 0 ? undefined : controlBot(game, player)),
  damage(game, target, amount, by) {
    if (!isPlayer(target)) return amount;
    const { roundEndsAt, safeUntil } = matchOf(game, format);
    if (untilStart(game, format) > 0 || game.ticks >= roundEndsAt || game.ticks < (safeUntil[target.id] ?? 0)) return 0;
    return by && isPlayer(by) ? amount * PLAYER_DAMAGE : amount;
  },
  on: (event, game) => onEvent(event, game, format),
  tick(game) {
    const match = matchOf(game, format);
    fillWithBots(game);
    noteTrails(game);
    while (match.taken.length > 0 && match.taken[0].returnsAt <= game.ticks) returnItem(game, match);
    if (game.ticks === match.roundEndsAt) endRound(game);
    if (game.ticks === match.roundEndsAt + INTERVAL) startRound(game, format);
    if (format.countdown > 0) soundCountdown(game, untilStart(game, format));
    showClock(game, match.roundEndsAt - game.ticks);
  },
  draw(game, player, ui) {
    const seconds = Math.ceil(untilStart(game, format) / TICKS_PER_SECOND);
    if (seconds > 0) ui.sprite(0, -4, `countdown-${seconds}`, { anchor: 'center', rows: 16 });
    if (game.ticks >= (roundOf(game) ?? Infinity)) drawResults(game, player, ui);
  },
});

export const versus: Rule = createVersus({ countdown: 3 * TICKS_PER_SECOND, holdsWand: true });

function onEvent(event: GameEvent, game: Game, format: MatchFormat): void {
  const match = matchOf(game, format);
  if (event.type === 'join' || event.type === 'respawn') {
    const player = game.find<Player>(event.player);
    if (player) enter(game, format, player, player.own?.score ?? 0);
  } else if (event.type === 'attack' || event.type === 'leave') {
    delete match.safeUntil[event.player];
  } else if (event.type === 'take') {
    const thing = game.find<Thing>(event.thing);
    if (thing) match.taken.push({ item: { ...thing.home, kind: thing.traits }, returnsAt: game.ticks + ITEM_RETURNS });
  } else if (event.type === 'death') {
    const victim = game.find(event.target);
    if (victim && isPlayer(victim)) award(game, match, victim, game.find(event.by));
  }
}

/** Puts a player somewhere safe, with a sword, and with a wand in hand where there is none to find. */
function enter(game: Game, format: MatchFormat, player: Player, score: number): void {
  const tools = game.map.things.some(({ kind }) => kind.tool === 'wand') ? ['sword'] : ['sword', 'wand'];
  game.update(player.id, { own: { tools, score }, tool: format.holdsWand ? tools.length - 1 : 0 });
  moveToSafety(game, player);
  matchOf(game, format).safeUntil[player.id] = game.ticks + GRACE;
}

/** A point for killing another, and one off for any other death. */
function award(game: Game, match: Match, victim: Player, by: Entity | undefined): void {
  const killer = by && (isPlayer(by) ? by : game.find(by.owner));
  const [player, points] = killer && isPlayer(killer) && killer.id !== victim.id ? [killer, 1] : [victim, -1];
  const { tools, score } = player.own ?? game;
  game.update(player.id, { own: { tools, score: score + points } });
  match.deaths = { ...match.deaths, [victim.id]: (match.deaths?.[victim.id] ?? 0) + 1 };
  if (points > 0) match.kills = { ...match.kills, [player.id]: (match.kills?.[player.id] ?? 0) + 1 };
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

/** The first places, and the reader's own if that is further down. */
function drawResults(game: Game, reader: Player, ui: Ui): void {
  const { kills = {}, deaths = {} } = game.memory<Match>(versus.id) ?? {};
  const rows = standings(game).flatMap(({ id, name, score }, place) => {
    const row = [`${id === reader.id ? '>' : ' '} ${place + 1}. ${name}`, kills[id] ?? 0, deaths[id] ?? 0, score];
    return place < BOARD_ROWS || id === reader.id ? [row] : [];
  });
  ui.table('Results', [['', 'Kills', 'Deaths', 'Score'], ...rows]);
}

function soundCountdown(game: Game, left: number): void {
  if (left > 0 && (left + 1) % TICKS_PER_SECOND === 0) game.sound('beep');
  if (left !== 0) return;
  game.sound('go');
  game.say('Fight!');
}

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

function startRound(game: Game, format: MatchFormat): void {
  const match = matchOf(game, format);
  match.roundEndsAt = game.ticks + format.countdown + ROUND;
  delete match.kills;
  delete match.deaths;
  while (match.taken.length > 0) returnItem(game, match);
  for (const player of game.players) {
    game.update(player.id, { health: FULL_HEALTH, action: 'stand' });
    enter(game, format, player, 0);
  }
}

/** The time left and the leader during a round, and the wait after it. */
function showClock(game: Game, ticksLeft: number): void {
  const rows = standings(game);
  const seconds = Math.ceil((ticksLeft > 0 ? ticksLeft : ticksLeft + INTERVAL) / TICKS_PER_SECOND);
  const leader = rows[0]?.score > 0 ? `In the lead: ${rows[0].name}, with ${rows[0].score}` : 'Most kills wins';
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  if (ticksLeft > ROUND) game.setHud('clock', 'Get ready · Most kills wins');
  else game.setHud('clock', ticksLeft > 0 ? `${clock} · ${leader}` : `Next round in ${seconds}`);
}
