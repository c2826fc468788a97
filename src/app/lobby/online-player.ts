import type { Keymap } from '../../engine/input/bindings.ts';
import { set } from '../../engine/sim/calls/change.ts';
import type { Session } from '../session/session.ts';
import type { Account, Identity } from './accounts.ts';
import type { ServerRoom } from './server-room.ts';

/** A connection, as the lobby needs it. */
export interface Connection extends Identity {
  readonly transport: 'ssh' | 'web';
  /** Whether the connection has stopped answering, though it has not closed. */
  readonly silent: boolean;
  /** Whether the session is ending because its player chose to leave. */
  readonly quitting: boolean;
  end(reason: string): void;
}

export interface ChatLine {
  /** Undefined for a message from the server. */
  readonly from?: string;
  readonly text: string;
}

export const HISTORY = 50;
/** A player may say this many lines at once, and earns another in each `LINE_TIME` milliseconds. */
const BURST = 5;
const LINE_TIME = 2000;

export const chatHint = (keymap: Keymap): string =>
  keymap.device === 'touch'
    ? 'Tap Chat to talk, or Who to see who is here.'
    : `${keymap.legend('chat')} chats, and ${keymap.legend('who')} shows who is on the server.`;

/** A player who is connected to the server. */
export class OnlinePlayer {
  readonly account: Account;
  readonly connection: Connection;
  readonly session: Session;
  /** The chat history, oldest first. */
  readonly history: ChatLine[] = [];
  /** The ids of the rooms that this connection has been in. */
  readonly visited = new Set<string>();
  /** Undefined while they are in the lobby. */
  room?: ServerRoom;
  /** The rate limit's clock: each line moves it on by `LINE_TIME`. */
  private spokenUntil = -Infinity;
  private toldOfChat = false;

  constructor(account: Account, connection: Connection, session: Session) {
    this.account = account;
    this.connection = connection;
    this.session = session;
  }

  get name(): string {
    return this.session.name;
  }

  get chatHint(): string {
    return chatHint(this.session.keymap);
  }

  rename(name: string): void {
    const { view } = this.session;
    this.session.name = name;
    if (view) set(view.game, view.player, 'name', name);
  }

  /** Shows a notice, and keeps it in the chat history. */
  notify(text: string, from?: string): void {
    if (this.history.push({ from, text }) > HISTORY) this.history.shift();
    this.session.notify(from === undefined ? text : `${from}: ${text}`);
  }

  /** Shows the keys for chat once, when there is first someone to talk to. */
  tellOfChat(): void {
    if (!this.toldOfChat) this.session.notify(this.chatHint);
    this.toldOfChat = true;
  }

  /** Counts a chat line, a command or a room code against the rate limit, unless the limit has been reached. */
  maySpeak(): boolean {
    const now = this.session.loop.clock.now();
    const until = Math.max(this.spokenUntil, now) + LINE_TIME;
    if (until > now + BURST * LINE_TIME) return false;
    this.spokenUntil = until;
    return true;
  }
}
