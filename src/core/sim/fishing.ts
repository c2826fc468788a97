import { cos, length, sin } from '../world/math.ts';
import { type Point, trace } from '../world/ray.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { type Kind, TOOLS } from './kinds.ts';
import { makeSound, retract, tell } from './messages.ts';
import type { Player } from './player.ts';
import type { Thing } from './things.ts';
import { eyeOf } from './use.ts';

/** A line in the water, or a fish just out of it. */
export interface Line {
  readonly bobber: Thing;
  state: 'waiting' | 'biting' | 'landed';
  /** The tick at which the state ends. */
  until: number;
}

const BOBBER: Kind = { name: 'bobber', sprite: 'bobber' };
const FISH: Kind = { name: 'fish', sprite: 'fish' };
/** Cells: the casts that are tried, best first, and the length of the line. */
const CASTS = [3, 2.5, 3.5, 2, 4, 1.5, 1];
const LINE_LENGTH = 5;
/** Long enough to answer over a slow link. */
const BITE_TICKS = 1.5 * TICKS_PER_SECOND;
const BITE_PROMPT = 'A bite! Press F.';
const LEAP_TICKS = 40;

/** Name and score. The further down, the rarer. */
const CATCHES: readonly (readonly [string, number])[] = [
  ['a minnow', 10],
  ['a perch', 25],
  ['a trout', 50],
  ['an old boot', 1],
  ['a pike', 100],
  ['a golden carp', 500],
];

/** A use of the rod: cast, or reel in. */
export function fish(game: Game, player: Player): void {
  const { line } = player;
  if (!line) cast(game, player);
  else if (line.state === 'biting') land(game, player, line);
  else if (line.state === 'waiting') reelIn(game, player, line, 'Too soon. Wait for the bite.');
}

function cast(game: Game, player: Player): void {
  const water = CASTS.map((distance) => waterAt(game, player, distance)).find(Boolean);
  if (!water) {
    tell(game, player, 'There is no water to cast into here.');
    return;
  }
  const bobber = game.things.add({ kind: BOBBER, ...water, angle: 0 });
  player.line = { bobber, state: 'waiting', until: game.ticks + game.random.between(2, 5) * TICKS_PER_SECOND };
  makeSound(game, 'splash', bobber);
}

/** The water's surface this far ahead of a player, if nothing is in the way. */
function waterAt(game: Game, player: Player, distance: number): Point | undefined {
  const dx = cos(player.angle);
  const dy = sin(player.angle);
  if (trace(game.world, eyeOf(player), dx, dy, 0, distance)) return undefined;
  const above = eyeOf({ x: player.x + dx * distance, y: player.y + dy * distance, z: player.z });
  const hit = trace(game.world, above, 0, 0, -1, 3);
  return hit && game.world.materialAt(hit.x, hit.y, hit.z)?.fish ? { ...above, z: above.z - hit.distance } : undefined;
}

function land(game: Game, player: Player, line: Line): void {
  const luck = game.random.next() * game.random.next();
  const [name, score] = CATCHES[Math.floor(luck * CATCHES.length)];
  game.score += score;
  reelIn(game, player, line, `You caught ${name}! +${score}`);
  makeSound(game, 'catch', player);
  const bobber = game.things.add({ ...line.bobber.home, kind: FISH });
  player.line = { bobber, state: 'landed', until: game.ticks + LEAP_TICKS };
}

function reelIn(game: Game, player: Player, line: Line, why?: string): void {
  game.things.remove(line.bobber);
  player.line = undefined;
  retract(player, BITE_PROMPT);
  if (why) tell(game, player, why);
  game.revision++;
}

/** One tick of a line that is out. */
export function tendLine(game: Game, player: Player, line: Line): void {
  const { bobber } = line;
  const left = line.until - game.ticks;
  if (!TOOLS[game.tools[player.tool]].fishes || length(bobber.x - player.x, bobber.y - player.y) > LINE_LENGTH) {
    reelIn(game, player, line);
  } else if (left > 0) {
    if (line.state === 'waiting') return;
    const leap = (4 * left * (LEAP_TICKS - left)) / (LEAP_TICKS * LEAP_TICKS);
    bobber.z = bobber.home.z + (line.state === 'landed' ? 0.7 * leap : left & 8 ? -0.12 : 0);
    game.revision++;
  } else if (line.state === 'waiting') {
    line.state = 'biting';
    line.until = game.ticks + BITE_TICKS;
    tell(game, player, BITE_PROMPT);
    makeSound(game, 'bite', bobber);
  } else {
    reelIn(game, player, line, line.state === 'biting' ? 'It got away.' : undefined);
  }
}
