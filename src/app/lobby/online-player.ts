import { set } from '../../engine/sim/calls/change.ts';
import { rateLimit } from '../rate-limit.ts';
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
export const CHAT_HINT = 'Press {key:chat} to talk, or {key:who} to see who is here.';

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
  /** Five lines at once, and then one every two seconds. */
  private readonly chatLimit = rateLimit(5, 2000);
  private toldOfChat = false;

  constructor(account: Account, connection: Connection, session: Session) {
    this.account = account;
    this.connection = connection;
    this.session = session;
  }

  get name(): string {
    return this.session.name;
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
    if (!this.toldOfChat) this.session.notifyOfKeys(CHAT_HINT);
    this.toldOfChat = true;
  }

  /** Counts a chat line, a command or a room code against the rate limit, unless the limit has been reached. */
  maySpeak(): boolean {
    return this.chatLimit(this.session.loop.clock.now());
  }
}
