import { rivalsOf } from '../../engine/sim/aim.ts';
import { EYE } from '../../engine/sim/body.ts';
import { memory } from '../../engine/sim/calls/change.ts';
import { hurt } from '../../engine/sim/calls/health.ts';
import { moveTo } from '../../engine/sim/calls/motion.ts';
import { begin, remove, spawn } from '../../engine/sim/calls/things.ts';
import type { GameEvents } from '../../engine/sim/events.ts';
import { type Entity, findEntity, findPlayer, type Game, isPlayer, type Rule } from '../../engine/sim/game.ts';
import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import { COMMON_KINDS, type Kind } from '../../engine/sim/kinds.ts';
import type { Thing } from '../../engine/sim/things.ts';
import { length } from '../../engine/world/math.ts';
import { trace } from '../../engine/world/ray.ts';
import { explode } from './blasts.ts';

/** A shot in flight, or the burst where one ended. */
interface Shot {
  thing: number;
  readonly by: number;
  /** A player's shots hit monsters and rivals, and a monster's hit players. */
  readonly friendly: boolean;
  readonly damage: number;
  /** Cells a tick. */
  readonly dx: number;
  readonly dy: number;
  dz: number;
  until: number;
}

/** The side of a shot's billboard, whose middle is the shot. */
const SIZE = 0.4;
/** Shots fly a little below the eye, where they do not hide what they are aimed at. */
const HAND = EYE - 0.12;
const FLIGHT_TICKS = 5 * TICKS_PER_SECOND;
/** Ticks of flight made at once, so that a shot does not begin in the shooter's face. */
const HEAD_START = 5;
const BURST_TICKS = 12;
/** Players' shots hit from further off than monsters' do. */
const HITS_MONSTER = 0.45;
const HITS_PLAYER = 0.3;
/** A lobbed shot's extra upward speed, and what it loses each tick. It clears a low roof, and flies for 1.2 seconds. */
const LOB = 1.45 / TICKS_PER_SECOND;
const DROP = 3 / (TICKS_PER_SECOND * TICKS_PER_SECOND);

const shotsOf = (game: Game): Shot[] => memory(game, shots.id, () => []);

/** A shot is a row of `COMMON_KINDS` or a map's own kind, with a speed and perhaps a light. */
export const shots: Rule = {
  id: 'shots',
  on(event, game) {
    if (event.type === 'shoot') shoot(game, event);
  },
  tick(game) {
    for (const shot of shotsOf(game).slice()) fly(game, shot);
  },
};

function shoot(game: Game, { by, kind: given, damage, dx, dy, dz }: GameEvents['shoot']): void {
  const owner = findEntity(game, by);
  if (!owner) return;
  const row = typeof given === 'string' ? { name: given, ...COMMON_KINDS.get(given) } : given;
  const kind: Kind = { ...row, size: SIZE, solid: false };
  const pace = (kind.speed ?? 4) / TICKS_PER_SECOND / (length(length(dx, dy), dz) || 1);
  const { id } = spawn(game, { kind, x: owner.x, y: owner.y, z: owner.z + HAND - SIZE / 2, angle: owner.angle });
  const until = game.ticks + FLIGHT_TICKS;
  const shot = { thing: id, by, friendly: isPlayer(owner), damage, dx: dx * pace, dy: dy * pace, dz: dz * pace, until };
  if (kind.lobbed) shot.dz += LOB;
  shotsOf(game).push(shot);
  for (let i = 0; i < HEAD_START && shotsOf(game).includes(shot); i++) fly(game, shot);
}

/** One tick of a shot. */
function fly(game: Game, shot: Shot): void {
  const { dx, dy, dz } = shot;
  const thing = game.things.get(shot.thing);
  const flies = thing?.action === 'stand';
  if (!thing || game.ticks >= shot.until || (flies && !game.world.contains(thing.x + dx, thing.y + dy))) {
    shotsOf(game).splice(shotsOf(game).indexOf(shot), 1);
    if (thing) remove(game, thing);
  } else if (flies) {
    const { x, y, z } = thing;
    // Looking two ticks ahead keeps the burst in front of the wall.
    if (strike(game, shot, thing) || trace(game.world, { x, y, z: z + SIZE / 2 }, dx, dy, dz, 2))
      burst(game, shot, thing);
    else moveTo(game, thing, x + dx, y + dy, z + dz);
    if (thing.kind.lobbed) shot.dz -= DROP;
  }
}

/** Wounds whoever the shot has reached, and returns whether there was anyone. */
function strike(game: Game, { by, friendly, damage }: Shot, thing: Thing): boolean {
  const within = friendly ? HITS_MONSTER : HITS_PLAYER;
  const shooter = findPlayer(game, by);
  const rivals = shooter ? rivalsOf(game, shooter).map(({ target }) => target) : [];
  const bodies: readonly Entity[] = friendly
    ? [...game.things.near(thing.x, thing.y, within), ...rivals]
    : game.players;
  const victim = bodies.find(
    (body) =>
      body.health > 0 &&
      length(body.x - thing.x, body.y - thing.y) < within &&
      Math.abs(body.z + HAND - thing.z - SIZE / 2) < EYE,
  );
  if (victim && !thing.kind.blast) hurt(game, victim, damage, findEntity(game, by), thing.home);
  return victim !== undefined;
}

function burst(game: Game, shot: Shot, thing: Thing): void {
  const { kind, x, y, z } = thing;
  remove(game, thing);
  if (kind.blast) {
    explode(game, { x, y, z: z + SIZE / 2 }, kind.blast, shot.damage, shot.by);
    return;
  }
  const spark = spawn(game, { kind: { ...kind, sprite: 'spark' }, x, y, z, angle: 0 });
  begin(game, spark, 'die');
  shot.thing = spark.id;
  shot.until = game.ticks + BURST_TICKS;
}
