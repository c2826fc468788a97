import { cloneGame, createGame, gameLike, nextGame, resumeGame, type SimulationOptions } from '../../engine/game.ts';
import { healthToCarry } from '../../engine/maps/carry.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import { fits } from '../../engine/sim/body.ts';
import { keepBuilt } from '../../engine/sim/calls/blocks.ts';
import {
  addPlayer,
  freePose,
  placePlayer,
  recover,
  removePlayer,
  restorePlayer,
} from '../../engine/sim/calls/players.ts';
import { setDifficulty } from '../../engine/sim/calls/progress.ts';
import { isBuilt } from '../../engine/sim/edits.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import { findPlayer, type Simulation } from '../../engine/sim/game.ts';
import type { Intent } from '../../engine/sim/intent.ts';
import type { Pose } from '../../engine/sim/map.ts';
import type { PlayerId, PlayerState } from '../../engine/sim/player.ts';
import type { Difficulty } from '../../engine/sim/state.ts';
import { step } from '../../engine/sim/step.ts';
import { firstLineOf } from '../../engine/world/text.ts';
import type { Loop } from './loop.ts';

/** Whoever plays one of a room's players. */
export interface Participant {
  readonly name: string;
  /** Whether the game should stand still for this participant. */
  readonly pausing: boolean;
  /** Called once a tick. */
  intent(now: number): Intent;
  notify(text: string): void;
}

/** How sound, recording and saving follow a room. */
export interface RoomListener {
  /** A game begins or is carried on from a snapshot, with its first players in it. */
  started?(game: Simulation, map: LoadedMap): void;
  ticked?(game: Simulation, intents: ReadonlyMap<PlayerId, Intent>, events: readonly GameEvent[]): void;
}

/** What players built in a level, as packed edits. */
export interface Building {
  readonly map: LoadedMap;
  readonly edits: readonly number[];
}

export interface RoomOptions extends SimulationOptions {
  /** Where players begin on the first map, in place of its start. */
  readonly at?: Pose;
  /** A snapshot to carry on from. Its players stay in it, for participants to take over. */
  readonly from?: unknown;
  /** Or the game itself. */
  readonly game?: Simulation;
  /** For one player's own room: they stay in the game when it is left, so that it can still be read. */
  readonly keepsPlayers?: boolean;
  /** The map to begin again from once the last level is won. By default, that level itself. */
  readonly firstMap?: () => LoadedMap;
  /** What was built in other levels before the game was saved. */
  readonly buildings?: readonly Building[];
  readonly listeners?: readonly RoomListener[];
}

/** One game and those who play it. It is in the loop while anyone is in it. */
export class Room {
  map: LoadedMap;
  game: Simulation;
  /** Why a new version of the map could not be loaded. Participants show it over the last good one. */
  reloadError?: Error;
  /** What was built in the levels that have been left, by map id. It is put back when a level is played again. */
  readonly buildings: Map<string, Building>;
  private readonly loop: Loop;
  private readonly options: RoomOptions;
  /** Each participant's player, who is a new one in each game. */
  private readonly participants = new Map<Participant, PlayerState>();
  private start?: Pose;
  private introduced = false;

  constructor(loop: Loop, map: LoadedMap, options: RoomOptions = {}) {
    this.loop = loop;
    this.map = map;
    this.game =
      options.game ??
      (options.from === undefined ? createGame(map, options) : resumeGame(map, options.from, options.rules));
    this.options = options;
    this.start = options.at;
    this.buildings = new Map(options.buildings?.map((building) => [building.map.id, building]));
  }

  get size(): number {
    return this.participants.size;
  }

  /** Whether players have built anything, in any level. */
  get built(): boolean {
    return this.buildings.size > 0 || this.game.edits.some(isBuilt);
  }

  playerOf(participant: Participant): PlayerState {
    return this.participants.get(participant) as PlayerState;
  }

  /** Adds a player for a participant, or gives them one who is already in the game. */
  join(participant: Participant, player = addPlayer(this.game, participant.name, this.start)): void {
    this.participants.set(participant, player);
    if (!this.introduced) this.introduce();
    this.loop.add(this);
  }

  leave(participant: Participant): void {
    const player = this.participants.get(participant);
    if (!player) return;
    if (!this.options.keepsPlayers) removePlayer(this.game, player);
    this.participants.delete(participant);
    if (this.size === 0) this.loop.remove(this);
  }

  /** Shows every participant a notice. It is no part of the game. */
  notify(text: string): void {
    for (const participant of this.participants.keys()) participant.notify(text);
  }

  /** Plays a new version of the map. Players stay where they are, unless that place is no longer free. */
  reload(map: LoadedMap): void {
    this.replay(map, (game, before) => (isFree(game, before) ? before : undefined));
  }

  /** Takes everyone to the start of a map, carrying nothing. What was built there is still there. */
  goTo(map: LoadedMap): void {
    this.start = undefined;
    this.begin(gameLike(this.game, map, { ...this.options, carried: undefined }));
  }

  /** Like `goTo`, but drops all that was built, in every level. */
  restart(map: LoadedMap): void {
    this.game = createGame(map, this.options);
    this.buildings.clear();
    this.goTo(map);
  }

  /** Goes back to a checkpoint: a snapshot that has all the participants' players. They keep what they have built and explored since. */
  restore(snapshot: unknown): void {
    const game = resumeGame(this.map, snapshot, this.options.rules);
    keepBuilt(game, this.game);
    for (const player of game.players) {
      placePlayer(game, player, freePose(game, player, player));
      if (player.health > 0) recover(game, player);
    }
    this.carryOn(game);
  }

  /** Listeners see this as a new game, so that a recording stays true. */
  changeDifficulty(difficulty: Difficulty): void {
    const game = cloneGame(this.game);
    setDifficulty(game, difficulty);
    this.carryOn(game);
  }

  tick(now: number): void {
    for (const participant of this.participants.keys()) if (participant.pausing) return;
    const intents = new Map<PlayerId, Intent>();
    for (const [participant, { id }] of this.participants) intents.set(id, participant.intent(now));
    const events = step(this.game, intents);
    for (const listener of this.options.listeners ?? []) listener.ticked?.(this.game, intents, events);
    if (events.some((event) => event.type === 'continue')) this.advance();
  }

  /** Takes everyone to the next level if this one is won, and otherwise to its start. */
  advance(): void {
    const { game, options } = this;
    let next: Simulation | undefined;
    try {
      if (game.outcome === 'won') next = nextGame(game, options);
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      this.replay(this.map, () => this.start);
      this.notify(`The next map could not be loaded. ${firstLineOf(error)}`);
      return;
    }
    if (next) {
      this.start = undefined;
      this.begin(next, (before) => healthToCarry(game, before));
    } else if (game.outcome === 'won' && options.firstMap) this.goTo(options.firstMap());
    else this.replay(this.map, () => this.start);
  }

  /** Begins this level again, with what players brought to it. */
  private replay(map: LoadedMap, place: (game: Simulation, before: PlayerState) => Pose | undefined): void {
    const { carried } = this.game;
    const game = gameLike(this.game, map, { ...this.options, carried });
    this.begin(
      game,
      (before) => carried && before.carriedHealth,
      (before) => place(game, before),
    );
  }

  /** Moves everyone into a new game. Each function is given a participant's player in the last game. */
  private begin(
    game: Simulation,
    health?: (before: PlayerState) => number | undefined,
    place?: (before: PlayerState) => Pose | undefined,
  ): void {
    const map = game.map as LoadedMap;
    const edits = this.game.edits.filter(isBuilt);
    if (edits.length > 0) this.buildings.set(this.map.id, { map: this.map, edits });
    const building = this.buildings.size > 0 && this.buildings.get(map.id);
    if (building) {
      keepBuilt(game, { ...game, edits: building.edits });
      this.buildings.delete(map.id);
    }
    for (const [participant, before] of this.participants) {
      this.participants.set(participant, addPlayer(game, participant.name, place?.(before), health?.(before)));
    }
    this.map = map;
    this.game = game;
    this.reloadError = undefined;
    this.introduce();
  }

  private carryOn(game: Simulation): void {
    for (const [participant, { id, vision }] of this.participants) {
      const player = findPlayer(game, id) as PlayerState;
      restorePlayer(game, player, { explored: vision.memory });
      this.participants.set(participant, player);
    }
    this.game = game;
    this.introduce();
  }

  private introduce(): void {
    this.introduced = true;
    for (const listener of this.options.listeners ?? []) listener.started?.(this.game, this.map);
  }
}

function isFree({ world }: Simulation, place: Pose): boolean {
  return world.contains(place.x, place.y) && fits(world, place);
}
