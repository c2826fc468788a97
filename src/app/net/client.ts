// A player of a server who draws on their own machine: the page, and `raycast-term join`.

import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Menu } from '../../engine/ui/menu.ts';
import { firstLineOf, printable } from '../../engine/world/text.ts';
import { type ChatLine, HISTORY } from '../lobby/online-player.ts';
import { LineScene } from '../lobby/scenes/line.ts';
import { MenuScene, openMenu } from '../scenes/menu.ts';
import type { RoomListener } from '../session/room.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { ClientRoom, SentIntents } from './client-room.ts';
import { BareMenuScene, ClientLobbyScene, ClientPlayScene, menuFrom, type ServerView } from './client-scenes.ts';
import { unpackLevel } from './level.ts';
import { type ClientMessage, type MenuData, MessageReader, PROTOCOL_VERSION, type ServerMessage } from './protocol.ts';

/** The client's end of a WebSocket. */
export interface Link {
  send(text: string): void;
  close(): void;
}

export interface LinkEvents {
  message(bytes: Uint8Array): void;
  /** With a reason, the server has ended or refused the connection on purpose. Without one, the link was lost. */
  closed(reason?: string): void;
}

export interface ClientOptions {
  /** The server's link, as `serve --web` prints it. It may have a `secret`, and the code of a `room`. */
  readonly url: string;
  readonly name: string;
  /** The secret number by which the server knows this player again. */
  readonly device: string;
  readonly listeners?: readonly RoomListener[];
  /** Opens a WebSocket. */
  connect(url: string, events: LinkEvents): Link;
  /** Called when the server has ended the game. By default the reason is shown, with an offer to join again. */
  onEnd?(reason: string): void;
}

/** Milliseconds before each try to join again. The last is repeated for as long as it takes. */
const RETRIES = [250, 1000, 2000, 3000];
/** Milliseconds without a message after which the link is taken as lost. The server sends one each second at least. */
const SILENCE = 10_000;
const WHO_REFRESH = 900;

/** What lasts as long as one WebSocket. */
interface ConnectionAttempt {
  readonly link: Link;
  readonly reader: MessageReader;
  readonly intents: SentIntents;
  heardAt: number;
  isOpen: boolean;
  map?: LoadedMap;
  /** A game whose first update is the next message. */
  game?: ServerMessage & { type: 'game' };
}

export class Client implements ServerView {
  readonly session: Session;
  readonly history: ChatLine[] = [];
  /** The scene to start the session with, or to replace its others with. The client joins when it opens. */
  readonly firstScene: Scene;
  /** The room that the player is in. */
  room?: ClientRoom;
  bytesReceived = 0;
  private readonly options: ClientOptions;
  private attempt?: ConnectionAttempt;
  private failures = 0;
  private retryAt = Infinity;
  private hasJoined = false;
  private lobby?: MenuData;
  /** The menu that says why there is no link, while it is shown. */
  private status?: Scene;
  private whoRows: readonly string[][] = [];
  private whoAskedAt = -Infinity;

  constructor(session: Session, options: ClientOptions) {
    this.session = session;
    this.options = options;
    const joining = this.statusScene(BareMenuScene, 'Joining…', [new URL(options.url).host]);
    this.firstScene = Object.assign(joining, { opened: () => this.start() });
  }

  /** The link that brings a friend into the player's private room. */
  get roomLink(): string | undefined {
    const link = new URL(this.options.url);
    link.searchParams.delete('name');
    link.searchParams.set('room', this.room?.code ?? '');
    return this.room?.code && link.href;
  }

  send(message: ClientMessage): void {
    if (this.attempt?.isOpen) this.attempt.link.send(JSON.stringify(message));
  }

  who(): readonly string[][] {
    const now = this.session.loop.clock.now();
    if (now > this.whoAskedAt + WHO_REFRESH) {
      this.whoAskedAt = now;
      this.send({ type: 'who' });
    }
    return this.whoRows;
  }

  tick(now: number): void {
    if (now >= this.retryAt) this.connect();
    if (this.attempt && now > this.attempt.heardAt + SILENCE) this.lose();
    if (this.attempt?.isOpen && !this.status) this.room?.tick(now);
  }

  private start(): void {
    const { session } = this;
    const { quit } = session;
    session.quit = () => {
      this.send({ type: 'quit' });
      quit();
    };
    session.loop.add(this);
    session.ended.then(() => {
      session.loop.remove(this);
      this.disconnect();
    });
    this.connect();
  }

  private connect(): void {
    const { url, name, device, connect } = this.options;
    const address = new URL('play', url);
    address.protocol = address.protocol.replace('http', 'ws');
    address.search = new URL(url).search;
    // After the first time, the server knows which room to go back to.
    if (this.hasJoined) address.searchParams.delete('room');
    for (const [key, value] of Object.entries({ version: `${PROTOCOL_VERSION}`, name, device }))
      address.searchParams.set(key, value);
    this.retryAt = Infinity;
    const attempt: ConnectionAttempt = {
      link: connect(address.href, {
        message: (bytes) => this.attempt === attempt && this.receive(attempt, bytes),
        closed: (reason) => this.attempt === attempt && (reason === undefined ? this.lose() : this.end(reason)),
      }),
      reader: new MessageReader(),
      intents: new SentIntents((message) => this.send(message)),
      heardAt: this.session.loop.clock.now(),
      isOpen: false,
    };
    this.attempt = attempt;
  }

  private disconnect(): void {
    const { attempt } = this;
    this.attempt = undefined;
    attempt?.link.close();
  }

  private lose(): void {
    this.disconnect();
    if (this.failures === 0) this.showStatus('The link is lost', ['Trying again…']);
    this.retryAt = this.session.loop.clock.now() + RETRIES[Math.min(this.failures++, RETRIES.length - 1)];
  }

  private end(reason: string): void {
    this.disconnect();
    if (!this.session.running) return;
    const choose = (): void => {
      this.failures = 0;
      this.showStatus('Joining…', []);
      this.connect();
    };
    if (this.options.onEnd) this.options.onEnd(printable(reason));
    else this.showStatus('Disconnected', [printable(reason)], [{ label: 'Join again', choose }]);
  }

  private statusScene(Type: typeof MenuScene, title: string, lines: string[], items: Menu['items'] = []): Scene {
    // Quitting is no item, since the use key would choose it for a player who has not yet seen the menu.
    const quit = (): void => this.session.quit();
    return new Type(this.session, () => ({ title, lines, items }), { escape: ['quit', quit] });
  }

  private showStatus(title: string, lines: string[], items?: Menu['items']): void {
    this.hideStatus();
    this.status = this.statusScene(MenuScene, title, lines, items);
    this.session.open(this.status);
  }

  private hideStatus(): void {
    if (this.status) this.session.close(this.status);
    this.status = undefined;
  }

  private receive(attempt: ConnectionAttempt, bytes: Uint8Array): void {
    if (!this.session.running) return;
    attempt.isOpen = true;
    this.bytesReceived += bytes.length;
    this.hasJoined = true;
    try {
      const message = attempt.reader.read(bytes);
      if (message instanceof Uint8Array) this.receiveUpdate(attempt, message);
      else if (message) this.receiveMessage(attempt, message);
    } catch (error) {
      this.end(`the server sent what this version cannot read: ${firstLineOf(error)}`);
    }
    // Only now, since a large map may have taken a while to read.
    attempt.heardAt = this.session.loop.clock.now();
  }

  private receiveUpdate(attempt: ConnectionAttempt, update: Uint8Array): void {
    const { game, map, intents } = attempt;
    if (!game || !map) {
      this.room?.update(update);
      return;
    }
    attempt.game = undefined;
    const room = this.room ?? new ClientRoom(this.options.listeners ?? []);
    room.begin(map, game, update, intents);
    this.arrive();
    if (!this.room) this.session.replace(new ClientPlayScene(this, room));
    this.room = room;
    this.lobby = undefined;
  }

  private receiveMessage(attempt: ConnectionAttempt, message: ServerMessage): void {
    const { session, history } = this;
    if (message.type === 'map') attempt.map = unpackLevel(message);
    else if (message.type === 'game') attempt.game = message;
    else if (message.type === 'lobby') this.showLobby(message.menu);
    else if (message.type === 'menu') openMenu(session, (close) => menuFrom(this, message.menu, 'menu', close));
    else if (message.type === 'line')
      session.open(new LineScene(session, { ...message, enter: (text) => this.send({ type: 'line', text }) }));
    else if (message.type === 'notice') session[message.namesKeys ? 'notifyOfKeys' : 'notify'](message.text);
    else if (message.type === 'chat' && history.push(message) > HISTORY) history.shift();
    else if (message.type === 'who') this.whoRows = message.rows;
    if (message.type !== 'alive') session.invalidate();
  }

  private showLobby(lobby: MenuData): void {
    const isNew = !this.lobby;
    this.lobby = lobby;
    this.room = undefined;
    this.arrive();
    if (isNew) this.session.replace(new ClientLobbyScene(this, () => this.lobby ?? lobby));
  }

  private arrive(): void {
    this.failures = 0;
    this.hideStatus();
  }
}
