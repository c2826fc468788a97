// The part of a game's state that every client in its room gets. It is encoded once for them all.

import { blockOf, packEdit, unpackEdit } from '../../engine/sim/edits.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import { type Simulation, stateOf } from '../../engine/sim/game.ts';
import type { Kind } from '../../engine/sim/kinds.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import type { State } from '../../engine/sim/state.ts';
import type { ThingState } from '../../engine/sim/things.ts';
import { DeltaEncoder, type Key, PartialTable, Without } from './delta.ts';
import { TICKS_PER_UPDATE } from './protocol.ts';

// Every field is sent unless it is listed here, so a new one reaches clients with no more work. Those that are left out
// are private, are of no use for drawing, or are sent in another form.
const fields = <T>(...names: (keyof T & string)[]): ReadonlySet<Key> => new Set(names);
// biome-ignore format: several to a line
const UNSENT_STATE = fields<State>(
  'ruleData', 'carried', 'draws', 'serial', 'awake', 'ticks', 'players', 'entities', 'edits',
);
// biome-ignore format: several to a line
const UNSENT_PLAYER = fields<PlayerState>(
  'vision', 'messages', 'question', 'laterQuestions', 'prompt', 'lag', 'held', 'bumped', 'rise', 'ground', 'eyeLag',
  'pressedAt', 'usedAt', 'hitAt', 'builtAt', 'hurtFrom',
);
const UNSENT_THING = fields<ThingState>(
  'id',
  'kind',
  'name',
  'home',
  'order',
  'awake',
  'readyAt',
  'spoken',
  'rise',
  'ground',
);

/** Things that seem unchanged are still compared in full, this many at each update, in turn. */
const SWEEP = 16;
/** Past this many kinds, a thing carries its own, so that a rule that makes ever new ones cannot fill the memory. */
const MAX_KINDS = 4096;

/** A thing as it is sent. `traits` is an index of `kinds`, or else JSON. */
export type ThingData = Omit<ThingState, 'traits' | 'lamp'> & { traits: number | string; lamp: boolean };

/** What a client decodes from a feed. */
export interface SharedData {
  readonly ticks: number;
  /** It changes when the picture may have. */
  readonly revision: number;
  readonly state: Partial<State>;
  readonly players: Readonly<Record<Key, PlayerState>>;
  /** Each as JSON. */
  readonly kinds: Readonly<Record<number, string>>;
  readonly things: Readonly<Record<Key, ThingData>>;
  /** Since the last update: the blocks that have changed, as packed edits, and the sounds that have been made. */
  readonly edits: readonly number[];
  readonly sounds: readonly GameEvent[];
}

/** The fields of a thing that show at once, as they were at the last update. */
const watch = ({ id, x, y, z, angle, action, since, health, hurtAt, solid, traits, lamp }: ThingState) =>
  // `resend` is set for one more update, in which the numbers that were rounded are sent exactly.
  ({ id, x, y, z, angle, action, since, health, hurtAt, solid, traits, lamp, resend: true });
type Watched = ReturnType<typeof watch>;

const looksSame = (a: Watched, b: ThingState): boolean =>
  a.x === b.x &&
  a.y === b.y &&
  a.z === b.z &&
  a.angle === b.angle &&
  a.action === b.action &&
  a.since === b.since &&
  a.health === b.health &&
  a.hurtAt === b.hurtAt &&
  a.solid === b.solid &&
  a.traits === b.traits &&
  a.lamp === b.lamp;

const feeds = new WeakMap<Simulation, RoomFeed>();

export class RoomFeed {
  /** How many updates there have been, the tick of the last one, and its patch. */
  count = 0;
  ticks = -Infinity;
  patch: Uint8Array = new Uint8Array(0);
  private readonly game: Simulation;
  private readonly encoder = new DeltaEncoder();
  private readonly kinds = new Map<string, number>();
  private readonly kindOfTraits = new WeakMap<Kind, number | string>();
  /** In the order of their ids, like the game's own list. */
  private watched: Watched[] = [];
  private edits: readonly number[];
  private cellsChanged = false;
  private sounds: GameEvent[] = [];
  private events?: readonly GameEvent[];
  private eventsRead = 0;

  static of(game: Simulation): RoomFeed {
    const feed = feeds.get(game) ?? new RoomFeed(game);
    feeds.set(game, feed);
    return feed;
  }

  private constructor(game: Simulation) {
    this.game = game;
    this.edits = game.edits.slice();
    game.watchers.push({
      lampChanged() {},
      cellChanged: () => {
        this.cellsChanged = true;
      },
    });
  }

  /** Takes note of the sounds of the last tick. Call it at least once a tick. */
  listen(): void {
    const { events } = this.game;
    if (events !== this.events) this.eventsRead = 0;
    this.events = events;
    for (; this.eventsRead < events.length; this.eventsRead++) {
      if (events[this.eventsRead].type === 'sound') this.sounds.push(events[this.eventsRead]);
    }
  }

  /** Makes the next patch, if it is due. */
  update(): void {
    const { game } = this;
    if (game.ticks < this.ticks + TICKS_PER_UPDATE) return;
    this.listen();
    const kinds = new PartialTable();
    const things = this.changedThings(kinds);
    const data: Record<keyof SharedData, unknown> = {
      ticks: game.ticks,
      revision: game.revision,
      state: new Without(stateOf(game), UNSENT_STATE),
      players: new Map(game.players.map((player) => [player.id, new Without(player, UNSENT_PLAYER)])),
      kinds,
      things,
      edits: this.changedBlocks(),
      sounds: this.sounds.splice(0),
    };
    this.patch = this.encoder.encode(data, this.count === 0).slice();
    this.ticks = game.ticks;
    this.count++;
  }

  /** The patch for a client that has had none of the others. */
  whole(): Uint8Array {
    return this.encoder.encodeAll().slice();
  }

  private changedThings(kinds: PartialTable): PartialTable {
    const { entities } = this.game;
    const { watched: before } = this;
    const changes = new PartialTable();
    const sweepFrom = (this.count * SWEEP) % entities.length;
    let next = 0;
    this.watched = entities.map((thing, index) => {
      for (; next < before.length && before[next].id < thing.id; next++) changes.set(before[next].id, undefined);
      const old = before[next]?.id === thing.id ? before[next++] : undefined;
      const isSame = old !== undefined && looksSame(old, thing);
      if (isSame && !old.resend && (index < sweepFrom || index >= sweepFrom + SWEEP)) return old;
      const data: ThingData = { ...thing, traits: this.kindOf(thing.traits, kinds), lamp: thing.lamp !== undefined };
      changes.set(thing.id, new Without(data, UNSENT_THING));
      if (!isSame) return watch(thing);
      old.resend = false;
      return old;
    });
    for (; next < before.length; next++) changes.set(before[next].id, undefined);
    return changes;
  }

  private kindOf(traits: Kind, added: PartialTable): number | string {
    const known = this.kindOfTraits.get(traits);
    if (known !== undefined) return known;
    const json = JSON.stringify(traits);
    if (!this.kinds.has(json) && this.kinds.size < MAX_KINDS) {
      added.set(this.kinds.size, json);
      this.kinds.set(json, this.kinds.size);
    }
    const kind = this.kinds.get(json) ?? json;
    this.kindOfTraits.set(traits, kind);
    return kind;
  }

  /** An entry of `edits` may also have moved or gone, so the world itself says what each such block now is. */
  private changedBlocks(): number[] {
    if (!this.cellsChanged) return [];
    this.cellsChanged = false;
    const { edits, world } = this.game;
    const blocks = new Map<number, number>();
    for (let i = 0; i < Math.max(edits.length, this.edits.length); i++) {
      if (edits[i] === this.edits[i]) continue;
      for (const edit of [edits[i], this.edits[i]]) if (edit !== undefined) blocks.set(blockOf(edit), edit);
    }
    if (blocks.size > 0) this.edits = edits.slice();
    return [...blocks.values()].map(unpackEdit).map((at) => packEdit({ ...at, id: world.get(at.x, at.y, at.z) }, true));
  }
}
