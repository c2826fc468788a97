// Shots in flight, and explosions.

import {
  type Entity,
  EYE,
  type Game,
  type GameEvents,
  isPlayer,
  math,
  type Player,
  type Point,
  type Rule,
  type Thing,
  TICKS_PER_SECOND,
} from 'raycast-term/core';
import { rivalsOf } from '../versus/versus.ts';
import { knockBack } from './knockback.ts';
import { combatOf, shotOf } from './legend.ts';

const { distance, length } = math;

/** A shot in flight, or the spark where one ended. */
interface Shot {
  thing: number;
  readonly by: number;
  /** A player's shots hit things and rivals, and a thing's hit players. One that nobody fired has neither, and hits all. */
  readonly friendly?: boolean;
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
const SPARK_TICKS = 12;
/** Cells. Players' shots hit from further off than other shots do. */
const FRIENDLY_RADIUS = 0.45;
const HOSTILE_RADIUS = 0.3;
/** A lobbed shot's extra upward speed, and what it loses each tick. It clears a low roof, and flies for 1.2 seconds. */
const LOB = 1.45 / TICKS_PER_SECOND;
const DROP = 3 / (TICKS_PER_SECOND * TICKS_PER_SECOND);

/** Ticks for which a dead thing swells before it explodes. The delay also makes a chain of blasts ripple. */
export const FUSE = 7;
const FLASH_TICKS = 24;
/** The share of its damage that a blast has lost at its edge. */
const FALLOFF = 0.5;

const shotsOf = (game: Game): Shot[] => game.memory(shots.id, []);

export const shots: Rule = {
  id: 'builtin:shots',
  on(event, game) {
    if (event.type === 'shoot') launch(game, event);
  },
  eachThing(game, thing) {
    const { id, x, y, z, action, since } = thing;
    const traits = combatOf(thing);
    if (!traits.blast || action !== 'die') return;
    const elapsed = game.ticks - since;
    // What has a blast and no health is the flash of an explosion.
    if (traits.health === undefined) {
      if (elapsed >= FLASH_TICKS) game.remove(id);
    } else if (elapsed === FUSE)
      explode(game, { x, y, z: z + EYE }, traits.blast, traits.damage ?? 10, 0, traits.knockback);
  },
  tick(game) {
    for (const shot of shotsOf(game).slice()) fly(game, shot);
  },
};

function launch(game: Game, { by, kind: given, damage, dx, dy, dz }: GameEvents['shoot']): void {
  const owner = game.find(by);
  const kind = shotOf(game, given);
  if (!owner || !kind) return;
  const isSpawned = !isPlayer(owner) && owner.traits === kind;
  const from = { x: owner.x, y: owner.y, z: owner.z + HAND - SIZE / 2, angle: owner.angle };
  if (isSpawned) game.update(by, from);
  const thing = isSpawned ? by : game.spawn({ ...kind, size: SIZE, solid: false }, from);
  const pace = (kind.speed ?? 4) / TICKS_PER_SECOND / (length(length(dx, dy), dz) || 1);
  const friendly = isSpawned ? undefined : isPlayer(owner);
  const shot = {
    thing,
    by,
    friendly,
    damage,
    dx: dx * pace,
    dy: dy * pace,
    dz: dz * pace,
    until: game.ticks + FLIGHT_TICKS,
  };
  if (kind.lobbed) shot.dz += LOB;
  shotsOf(game).push(shot);
  for (let i = 0; i < HEAD_START && !isSpawned && shotsOf(game).includes(shot); i++) fly(game, shot);
}

/** One tick of a shot. */
function fly(game: Game, shot: Shot): void {
  const { dx, dy, dz } = shot;
  const thing = game.find<Thing>(shot.thing);
  const flies = thing?.action === 'stand';
  if (!thing || game.ticks >= shot.until || (flies && !isInMap(game, thing.x + dx, thing.y + dy))) {
    shotsOf(game).splice(shotsOf(game).indexOf(shot), 1);
    game.remove(shot.thing);
  } else if (flies) {
    const { x, y, z } = thing;
    // Looking two ticks ahead keeps the spark in front of the wall.
    if (hit(game, shot, thing) || game.trace({ x, y, z: z + SIZE / 2 }, { x: dx, y: dy, z: dz }, 2))
      burst(game, shot, thing);
    else game.update(thing.id, { x: x + dx, y: y + dy, z: z + dz });
    if (combatOf(thing).lobbed) shot.dz -= DROP;
  }
}

export const isInMap = ({ map }: Game, x: number, y: number): boolean =>
  x >= 0 && y >= 0 && x < map.width && y < map.height;

/** Hurts whoever the shot has reached, and returns whether there was anyone. */
function hit(game: Game, { by, friendly, damage }: Shot, thing: Thing): boolean {
  const radius = friendly ? FRIENDLY_RADIUS : HOSTILE_RADIUS;
  const shooter = friendly && game.find<Player>(by);
  const players = !friendly
    ? game.playersNear(thing)
    : shooter
      ? rivalsOf(game, shooter).map(({ target }) => target)
      : [];
  const bodies: readonly Entity[] = friendly === false ? players : [...game.thingsNear(thing, radius), ...players];
  const victim = bodies.find(
    (body) =>
      body.health > 0 &&
      length(body.x - thing.x, body.y - thing.y) < radius &&
      Math.abs(body.z + HAND - thing.z - SIZE / 2) < EYE,
  );
  if (victim && !combatOf(thing).blast) {
    game.hurt(victim.id, damage, by, thing.home);
    knockBack(game, victim, thing.home, combatOf(thing).knockback);
  }
  return victim !== undefined;
}

function burst(game: Game, shot: Shot, thing: Thing): void {
  const { id, x, y, z } = thing;
  const traits = combatOf(thing);
  game.remove(id);
  if (traits.blast) {
    explode(game, { x, y, z: z + SIZE / 2 }, traits.blast, shot.damage, shot.by, traits.knockback);
    return;
  }
  shot.thing = game.spawn({ ...traits, sprite: 'spark', size: SIZE, solid: false }, { x, y, z, angle: 0 });
  shot.until = game.ticks + SPARK_TICKS;
  game.update(shot.thing, { action: 'die' });
}

/** Hurts players and things alike, unless a wall shelters them. The damage is by the flash, a thing of its own. */
export function explode(
  game: Game,
  { x, y, z }: Point,
  radius: number,
  damage: number,
  owner = 0,
  knockback = 0,
): void {
  const size = 0.8 * radius;
  const kind = { name: 'blast', sprite: 'blast', size, blast: radius, light: 0xffa040, lightRadius: 2 * radius };
  const place = { x, y, z: z - size / 2, angle: 0 };
  const flash = game.spawn(kind, place);
  game.update(flash, { owner, action: 'die', awake: true });
  game.sound('blast', place);
  // Where the feet of someone would be whose eyes were at the centre.
  const feet = { x, y, z: z - EYE };
  for (const body of [...game.playersNear(feet), ...game.thingsNear(feet, radius)]) {
    const share = distance(body, feet) / radius;
    if (body.health <= 0 || share > 1 || !game.sees(feet, body)) continue;
    game.hurt(body.id, Math.round(damage * (1 - FALLOFF * share)), flash);
    knockBack(game, body, feet, knockback * (1 - FALLOFF * share));
  }
}
