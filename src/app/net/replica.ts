// A client's copy of a server's game. It runs no rules: updates change it, and it is drawn like any other game.

import { assembleGame } from '../../engine/game.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { setBlock } from '../../engine/sim/calls/blocks.ts';
import { markChanged, writable } from '../../engine/sim/calls/change.ts';
import { moveTo, turn } from '../../engine/sim/calls/motion.ts';
import { remove, shine } from '../../engine/sim/calls/things.ts';
import { unpackEdit } from '../../engine/sim/edits.ts';
import { type EntityState, findPlayer, type Simulation } from '../../engine/sim/game.ts';
import type { Kind } from '../../engine/sim/kinds.ts';
import { makePlayer, type PlayerState } from '../../engine/sim/player.ts';
import { HOOKS } from '../../engine/sim/rule.ts';
import { updateVision } from '../../engine/sim/sight.ts';
import { freshState } from '../../engine/sim/state.ts';
import { makeThing, type ThingState } from '../../engine/sim/things.ts';
import { updateFov } from '../../engine/sim/vision.ts';
import { distance, turnTo, wrap } from '../../engine/world/math.ts';
import { type DecodedTable, DeltaDecoder, type Key } from './delta.ts';
import { type ServerMessage, TICKS_PER_UPDATE } from './protocol.ts';
import type { OwnData } from './remote-session.ts';
import type { SharedData, ThingData } from './room-feed.ts';

/** Others are drawn this many ticks in the past: the time between two updates, and two more for jitter. */
const INTERPOLATION_DELAY = TICKS_PER_UPDATE + 2;
/** Whoever moves further than this many cells between two updates has been teleported, and does not glide there. */
export const TELEPORT = 2;
/** The share of its error that the clock loses at each update, and the most ticks that it runs on without one. */
const CLOCK_CORRECTION = 0.1;
const MAX_CLOCK_LEAD = 4 * TICKS_PER_UPDATE;

const POSE = new Set<Key>(['x', 'y', 'z', 'angle']);

type Sample = Readonly<Record<'tick' | 'x' | 'y' | 'z' | 'angle', number>>;

/** The decoder changes its objects in place, so the game gets copies. */
function copy<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])) as T;
}

function assign(target: object, source: object, keys: Iterable<Key>): void {
  for (const key of keys) (target as DecodedTable)[key] = copy((source as DecodedTable)[key]);
}

export class Replica {
  readonly game: Simulation;
  /** This client's own, who is the first of the game's. */
  readonly player: PlayerState;
  readonly shared: SharedData;
  readonly own: OwnData;
  private readonly sharedDecoder = new DeltaDecoder();
  private readonly ownDecoder = new DeltaDecoder();
  private readonly kinds: Kind[] = [];
  /** Where each entity that is moving was at the last updates, oldest first. */
  private readonly trails = new Map<EntityState, Sample[]>();
  /** An estimate of the tick of an update that would arrive at this moment. */
  private clock: number;
  private lastTicks: number;

  /** `update` is the first one, which holds the whole state. */
  constructor(map: LoadedMap, { edits, explored, art }: ServerMessage & { type: 'game' }, update: Uint8Array) {
    this.ownDecoder.decode(this.sharedDecoder.decode(update));
    this.shared = this.sharedDecoder.value as unknown as SharedData;
    this.own = this.ownDecoder.value as unknown as OwnData;
    const { ticks, state } = this.shared;
    const { player } = this.own;
    this.player = makePlayer(player.id, player.name, player.number, player);
    Object.assign(this.player.vision.memory, explored);
    this.game = assembleGame(map, {
      ...freshState({ carried: { art } }),
      ...copy(state),
      ticks,
      edits,
      players: [this.player],
    });
    for (const hook of HOOKS) writable(this.game.rulesWith)[hook] = [];
    // Lava would otherwise hurt the predicted player, and only the server may say that.
    writable(this.game.rulesWith).damage = [{ id: 'client', damage: () => 0 }];
    this.clock = ticks;
    this.lastTicks = ticks;
    this.applyEntities();
    this.resetPlayer();
    updateVision(this.game, this.player);
  }

  /** The server's tick at which the others are drawn. */
  get shownTick(): number {
    return this.clock - INTERPOLATION_DELAY;
  }

  /** Applies all of an update but the client's own player and the movers, which are the prediction's. */
  apply(update: Uint8Array): void {
    const { game, shared, sharedDecoder, ownDecoder } = this;
    const { revision } = shared;
    const known = game.materials.length;
    ownDecoder.decode(sharedDecoder.decode(update));
    assign(game, shared.state, sharedDecoder.changedKeys(shared.state));
    game.world.materials.push(...game.materials.slice(known).flatMap((texture) => game.map.cube?.(texture) ?? []));
    for (const edit of shared.edits.map(unpackEdit)) setBlock(game, edit, edit.id);
    this.applyEntities();
    this.clock = Math.max(this.clock + (shared.ticks - this.clock) * CLOCK_CORRECTION, shared.ticks - MAX_CLOCK_LEAD);
    this.lastTicks = shared.ticks;
    writable(game).ticks = Math.max(game.ticks, shared.ticks);
    const ownChanged = ownDecoder.changedKeys(this.own).some((key) => key === 'player' || key === 'widgets');
    if (ownChanged || shared.revision !== revision) writable(game).animatedUntil = game.ticks + TICKS_PER_UPDATE;
  }

  /** Makes the client's own player just what the server last said. */
  resetPlayer(): void {
    const { player, own } = this;
    const keys = Object.keys({ ...player, ...own.player }).filter((key) => key !== 'vision' && key !== 'lag');
    assign(player, own.player, keys);
  }

  /** Moves the clock on by a tick, and the others to where they were at `shownTick`. */
  tick(): void {
    const { game, trails } = this;
    this.clock = Math.min(this.clock + 1, this.lastTicks + MAX_CLOCK_LEAD);
    if (game.ticks <= game.animatedUntil) markChanged(game);
    writable(game).ticks = Math.max(game.ticks, Math.floor(this.clock));
    const { shownTick } = this;
    for (const [entity, trail] of trails) {
      while (trail.length > 1 && trail[1].tick <= shownTick) trail.shift();
      const [from, to = from] = trail;
      const glides = from !== to && distance(from, to) <= TELEPORT;
      const share = glides ? Math.max((shownTick - from.tick) / (to.tick - from.tick), 0) : 0;
      const between = (axis: 'x' | 'y' | 'z'): number => from[axis] + (to[axis] - from[axis]) * share;
      moveTo(game, entity, between('x'), between('y'), between('z'));
      turn(game, entity, share === 0 ? from.angle : wrap(from.angle + turnTo(from.angle, to.angle) * share));
      if (trail.length === 1) trails.delete(entity);
    }
    // Walls cast shadows in a flashlight's beam by its holder's field of view.
    for (const other of game.players)
      if (other.flashlight && other !== this.player) updateFov(game.world, other.vision, other);
  }

  private applyEntities(): void {
    const { players, things } = this.shared;
    for (const id of this.sharedDecoder.changedKeys(players)) this.applyPlayer(Number(id), players[id]);
    for (const id of this.sharedDecoder.changedKeys(things)) this.applyThing(Number(id), things[id]);
  }

  private applyPlayer(id: number, data?: PlayerState): void {
    const { players } = writable(this.game);
    const player = findPlayer(this.game, id);
    if (player === this.player) return;
    if (player && data) this.applyFields(player, data, this.sharedDecoder.changedKeys(data));
    else if (data) players.push(Object.assign(makePlayer(id, data.name, data.number, data), copy(data)));
    else if (player) {
      players.splice(players.indexOf(player), 1);
      this.trails.delete(player);
    }
  }

  private applyThing(id: number, data?: ThingData): void {
    const { game } = this;
    let thing = game.things.get(id);
    if (!data) {
      if (!thing) return;
      // With no health it is not taken off the total of kills, which the server has done already.
      writable(thing).health = 0;
      remove(game, thing);
      this.trails.delete(thing);
      return;
    }
    const traits = this.kindOf(data.traits);
    if (!thing) {
      thing = makeThing(id, { ...data, kind: traits });
      this.addThing(thing);
    }
    const keys = this.sharedDecoder.changedKeys(data).filter((key) => key !== 'traits' && key !== 'lamp');
    this.applyFields(thing, data, keys);
    if (thing.lamp && (thing.traits !== traits || !data.lamp)) shine(game, thing, false);
    writable(thing).traits = traits;
    if (data.lamp && !thing.lamp) shine(game, thing, true);
  }

  /** Keeps the game's list in the order of ids. */
  private addThing(thing: ThingState): void {
    const { entities, things } = writable(this.game);
    entities.splice(entities.findLastIndex(({ id }) => id < thing.id) + 1, 0, thing);
    things.regions.get(thing.x, thing.y).push(thing);
  }

  private kindOf(traits: ThingData['traits']): Kind {
    if (typeof traits === 'string') return JSON.parse(traits);
    this.kinds[traits] ??= JSON.parse(this.shared.kinds[traits]);
    return this.kinds[traits];
  }

  /** A new position goes on the end of the entity's trail. Every other field changes at once. */
  private applyFields(entity: EntityState, data: Omit<Sample, 'tick'>, keys: readonly Key[]): void {
    const others = keys.filter((key) => !POSE.has(key));
    assign(entity, data, others);
    const sample = (tick: number, { x, y, z, angle }: Omit<Sample, 'tick'>): Sample => ({ tick, x, y, z, angle });
    const trail = this.trails.get(entity) ?? [sample(this.lastTicks, entity)];
    const last = trail[trail.length - 1];
    if (last.x === data.x && last.y === data.y && last.z === data.z && last.angle === data.angle) return;
    if (last.tick < this.lastTicks) trail.push(sample(this.lastTicks, last));
    trail.push(sample(this.shared.ticks, data));
    // A hidden page gets updates but no ticks.
    if (trail.length > MAX_CLOCK_LEAD) trail.shift();
    this.trails.set(entity, trail);
  }
}
