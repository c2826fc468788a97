import { eyeOf } from '../../../engine/sim/aim.ts';
import { emit, markChanged, memory, random, randomBetween } from '../../../engine/sim/calls/change.ts';
import { makeSound, retract, tell } from '../../../engine/sim/calls/messages.ts';
import { raise } from '../../../engine/sim/calls/motion.ts';
import { count } from '../../../engine/sim/calls/progress.ts';
import { remove, spawn } from '../../../engine/sim/calls/things.ts';
import { findPlayer, type Game, type Marks, type Rule } from '../../../engine/sim/game.ts';
import { TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import type { Kind } from '../../../engine/sim/kinds.ts';
import { type Player, type PlayerId, toolInHand } from '../../../engine/sim/player.ts';
import type { Thing } from '../../../engine/sim/things.ts';
import { cos, length, sin } from '../../../engine/world/math.ts';
import { type Point, trace } from '../../../engine/world/ray.ts';
import { SPRITES } from './sprites.ts';

/** A line in the water, or a fish just out of it. */
interface Line {
  /** The id of the bobber or the fish. */
  readonly end: number;
  readonly state: 'waiting' | 'biting' | 'landed';
  /** The tick at which the state ends. */
  readonly until: number;
}

const ROD = 'rod';
const BOBBER: Kind = { name: 'bobber', sprite: 'bobber' };
const FISH: Kind = { name: 'fish', sprite: 'fish' };
/** Cells: the casts that are tried, best first, and the length of the line. */
const CASTS = [3, 2.5, 3.5, 2, 4, 1.5, 1];
const LINE_LENGTH = 5;
/** Long enough to answer over a slow link. */
const BITE_TICKS = 1.5 * TICKS_PER_SECOND;
const BITE_PROMPT = 'A bite! Press {key:attack}.';
const LEAP_TICKS = 40;
/** Cells above the foot of what hangs from the line. */
const TIED_AT = 0.18;
const FOAM = 0xe0f4ff;

/** Name and score. The further down, the rarer. */
const CATCHES: readonly (readonly [string, number])[] = [
  ['a minnow', 10],
  ['a perch', 25],
  ['a trout', 50],
  ['an old boot', 1],
  ['a pike', 100],
  ['a golden carp', 500],
];

type Lines = Record<PlayerId, Line | undefined>;

const lineOf = (game: Game, { id }: Player): Line | undefined => (game.ruleData[fishing.id] as Lines | undefined)?.[id];

function setLine(game: Game, { id }: Player, line: Line | undefined): void {
  const lines = memory<Lines>(game, fishing.id, () => ({}));
  if (line) lines[id] = line;
  else delete lines[id];
  markChanged(game);
}

export const fishing: Rule = {
  id: 'fishing',
  kinds: { [ROD]: { name: 'fishing rod', tool: ROD } },
  tools: { [ROD]: { cooldown: 0.4, verb: 'fish' } },
  sprites: SPRITES,
  on(event, game) {
    const player = event.type === 'attack' || event.type === 'leave' ? findPlayer(game, event.player) : undefined;
    if (!player) return;
    if (event.type === 'attack' && event.tool === ROD) useRod(game, player);
    if (event.type === 'leave' && lineOf(game, player)) reelIn(game, player);
  },
  eachPlayer(game, player) {
    const line = lineOf(game, player);
    if (line) tend(game, player, line);
  },
  marks(game, player) {
    const line = lineOf(game, player);
    const thing = line && game.things.get(line.end);
    if (!thing) return undefined;
    const lineTo = { x: thing.x, y: thing.y, z: thing.z + TIED_AT };
    return line.state === 'biting' ? { lineTo, ...biteMarks(thing.home, line.until - game.ticks) } : { lineTo };
  },
};

/** A ring round the bobber, which spreads each time that it bobs, and a mark over it. */
function biteMarks({ x, y, z }: Point, ticksLeft: number): Marks {
  const radius = ticksLeft & 8 ? 0.25 : 0.45;
  const onRing = (angle: number): Point => ({ x: x + radius * cos(angle), y: y + radius * sin(angle), z });
  return {
    dots: { points: Array.from({ length: 360 }, (_, angle) => onRing(angle)), color: FOAM },
    label: { at: { x, y, z: z + 2 * TIED_AT }, text: ' ! ' },
  };
}

function useRod(game: Game, player: Player): void {
  const line = lineOf(game, player);
  const bobber = line && game.things.get(line.end);
  if (!bobber) cast(game, player);
  else if (line.state === 'biting') land(game, player, bobber);
  else if (line.state === 'waiting') reelIn(game, player, 'Too soon. Wait for the bite.');
}

function cast(game: Game, player: Player): void {
  const water = CASTS.map((distance) => waterAt(game, player, distance)).find(Boolean);
  if (!water) {
    tell(game, player, 'There is no water to cast into here.');
    return;
  }
  const end = spawn(game, { kind: BOBBER, ...water, angle: 0 }).id;
  setLine(game, player, { end, state: 'waiting', until: game.ticks + randomBetween(game, 2, 5) * TICKS_PER_SECOND });
  makeSound(game, 'splash', water);
}

/** The water's surface this far ahead of a player, if nothing is in the way. */
function waterAt(game: Game, player: Player, distance: number): Point | undefined {
  const dx = cos(player.angle);
  const dy = sin(player.angle);
  if (trace(game.world, eyeOf(player), dx, dy, 0, distance)) return undefined;
  const above = eyeOf({ x: player.x + dx * distance, y: player.y + dy * distance, z: player.z });
  const hit = trace(game.world, above, 0, 0, -1, 3);
  return hit && game.world.materialAt(hit.x, hit.y, hit.z)?.water ? { ...above, z: above.z - hit.distance } : undefined;
}

function land(game: Game, player: Player, bobber: Thing): void {
  const luck = random(game) * random(game);
  const [name, score] = CATCHES[Math.floor(luck * CATCHES.length)];
  count(game, 'score', score);
  reelIn(game, player, `You caught ${name}! +${score}`);
  makeSound(game, 'prize', player);
  const end = spawn(game, { ...bobber.home, kind: FISH }).id;
  setLine(game, player, { end, state: 'landed', until: game.ticks + LEAP_TICKS });
  emit(game, { type: 'tally', player: player.id, list: 'Caught with the rod', name });
}

function reelIn(game: Game, player: Player, why?: string): void {
  const line = lineOf(game, player);
  const bobber = line && game.things.get(line.end);
  if (bobber) remove(game, bobber);
  setLine(game, player, undefined);
  retract(game, player, ({ text }) => text === BITE_PROMPT);
  if (why) tell(game, player, why);
}

/** One tick of a line that is out. */
function tend(game: Game, player: Player, line: Line): void {
  const bobber = game.things.get(line.end);
  const left = line.until - game.ticks;
  if (!bobber || toolInHand(game, player) !== ROD || length(bobber.x - player.x, bobber.y - player.y) > LINE_LENGTH) {
    reelIn(game, player);
  } else if (left > 0) {
    if (line.state === 'waiting') return;
    const leap = (4 * left * (LEAP_TICKS - left)) / (LEAP_TICKS * LEAP_TICKS);
    raise(game, bobber, bobber.home.z + (line.state === 'landed' ? 0.7 * leap : left & 8 ? -0.12 : 0));
  } else if (line.state === 'waiting') {
    setLine(game, player, { ...line, state: 'biting', until: game.ticks + BITE_TICKS });
    tell(game, player, BITE_PROMPT);
    makeSound(game, 'chirp', bobber);
  } else {
    reelIn(game, player, line.state === 'biting' ? 'It got away.' : undefined);
  }
}
