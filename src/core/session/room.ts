import type { LoadedMap } from '../maps/load.ts';
import { fits } from '../sim/body.ts';
import type { GameEvent } from '../sim/events.ts';
import { addPlayer, createGame, type Game, type GameOptions, removePlayer } from '../sim/game.ts';
import type { Intent } from '../sim/intent.ts';
import type { Pose } from '../sim/map.ts';
import { announce } from '../sim/messages.ts';
import type { Player } from '../sim/player.ts';
import { tick } from '../sim/tick.ts';
import { startClock } from './clock.ts';

/** Whoever plays one of a room's players. */
export interface Member {
  readonly name: string;
  /** Whether the game should stand still for this member. */
  readonly pausing: boolean;
  /** Called once a tick. */
  intent(now: number): Intent;
  /** Called after each round of ticks, also while the game stands still. */
  present(now: number): void;
}

/** How sound, recording and saving follow a room. */
export interface RoomListener {
  /** A game begins, with its first players in it. */
  started?(game: Game, map: LoadedMap): void;
  ticked?(game: Game, intents: readonly Intent[], events: readonly GameEvent[]): void;
}

export interface RoomOptions extends GameOptions {
  /** Where players begin on the first map, in place of its start. */
  readonly at?: Pose;
  /** The map that follows one that has been won, if there is one. */
  readonly nextMap?: (map: LoadedMap) => LoadedMap | undefined;
  readonly listeners?: readonly RoomListener[];
}

/** As much of a room as a session needs. A replay is another kind. */
export type Stage = Pick<Room, 'game' | 'problem' | 'playerOf' | 'join' | 'leave'>;

/** One game and those who play it. Its clock runs while anyone is in it. */
export class Room {
  map: LoadedMap;
  game: Game;
  /** Why a new version of the map could not be loaded. Members show it over the last good one. */
  problem?: Error;
  private readonly options: RoomOptions;
  /** In the order of `game.players`. */
  private readonly members: Member[] = [];
  private start?: Pose;
  private stopClock?: () => void;

  constructor(map: LoadedMap, options: RoomOptions = {}) {
    this.map = map;
    this.game = createGame(map, options);
    this.options = options;
    this.start = options.at;
  }

  get size(): number {
    return this.members.length;
  }

  /** A member's player, who is a new one in each game. */
  playerOf(member: Member): Player {
    return this.game.players[this.members.indexOf(member)];
  }

  join(member: Member): void {
    addPlayer(this.game, member.name, this.start);
    this.members.push(member);
    if (this.size > 1) return;
    if (this.game.ticks === 0) this.notify();
    this.stopClock = startClock((ticks, now) => this.beat(ticks, now));
  }

  leave(member: Member): void {
    if (!this.members.includes(member)) return;
    removePlayer(this.game, this.playerOf(member));
    this.members.splice(this.members.indexOf(member), 1);
    if (this.size === 0) this.stopClock?.();
  }

  /** Plays a new version of the map. Players stay where they are, unless that place is no longer free. */
  reload(map: LoadedMap): void {
    const before = this.game.players;
    this.begin(map, (game, i) => (isFree(game, before[i]) ? before[i] : undefined));
  }

  private beat(ticks: number, now: number): void {
    for (let i = 0; i < ticks && !this.members.some((member) => member.pausing); i++) {
      const intents = this.members.map((member) => member.intent(now));
      const events = tick(this.game, intents);
      for (const listener of this.options.listeners ?? []) listener.ticked?.(this.game, intents, events);
      if (events.some((event) => event.type === 'continue')) this.advance();
    }
    for (const member of this.members) member.present(now);
  }

  /** Takes everyone to the next map, or to the start of this one. */
  private advance(): void {
    let next: LoadedMap | undefined;
    let problem: string | undefined;
    try {
      if (this.game.outcome === 'won') next = this.options.nextMap?.(this.map);
    } catch (error) {
      problem = (error as Error).message.split('\n')[0];
    }
    if (next) this.start = undefined;
    this.begin(next ?? this.map, () => this.start);
    if (problem) announce(this.game, `The next map could not be loaded. ${problem}`);
  }

  private begin(map: LoadedMap, place: (game: Game, member: number) => Pose | undefined): void {
    const game = createGame(map, this.options);
    for (const [i, member] of this.members.entries()) addPlayer(game, member.name, place(game, i));
    this.map = map;
    this.game = game;
    this.problem = undefined;
    this.notify();
  }

  private notify(): void {
    for (const listener of this.options.listeners ?? []) listener.started?.(this.game, this.map);
  }
}

function isFree({ world }: Game, place: Pose): boolean {
  return world.contains(place.x, place.y) && fits(world, place);
}
