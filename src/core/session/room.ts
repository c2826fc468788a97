import { createGame, type GameOptions } from '../game.ts';
import type { LoadedMap } from '../maps/load.ts';
import { fits } from '../sim/body.ts';
import { addPlayer, removePlayer } from '../sim/calls/players.ts';
import type { GameEvent } from '../sim/events.ts';
import type { Game } from '../sim/game.ts';
import type { Intent } from '../sim/intent.ts';
import type { Pose } from '../sim/map.ts';
import type { Player } from '../sim/player.ts';
import { step } from '../sim/step.ts';
import type { Loop } from './loop.ts';

/** Whoever plays one of a room's players. */
export interface Member {
  readonly name: string;
  /** Whether the game should stand still for this member. */
  readonly pausing: boolean;
  /** Called once a tick. */
  intent(now: number): Intent;
  notify(text: string): void;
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

/** One game and those who play it. It is in the loop while anyone is in it. */
export class Room {
  map: LoadedMap;
  game: Game;
  /** Why a new version of the map could not be loaded. Members show it over the last good one. */
  problem?: Error;
  private readonly loop: Loop;
  private readonly options: RoomOptions;
  /** Each member's player, who is a new one in each game. */
  private readonly members = new Map<Member, Player>();
  private start?: Pose;

  constructor(loop: Loop, map: LoadedMap, options: RoomOptions = {}) {
    this.loop = loop;
    this.map = map;
    this.game = createGame(map, options);
    this.options = options;
    this.start = options.at;
  }

  get size(): number {
    return this.members.size;
  }

  playerOf(member: Member): Player {
    return this.members.get(member) as Player;
  }

  join(member: Member, at = this.start): void {
    this.members.set(member, addPlayer(this.game, member.name, at));
    if (this.size > 1) return;
    if (this.game.ticks === 0) this.introduce();
    this.loop.add(this);
  }

  leave(member: Member): void {
    const player = this.members.get(member);
    if (!player) return;
    removePlayer(this.game, player);
    this.members.delete(member);
    if (this.size === 0) this.loop.remove(this);
  }

  /** Shows every member a notice. It is no part of the game. */
  notify(text: string): void {
    for (const member of this.members.keys()) member.notify(text);
  }

  /** Plays a new version of the map. Players stay where they are, unless that place is no longer free. */
  reload(map: LoadedMap): void {
    this.begin(map, (game, before) => (isFree(game, before) ? before : undefined));
  }

  tick(now: number): void {
    for (const member of this.members.keys()) if (member.pausing) return;
    const intents = [...this.members.keys()].map((member) => member.intent(now));
    const events = step(this.game, new Map([...this.members.values()].map(({ id }, index) => [id, intents[index]])));
    for (const listener of this.options.listeners ?? []) listener.ticked?.(this.game, intents, events);
    if (events.some((event) => event.type === 'continue')) this.advance();
  }

  /** Takes everyone to the next map, or to the start of this one with all that they have built in it. */
  private advance(): void {
    let next: LoadedMap | undefined;
    let problem: string | undefined;
    try {
      if (this.game.outcome === 'won') next = this.options.nextMap?.(this.map);
    } catch (error) {
      problem = (error as Error).message.split('\n')[0];
    }
    if (next) this.start = undefined;
    this.begin(next ?? { ...this.map, changes: this.game.world.changes() }, () => this.start);
    if (problem) this.notify(`The next map could not be loaded. ${problem}`);
  }

  private begin(map: LoadedMap, place: (game: Game, before: Player) => Pose | undefined): void {
    const game = createGame(map, this.options);
    for (const [member, before] of this.members)
      this.members.set(member, addPlayer(game, member.name, place(game, before)));
    this.map = map;
    this.game = game;
    this.problem = undefined;
    this.introduce();
  }

  private introduce(): void {
    for (const listener of this.options.listeners ?? []) listener.started?.(this.game, this.map);
  }
}

function isFree({ world }: Game, place: Pose): boolean {
  return world.contains(place.x, place.y) && fits(world, place);
}
