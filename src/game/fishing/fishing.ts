import {
  EYE,
  type Game,
  type Kind,
  math,
  type Player,
  type Point,
  type Rule,
  type Thing,
  TICKS_PER_SECOND,
  type Ui,
} from 'raycast-term/core';
import { SPRITES } from './art.ts';

const { cos, length, sin } = math;

/** A line in the water, or a fish just out of it. */
interface Line {
  /** The id of the bobber or the fish. */
  readonly end: number;
  readonly state: 'waiting' | 'biting' | 'landed';
  /** The tick at which the state ends. */
  readonly until: number;
}

/** By player id. */
type Lines = Record<number, Line | undefined>;

const ROD = 'rod';
const BOBBER: Kind = { name: 'bobber', sprite: 'bobber' };
const FISH: Kind = { name: 'fish', sprite: 'fish' };
/** Cells: the casts that are tried, best first, and the length of the line. */
const CASTS = [3, 2.5, 3.5, 2, 4, 1.5, 1];
const LINE_LENGTH = 5;
/** Long enough to answer over a slow connection. */
const BITE_TICKS = 1.5 * TICKS_PER_SECOND;
const BITE_PROMPT = 'A bite! Press {key:attack}.';
const LEAP_TICKS = 40;
/** How far above the foot of the bobber or the fish the line is tied, in cells. */
const TIED_AT = 0.18;
const FOAM = 0xe0f4ff;

const CARP = 'a golden carp';
/** Name and score. The further down, the rarer. */
const CATCHES: readonly (readonly [string, number])[] = [
  ['a minnow', 10],
  ['a perch', 25],
  ['a trout', 50],
  ['an old boot', 1],
  ['a pike', 100],
  [CARP, 500],
];

export const fishing: Rule = {
  id: 'builtin:fishing',
  kinds: { [ROD]: { name: 'fishing rod', tool: ROD } },
  // What a person says from the moment that the golden carp is caught.
  legend: { carp: { type: 'text' } },
  tools: { [ROD]: { cooldown: 0.4, verb: 'fish' } },
  sprites: SPRITES,
  on(event, game) {
    const player = event.type === 'attack' || event.type === 'leave' ? game.find<Player>(event.player) : undefined;
    if (!player) return;
    if (event.type === 'attack' && event.tool === ROD) useRod(game, player);
    if (event.type === 'leave' && lineOf(game, player)) reelIn(game, player);
  },
  eachPlayer(game, player) {
    const line = lineOf(game, player);
    if (line) updateLine(game, player, line);
  },
  draw(game, player, ui) {
    const line = lineOf(game, player);
    const thing = game.find<Thing>(line?.end);
    if (!line || !thing) return;
    ui.line({ x: thing.x, y: thing.y, z: thing.z + TIED_AT });
    if (line.state === 'biting') drawBite(ui, thing.home, line.until - game.ticks);
  },
};

const lineOf = (game: Game, { id }: Player): Line | undefined => game.memory<Lines>(fishing.id)?.[id];

function setLine(game: Game, { id }: Player, line: Line | undefined): void {
  const lines = game.memory<Lines>(fishing.id, {});
  if (line) lines[id] = line;
  else delete lines[id];
}

/** A ring round the bobber, which spreads each time that it bobs, and a mark over it. */
function drawBite(ui: Ui, { x, y, z }: Point, ticksLeft: number): void {
  const radius = ticksLeft & 8 ? 0.25 : 0.45;
  const onRing = (_: unknown, angle: number): Point => ({ x: x + radius * cos(angle), y: y + radius * sin(angle), z });
  ui.dots(Array.from({ length: 360 }, onRing), FOAM);
  ui.label({ x, y, z: z + 2 * TIED_AT }, ' ! ');
}

function useRod(game: Game, player: Player): void {
  const line = lineOf(game, player);
  const bobber = game.find<Thing>(line?.end);
  if (!line || !bobber) cast(game, player);
  else if (line.state === 'biting') land(game, player, bobber);
  else if (line.state === 'waiting') reelIn(game, player, 'Too soon. Wait for the bite.');
}

function cast(game: Game, player: Player): void {
  const water = CASTS.map((distance) => waterAt(game, player, distance)).find(Boolean);
  if (!water) {
    game.say('There is no water to cast into here.', player.id);
    return;
  }
  const end = game.spawn(BOBBER, { ...water, angle: 0 });
  setLine(game, player, { end, state: 'waiting', until: game.ticks + game.random(2, 5) * TICKS_PER_SECOND });
  game.sound('splash', water);
}

/** The water's surface this far ahead of a player, if nothing is in the way. */
function waterAt(game: Game, { x, y, z, angle }: Player, distance: number): Point | undefined {
  const ahead = { x: cos(angle), y: sin(angle), z: 0 };
  if (game.trace({ x, y, z: z + EYE }, ahead, distance)) return undefined;
  const above = { x: x + ahead.x * distance, y: y + ahead.y * distance, z: z + EYE };
  const hit = game.trace(above, { x: 0, y: 0, z: -1 }, 3);
  return hit?.water ? { ...above, z: above.z - hit.distance } : undefined;
}

function land(game: Game, player: Player, bobber: Thing): void {
  const luck = game.random() * game.random();
  const [name, score] = CATCHES[Math.floor(luck * CATCHES.length)];
  game.addScore(score);
  reelIn(game, player, `You caught ${name}! +${score}`);
  game.sound('prize', player);
  setLine(game, player, { end: game.spawn(FISH, bobber.home), state: 'landed', until: game.ticks + LEAP_TICKS });
  game.emit({ type: 'tally', player: player.id, list: 'Caught with the rod', name });
  if (name === CARP) tellOfCarp(game);
}

/** Whoever has a `carp` line calls it out, and has nothing else to say from then on. */
function tellOfCarp(game: Game): void {
  for (const { id, name, x, y, z, angle, traits } of game.things) {
    const { carp, ...rest }: Kind & { readonly carp?: string } = traits;
    if (carp === undefined) continue;
    game.say(`${name}: ${carp}`);
    game.remove(id);
    game.spawn({ ...rest, says: [carp] }, { x, y, z, angle });
  }
}

function reelIn(game: Game, player: Player, why?: string): void {
  const line = lineOf(game, player);
  if (line) game.remove(line.end);
  setLine(game, player, undefined);
  game.say(BITE_PROMPT, player.id, 0);
  if (why) game.say(why, player.id);
}

/** One tick of a line that is out. */
function updateLine(game: Game, player: Player, line: Line): void {
  const bobber = game.find<Thing>(line.end);
  const left = line.until - game.ticks;
  const held = (player.own ?? game).tools[player.tool];
  if (!bobber || held !== ROD || length(bobber.x - player.x, bobber.y - player.y) > LINE_LENGTH) {
    reelIn(game, player);
  } else if (left > 0) {
    if (line.state === 'waiting') return;
    const leap = (4 * left * (LEAP_TICKS - left)) / (LEAP_TICKS * LEAP_TICKS);
    game.update(bobber.id, { z: bobber.home.z + (line.state === 'landed' ? 0.7 * leap : left & 8 ? -0.12 : 0) });
  } else if (line.state === 'waiting') {
    setLine(game, player, { ...line, state: 'biting', until: game.ticks + BITE_TICKS });
    game.say(BITE_PROMPT, player.id);
    game.sound('chirp', bobber);
  } else {
    reelIn(game, player, line.state === 'biting' ? 'It got away.' : undefined);
  }
}
