import { set } from '../../engine/sim/calls/change.ts';
import type { Session } from '../session/session.ts';
import type { Identity, Person } from './people.ts';
import type { Venue } from './venue.ts';

/** A connection, as the lobby needs it. */
export interface Caller extends Identity {
  readonly way: 'ssh' | 'web';
  /** Whether the link seems to be down, though it has not closed. */
  readonly silent: boolean;
  /** Whether the session is ending because its player chose to leave. */
  readonly quitting: boolean;
  end(reason: string): void;
}

interface ChatLine {
  /** None for what the server says. */
  readonly from?: string;
  readonly text: string;
}

const HISTORY = 50;
/** A player may say this many lines at once, and earns another in each `LINE_TIME` milliseconds. */
const BURST = 5;
const LINE_TIME = 2000;

/** A person while they are on the server. */
export class Visitor {
  readonly person: Person;
  readonly caller: Caller;
  readonly session: Session;
  /** What they have heard, oldest first. */
  readonly heard: ChatLine[] = [];
  /** None in the lobby. */
  venue?: Venue;
  /** When all that they have said will have been paid for. */
  private spokenUntil = -Infinity;
  private toldOfChat = false;

  constructor(person: Person, caller: Caller, session: Session) {
    this.person = person;
    this.caller = caller;
    this.session = session;
  }

  get name(): string {
    return this.session.name;
  }

  get chatHint(): string {
    const { keymap } = this.session;
    return `${keymap.legend('chat')} chats, and ${keymap.legend('who')} shows who is on the server.`;
  }

  rename(name: string): void {
    const { view } = this.session;
    this.session.name = name;
    if (view) set(view.game, view.player, 'name', name);
  }

  hear(text: string, from?: string): void {
    if (this.heard.push({ from, text }) > HISTORY) this.heard.shift();
    this.session.notify(from === undefined ? text : `${from}: ${text}`);
  }

  /** Once, when there is first someone to talk to. */
  tellOfChat(): void {
    if (!this.toldOfChat) this.session.notify(this.chatHint);
    this.toldOfChat = true;
  }

  /** Counts a line, a command or a guess at a room's code, unless that would be too many. */
  maySpeak(): boolean {
    const now = this.session.loop.clock.now();
    const until = Math.max(this.spokenUntil, now) + LINE_TIME;
    if (until > now + BURST * LINE_TIME) return false;
    this.spokenUntil = until;
    return true;
  }
}
