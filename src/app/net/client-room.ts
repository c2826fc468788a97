import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { IDLE, type Intent, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import type { Widget } from '../../engine/sim/widgets.ts';
import { CHUNK } from '../../engine/world/chunk.ts';
import { clamp } from '../../engine/world/math.ts';
import type { PlayedRoom } from '../scenes/play.ts';
import type { Participant, RoomListener } from '../session/room.ts';
import { Prediction } from './prediction.ts';
import { type ClientMessage, MAX_PENDING, MAX_TURN, type ServerMessage, TICKS_PER_UPDATE } from './protocol.ts';
import { Replica } from './replica.ts';

/** The intents that one connection has made. The server counts them from its first, through all rooms and levels. */
export class SentIntents {
  /** Those that the server has not acknowledged, oldest first. */
  readonly pending: Intent[] = [];
  private readonly send: (message: ClientMessage) => void;
  private acknowledged = 0;
  private batch: object[] = [];
  private seen = 0;

  constructor(send: (message: ClientMessage) => void) {
    this.send = send;
  }

  /** `seen` is the server's tick that the screen showed. */
  add(intent: Intent, seen: number): void {
    this.pending.push(intent);
    if (this.batch.length === 0) this.seen = Math.max(Math.round(seen), 0);
    // What is off or 0 is left out, but for an answer: 0 is the first choice.
    const given = Object.entries(intent).filter(([key, value]) => value || (value === 0 && !(key in IDLE)));
    if (this.batch.push(Object.fromEntries(given)) < TICKS_PER_UPDATE) return;
    this.send({ type: 'input', seen: this.seen, intents: this.batch });
    this.batch = [];
  }

  acknowledge(count: number): void {
    this.pending.splice(0, count - this.acknowledged);
    this.acknowledged = count;
  }
}

/** A server's room, as a client's `PlayScene` sees it. */
export class ClientRoom implements PlayedRoom {
  map!: LoadedMap;
  /** The code, if the room is private. */
  code?: string;
  private readonly listeners: readonly RoomListener[];
  private replica!: Replica;
  private prediction!: Prediction;
  private intents!: SentIntents;
  private participant?: Participant;
  private ticks = 0;

  /** Call `begin` before anything else. */
  constructor(listeners: readonly RoomListener[]) {
    this.listeners = listeners;
  }

  get game(): Simulation {
    return this.replica.game;
  }

  /** What the server's rules draw for this player. */
  get widgets(): readonly Widget[] {
    return this.replica.own.widgets;
  }

  /** In milliseconds, as the server has measured it. */
  get roundTrip(): number | undefined {
    return this.replica.own.roundTrip;
  }

  playerOf(): PlayerState {
    return this.replica.player;
  }

  join(participant: Participant): void {
    this.participant = participant;
  }

  leave(): void {
    this.participant = undefined;
  }

  /** Starts a game from its first update. */
  begin(map: LoadedMap, message: ServerMessage & { type: 'game' }, update: Uint8Array, intents: SentIntents): void {
    this.replica = new Replica(map, message, update);
    this.prediction = new Prediction(this.replica);
    this.map = map;
    this.code = message.code;
    this.intents = intents;
    this.correct();
    for (const listener of this.listeners) listener.started?.(this.game, map);
  }

  update(update: Uint8Array): void {
    this.replica.apply(update);
    this.correct();
    for (const listener of this.listeners) listener.ticked?.(this.game, new Map(), this.replica.shared.sounds);
  }

  tick(now: number): void {
    const { replica, intents, game } = this;
    if (this.participant && intents.pending.length < MAX_PENDING) {
      const { lag, turn, look, ...rest } = this.participant.intent(now);
      const intent = { ...rest, turn: clamp(turn, -MAX_TURN, MAX_TURN), look: clamp(look, -MAX_TURN, MAX_TURN) };
      intents.add(intent, replica.shownTick);
      this.prediction.advance(intent);
    }
    replica.tick();
    if (++this.ticks % TICKS_PER_SECOND === 0) game.world.stacks.keepNear([replica.player], game.map.sight + 2 * CHUNK);
  }

  private correct(): void {
    this.intents.acknowledge(this.replica.own.acknowledged);
    this.prediction.correct(this.intents.pending);
  }
}
