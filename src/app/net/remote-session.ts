// The server's side of a client that draws for itself. To the lobby it is a session like any other, but it sends what it
// is asked to show as data, and draws nothing.

import type { LoadedMap } from '../../engine/maps/load.ts';
import { set } from '../../engine/sim/calls/change.ts';
import type { Content } from '../../engine/sim/content.ts';
import type { Intent } from '../../engine/sim/intent.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import type { Widget } from '../../engine/sim/widgets.ts';
import type { Menu } from '../../engine/ui/menu.ts';
import { widgetsOf } from '../../engine/ui/widgets.ts';
import { speak } from '../lobby/chat.ts';
import type { Lobby } from '../lobby/lobby.ts';
import type { ChatLine, OnlinePlayer } from '../lobby/online-player.ts';
import { LineScene } from '../lobby/scenes/line.ts';
import { LobbyScene, sceneFor } from '../lobby/scenes/lobby.ts';
import { OnlinePlayScene } from '../lobby/scenes/online-play.ts';
import { whoRows } from '../lobby/scenes/who.ts';
import type { ServerRoom } from '../lobby/server-room.ts';
import { rateLimit } from '../rate-limit.ts';
import { MenuScene } from '../scenes/menu.ts';
import type { Loop } from '../session/loop.ts';
import type { Presenter } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { DeltaEncoder, Without } from './delta.ts';
import { InputQueue, isIdle } from './input-queue.ts';
import { packLevel } from './level.ts';
import { type ClientMessage, encodeMessage, encodeUpdate, type MenuData, parseClientMessage } from './protocol.ts';
import { RoomFeed } from './room-feed.ts';

/** The server's end of a WebSocket. */
export interface Channel {
  /** Bytes that have been sent and are not yet on their way. */
  readonly bufferedAmount: number;
  send(bytes: Uint8Array): void;
}

/** What only one client gets of each update. Nothing in it is rounded, since prediction starts from it. */
export interface OwnData {
  readonly player: PlayerState;
  readonly acknowledged: number;
  /** In milliseconds. */
  readonly roundTrip?: number;
  readonly widgets: readonly Widget[];
}

const UNSENT_OWN = new Set(['vision', 'lag', 'laterQuestions']);
/** Bytes. Past this, messages wait in the outbox, where a large map is shared and not copied. */
const MAX_BUFFERED = 64 * 1024;
/** A client that leaves this many messages unread is let go. That is over five minutes of updates. */
const MAX_OUTBOX = 8000;
/** Milliseconds: the least between two menus of the lobby or lists of players, and the most between two messages. */
const REFRESH = 200;
const KEEP_ALIVE = 1000;

/** A player who keeps changing rooms gets at most this share of the server's time for the packing of whole games. */
const GAME_TIME_SHARE = 0.1;
const TICKS_PER_LINK_CHECK = 10;
/** Milliseconds after which a hidden page counts as a silent connection. */
const HIDDEN_TIME = 3000;

const mapMessages = new WeakMap<LoadedMap, { readonly rules: Content['ownRules']; readonly parts: Uint8Array[] }>();

/** The message holds the rules' tables too, and two servers in one program may share a map but not their rules. */
export function mapMessage(map: LoadedMap, content: Content): Uint8Array[] {
  const rules = content.ownRules;
  const cached = mapMessages.get(map);
  if (cached?.rules.length === rules.length && cached.rules.every((rule, i) => rule === rules[i])) return cached.parts;
  const parts = encodeMessage({ type: 'map', ...packLevel(map, content) });
  mapMessages.set(map, { rules, parts });
  return parts;
}

const dataOf = ({ items, ...menu }: Menu): MenuData => ({
  ...menu,
  items: items.map(({ label, value, about, remove }) => ({ label, value, about, removable: remove !== undefined })),
});

export class RemoteSession extends Session {
  readonly inputs = new InputQueue();
  private readonly channel: Channel;
  /** Set with the first scene. */
  private lobby!: Lobby;
  private player!: OnlinePlayer;
  /** Each message as its parts, and how many of the first one's have been sent. */
  private readonly outbox: Uint8Array[][] = [];
  /** When the client's page was hidden, if it still is. */
  hiddenAt = Infinity;
  private partsSent = 0;
  private sentAt = 0;
  private nextGameAt = 0;
  /** For messages other than input: fifty at once, and then five a second. */
  private readonly requestLimit = rateLimit(50, 200);
  /** The last question that was put to the client. */
  private question?: MenuScene | LineScene;
  /** What the client has: its map, its game or else the lobby's menu, and its last line of chat. */
  private map?: LoadedMap;
  private following?: { feed: RoomFeed; count: number; player: PlayerState; encoder: DeltaEncoder };
  private menu?: { readonly json: string; readonly revision: number; readonly at: number };
  private chatLine?: ChatLine;

  constructor(loop: Loop, channel: Channel, { name, onFault }: SessionOptions) {
    const presenter: Presenter = {
      columns: 80,
      rows: 24,
      frames: 0,
      bytes: 0,
      roundTrip: undefined,
      present() {},
      forget() {},
    };
    super(loop, presenter, { name, onFault });
    this.channel = channel;
    presenter.present = (_, now) => this.synchronize(now);
    presenter.isStalled = () => this.inputs.isStalled;
  }

  /** What stands on the server for the client's scene in a room, or in the lobby if no room is given. */
  sceneFor(lobby: Lobby, player: OnlinePlayer, room?: ServerRoom): Scene {
    this.lobby = lobby;
    this.player = player;
    return room ? new RemotePlayScene(lobby, player, room) : new LobbyScene(lobby, player, true);
  }

  /** A menu or a line to type is shown by the client, which sends back only the answer. */
  override open(scene: Scene): void {
    if (scene instanceof LineScene) {
      const { prompt, keys, hint, longest } = scene.options;
      this.outbox.push(encodeMessage({ type: 'line', prompt, keys, hint, longest }));
      this.question = scene;
    } else if (scene instanceof MenuScene && !(scene instanceof LobbyScene)) {
      this.outbox.push(encodeMessage({ type: 'menu', menu: dataOf(scene.build()) }));
      this.question = scene;
    } else super.open(scene);
  }

  override notify(text: string): void {
    this.outbox.push(encodeMessage({ type: 'notice', text }));
  }

  override notifyOfKeys(text: string): void {
    this.outbox.push(encodeMessage({ type: 'notice', text, namesKeys: true }));
  }

  /** In milliseconds, as the transport has measured it. */
  setRoundTrip(roundTrip: number): void {
    Object.assign(this.presenter, { roundTrip: Math.round(roundTrip) });
  }

  /** There are no keys or notices to follow here, and this runs for hundreds of players. */
  override tick(now: number): void {
    this.guard(() => this.top?.tick?.(now));
  }

  /** For a link that names a private room. */
  enterByCode(code: string): void {
    this.guard(() => {
      const refusal = this.lobby.enterByCode(this.player, code);
      if (refusal) this.player.notify(refusal);
    });
  }

  /** Takes a message from the client. A damaged one is a fault, which ends only this session. */
  receive(text: string): void {
    if (this.running) this.guard(() => this.obey(parseClientMessage(text), this.loop.clock.now()));
  }

  private obey(message: ClientMessage, now: number): void {
    if (message.type === 'input') {
      this.inputs.add(message.intents, message.seen);
      if (!message.intents.every(isIdle)) this.activeAt = now;
      return;
    }
    if (!this.requestLimit(now)) throw new Error('too many messages');
    const { lobby, player, question } = this;
    if (message.type === 'who') this.outbox.push(encodeMessage({ type: 'who', rows: whoRows(lobby, player) }));
    else this.activeAt = now;
    if (message.type === 'say') speak(lobby, player, message.text);
    else if (message.type === 'hidden') this.hiddenAt = message.hidden ? now : Infinity;
    else if (message.type === 'lobby') lobby.enter(player);
    else if (message.type === 'quit') this.end();
    else if (message.type === 'line' && question instanceof LineScene) {
      this.question = undefined;
      question.options.enter([...message.text].slice(0, question.options.longest).join(''));
    } else if (message.type === 'choose') {
      const scene = message.menu === 'lobby' ? this.top : question;
      const items = scene instanceof MenuScene ? scene.build().items : [];
      // The menu may have changed since the client saw it.
      const item = [items[message.item], ...items].find((each) => each?.label === message.label);
      this.question = undefined;
      this.invalidate();
      if (message.remove) item?.remove?.();
      else item?.choose?.();
    }
  }

  /** Sends whatever the client lacks. */
  private synchronize(now: number): void {
    const { top, outbox, channel } = this;
    this.flush(now);
    if (top instanceof RemotePlayScene && !top.isAway) this.sendGame(top, now);
    else this.inputs.clear();
    if (top instanceof LobbyScene) this.sendLobby(top, now);
    this.sendChat();
    if (outbox.length === 0 && channel.bufferedAmount === 0 && now > this.sentAt + KEEP_ALIVE)
      outbox.push(encodeMessage({ type: 'alive' }));
    this.flush(now);
    if (outbox.length > MAX_OUTBOX) throw new Error('not reading');
  }

  private flush(now: number): void {
    const { outbox, channel } = this;
    while (outbox.length > 0 && channel.bufferedAmount < MAX_BUFFERED) {
      channel.send(outbox[0][this.partsSent++]);
      this.sentAt = now;
      if (this.partsSent < outbox[0].length) continue;
      this.partsSent = 0;
      outbox.shift();
    }
  }

  private sendGame({ room, view: { game, player } }: RemotePlayScene, now: number): void {
    const feed = this.following?.player === player ? this.following.feed : RoomFeed.of(game);
    feed.update();
    let { following } = this;
    let shared = feed.patch;
    if (following?.player === player && following.count === feed.count) return;
    if (following?.player !== player || following.count !== feed.count - 1) {
      // A whole game is large, so it waits until the last one has gone. It must also be of the feed's own tick.
      if (feed.ticks !== game.ticks || this.outbox.length > 0 || now < this.nextGameAt) return;
      if (this.map !== room.map) {
        this.outbox.push(mapMessage(room.map, game.content));
        this.map = room.map;
      }
      const startedAt = this.loop.clock.now();
      set(game, player, 'predicts', true);
      const code = this.player.room?.info.code;
      this.outbox.push(
        encodeMessage({
          type: 'game',
          edits: game.edits,
          explored: player.vision.memory,
          art: game.carried?.art,
          code,
        }),
      );
      following = { feed, count: 0, player, encoder: new DeltaEncoder() };
      this.following = following;
      this.menu = undefined;
      shared = feed.whole();
      this.nextGameAt = now + (this.loop.clock.now() - startedAt) / GAME_TIME_SHARE;
    }
    following.count = feed.count;
    const own: Record<keyof OwnData, unknown> = {
      player: new Without(player, UNSENT_OWN),
      acknowledged: this.inputs.acknowledged,
      roundTrip: this.presenter.roundTrip,
      widgets: widgetsOf(game, player),
    };
    this.outbox.push(encodeUpdate(shared, following.encoder.encode(own, true)));
  }

  private sendLobby(scene: LobbyScene, now: number): void {
    const { revision, menu: last } = this;
    if (last && (last.revision === revision || now < last.at + REFRESH)) return;
    const menu = dataOf(scene.build());
    this.menu = { json: JSON.stringify(menu), revision, at: now };
    this.following = undefined;
    if (this.menu.json !== last?.json) this.outbox.push(encodeMessage({ type: 'lobby', menu }));
  }

  private sendChat(): void {
    const { history } = this.player;
    if (history.at(-1) === this.chatLine) return;
    for (const line of history.slice(history.indexOf(this.chatLine as ChatLine) + 1))
      this.outbox.push(encodeMessage({ type: 'chat', ...line }));
    this.chatLine = history.at(-1);
  }
}

/** For a lobby whose players have terminals, clients, or both. */
export const sceneForAnyPlayer: typeof sceneFor = (lobby, player, room) =>
  player.session instanceof RemoteSession
    ? player.session.sceneFor(lobby, player, room)
    : sceneFor(lobby, player, room);

/** A seat in a room, played by the intents that a client sends. The client shows its own story and closing screen. */
class RemotePlayScene extends OnlinePlayScene {
  isAway = false;
  private ticks = 0;

  override intent(): Intent {
    const { game, player } = this.view;
    return (this.session as RemoteSession).inputs.next(game, player);
  }

  override tick(now: number): void {
    const isHidden = now > (this.session as RemoteSession).hiddenAt + HIDDEN_TIME;
    if (this.ticks++ % TICKS_PER_LINK_CHECK === 0) this.isAway = !this.followLink(isHidden);
    if (!this.isAway) this.protectIfStalled(now);
    RoomFeed.of(this.room.game).listen();
  }
}
