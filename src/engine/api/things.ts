// The members of `Game` that make, move and drive things. sim/interface.ts documents them.

import type { LoadedMap } from '../maps/load.ts';
import { didYouMean, quote } from '../maps/problems.ts';
import { ammoCounts } from '../maps/schema/rule-keys.ts';
import { check, checkKeys, UsageError } from '../schema/check.ts';
import { array, number, oneOf, record, string } from '../schema/types.ts';
import { emit, markChanged, set } from '../sim/calls/change.ts';
import { toJson } from '../sim/calls/memory.ts';
import { advance, moveTo, push, turn } from '../sim/calls/motion.ts';
import {
  freePose,
  nearestPlace,
  placePlayer,
  removePlayer,
  restorePlayer,
  switchFlashlight,
} from '../sim/calls/players.ts';
import { begin, remove, setAwake, spawn } from '../sim/calls/things.ts';
import { isPlayer } from '../sim/entities.ts';
import { type EntityState, type Simulation, toolOf } from '../sim/game.ts';
import { TICKS_PER_SECOND } from '../sim/intent.ts';
import type { Changes, GameCommands } from '../sim/interface.ts';
import { isKillable, type Kind, MAX_ARMOR } from '../sim/kinds.ts';
import { hasSprite } from '../sim/map.ts';
import { FULL_HEALTH, type PlayerState } from '../sim/player.ts';
import type { ThingState } from '../sim/things.ts';
import { bearing, cos, length, sin, tan, wrap } from '../world/math.ts';
import { ACTIONS, type Action } from '../world/sprite.ts';
import {
  checkInside,
  checkNumber,
  checkPlace,
  checkPoint,
  checkText,
  entityById,
  LARGEST,
  poseAt,
  thingById,
} from './arguments.ts';

const MAX_THINGS = 200_000;
/** Cells a second. */
const MAX_SPEED = 60;
/** Cells. `bearing` is not exact, so a thing that is this near to where it is going has arrived. */
const ARRIVED = 1e-3;
/** The damage of a spawned shot whose kind does not say. */
const SHOT_DAMAGE = 10;

const THING_FIELDS = ['x', 'y', 'z', 'angle', 'action', 'awake', 'readyAt', 'owner'];
const PLAYER_FIELDS = [
  'angle',
  'action',
  'health',
  'flashlight',
  'ammo',
  'armor',
  'own',
  'tool',
  'pressedAt',
  'usedAt',
];
const OWN = record({ tools: array(string(500), 100), score: number(-LARGEST, LARGEST, 1) });

const ownKinds = new WeakMap<Simulation, ReadonlyMap<string, Kind>>();

/** The kinds that a map's legend defines or renames. Of several with one name, it has the first. */
function ownKindsOf(game: Simulation): ReadonlyMap<string, Kind> {
  const known = ownKinds.get(game);
  if (known) return known;
  const own = new Map<string, Kind>();
  for (const { thing } of (game.map as LoadedMap).description.legend.values()) {
    const isOwn = thing && game.content.kinds.get(thing.base?.toLowerCase() ?? '')?.name !== thing.name;
    if (isOwn && !own.has(thing.name)) own.set(thing.name, thing);
  }
  ownKinds.set(game, own);
  return own;
}

/** The map's own kinds go before those of the rules. */
function kindNamed(game: Simulation, name: string): Kind {
  const { content } = game;
  const { legend } = (game.map as LoadedMap).description;
  const own = ownKindsOf(game);
  const kind = legend.get(name)?.thing ?? own.get(name) ?? content.kinds.get(name.toLowerCase());
  if (kind) return kind;
  const names = [...own.keys(), ...content.kinds.keys()];
  throw new UsageError(`there is no kind of thing ${quote(name)}${didYouMean(name, names)}`);
}

/** It becomes part of the state and is drawn, so what would fail there fails here. */
function checkKind(game: Simulation, kind: Kind): Kind {
  checkText(kind?.name, 'the name of a kind');
  toJson(`the kind ${quote(kind.name)}`, kind);
  if (kind.sprite === undefined || hasSprite(game, kind.sprite)) return kind;
  throw new UsageError(
    `there is no sprite ${quote(kind.sprite)}${didYouMean(kind.sprite, game.content.sprites.keys())}`,
  );
}

/** Checks one field of an `update`. */
function checkField(entity: EntityState, key: string, value: unknown): void {
  if (key !== 'angle') checkKey(isPlayer(entity) ? PLAYER_FIELDS : THING_FIELDS, key);
  if (value === undefined || key === 'awake' || key === 'own' || key === 'flashlight' || key === 'ammo') return;
  if (key !== 'action') checkNumber(value, key);
  else if (!ACTIONS.includes(value as Action)) check(oneOf(ACTIONS), value, key);
}

function checkKey(fields: readonly string[], key: string): void {
  if (!fields.includes(key)) checkKeys('update', { [key]: true }, fields);
}

function updateThing(game: Simulation, thing: ThingState, changes: Changes): void {
  const { x = thing.x, y = thing.y, z = thing.z, readyAt = thing.readyAt, owner = thing.owner, awake } = changes;
  if (x !== thing.x || y !== thing.y || z !== thing.z) {
    checkInside(game.map, x, y);
    moveTo(game, thing, x, y, z);
  }
  set(game, thing, 'readyAt', readyAt);
  set(game, thing, 'owner', owner);
  if (awake === undefined || Boolean(awake) === thing.awake) return;
  setAwake(game, thing, Boolean(awake));
  markChanged(game);
}

function updatePlayer(game: Simulation, player: PlayerState, changes: Changes): void {
  const { health, own, tool = player.tool, pressedAt = player.pressedAt, usedAt = player.usedAt } = changes;
  const checked = own && check(OWN, own, 'own');
  const unknown = checked?.tools.find((name) => !toolOf(game, name));
  if (unknown !== undefined) throw new UsageError(`there is no tool ${quote(unknown)}`);
  checkNumber(tool, 'tool', 0);
  const ammo = changes.ammo && check(ammoCounts, changes.ammo, 'ammo');
  const armor = checkNumber(changes.armor ?? player.armor, 'armor', 0, MAX_ARMOR);
  if (health !== undefined) restorePlayer(game, player, { health: checkNumber(health, 'health', 1, FULL_HEALTH) });
  if ('flashlight' in changes) switchFlashlight(game, player, Boolean(changes.flashlight));
  if ('own' in changes) set(game, player, 'own', checked);
  if (ammo) set(game, player, 'ammo', { ...player.ammo, ...ammo });
  set(game, player, 'armor', armor);
  set(game, player, 'tool', tool);
  set(game, player, 'pressedAt', pressedAt);
  set(game, player, 'usedAt', usedAt);
}

type ThingCommands = Pick<GameCommands, 'spawn' | 'remove' | 'move' | 'walk' | 'push' | 'update' | 'shoot'>;

export function thingCommands(game: Simulation): ThingCommands {
  const { map, world, content } = game;
  return {
    spawn(what, place) {
      const { angle = 90 } = checkPlace(place);
      if (game.entities.length >= MAX_THINGS) throw new UsageError(`a game holds at most ${MAX_THINGS} things`);
      if (typeof what === 'object') {
        const { x, y, z = poseAt(map, { x, y }, world).z } = place;
        checkInside(map, x, y);
        return spawn(game, {
          kind: checkKind(game, what),
          x,
          y,
          z: checkNumber(z, 'z'),
          angle: checkNumber(angle, 'angle'),
        }).id;
      }
      const named = checkKind(game, kindNamed(game, checkText(what, 'a kind')));
      const isShot = content.shots.includes(named.base?.toLowerCase() ?? '');
      const kind = isShot ? { ...named, solid: false } : named;
      const pose = poseAt(map, { ...place, angle }, world);
      const { id } = spawn(game, { ...pose, kind });
      if (isShot) {
        const { damage = SHOT_DAMAGE } = kind;
        emit(game, { type: 'shoot', by: id, kind, damage, dx: cos(angle), dy: sin(angle), dz: tan(pose.pitch) });
      }
      return id;
    },
    remove(id) {
      const entity = entityById(game, id);
      if (!entity) return;
      if (!isPlayer(entity)) return remove(game, entity);
      if (!entity.isBot) throw new UsageError('only a thing can be removed, or a bot that came by addPlayer');
      removePlayer(game, entity);
    },
    move(id, place, wanted) {
      checkPlace(place);
      const entity = entityById(game, id);
      if (!entity) return false;
      const { angle = entity.angle, pitch = isPlayer(entity) ? entity.pitch : 0 } = place;
      const start = poseAt(map, { ...place, angle, pitch }, world, wanted !== undefined);
      const found = wanted ? nearestPlace(game, start, wanted) : start;
      if (!found) return false;
      const pose = { ...start, ...found };
      if (isPlayer(entity)) placePlayer(game, entity, wanted ? freePose(game, pose, entity, wanted) : pose);
      else {
        moveTo(game, entity, pose.x, pose.y, pose.z);
        turn(game, entity, wrap(angle));
      }
      return true;
    },
    walk(id, toward, speed) {
      const thing = thingById(game, id);
      if (!thing || (thing.health === 0 && isKillable(thing.traits))) return false;
      const stride = checkNumber(speed ?? thing.traits.speed ?? 0, 'speed', 0, MAX_SPEED) / TICKS_PER_SECOND;
      if (typeof toward === 'number') return advance(game, thing, checkNumber(toward, 'the angle'), stride);
      const [dx, dy] = [checkPlace(toward).x - thing.x, toward.y - thing.y];
      const left = length(dx, dy);
      if (left < ARRIVED) return advance(game, thing, thing.angle, 0);
      turn(game, thing, bearing(dx, dy));
      return advance(game, thing, thing.angle, Math.min(stride, left));
    },
    push(id, angle, cells) {
      const entity = entityById(game, id);
      if (entity) push(game, entity, checkNumber(angle, 'angle'), checkNumber(cells, 'cells', 0, 0.5));
    },
    update(id, changes) {
      const entity = entityById(game, id);
      if (!entity) return;
      // A crowd turns in every tick, so an update of the angle alone takes a fast path.
      let angle: number | undefined;
      let hasMore = false;
      for (const key in changes) {
        const value = changes[key as keyof Changes];
        checkField(entity, key, value);
        if (key === 'angle') angle = value as number;
        else hasMore = true;
      }
      if (hasMore && isPlayer(entity)) updatePlayer(game, entity, changes);
      else if (hasMore && !isPlayer(entity)) updateThing(game, entity, changes);
      if (angle !== undefined) turn(game, entity, angle);
      if (hasMore && changes.action !== undefined) begin(game, entity, changes.action);
    },
    shoot(id, shot, direction, damage) {
      if (typeof shot === 'object') checkKind(game, shot);
      const kind = typeof shot === 'object' ? shot : check(oneOf(content.shots), shot, 'shot');
      const { x: dx, y: dy, z: dz } = checkPoint(direction);
      checkNumber(damage, 'damage', 0);
      if (entityById(game, id)) emit(game, { type: 'shoot', by: id, kind, damage, dx, dy, dz });
    },
  };
}
