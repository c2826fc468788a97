import { type LoadedMap, loadNext } from '../maps/load.ts';
import { announce } from '../sim/messages.ts';
import { cleanName, cut, NAME_LENGTH } from './names.ts';
import { Room, type RoomOptions } from './room.ts';
import { Session, type SessionOptions } from './session.ts';

export interface LobbyOptions extends Pick<RoomOptions, 'seed' | 'peaceful'>, Pick<SessionOptions, 'fps' | 'quality'> {
  /** Gives each player a world of their own. */
  readonly solo?: boolean;
}

/** What a remote player brings. Pausing, saving and suspending are not among them. */
export type Guest = Pick<SessionOptions, 'input' | 'output' | 'link' | 'onFault' | 'env' | 'columns' | 'rows'> & {
  readonly name: string;
};

/** Takes in remote players: gives each a name of their own and a room, and tells the others there. */
export class Lobby {
  readonly sessions = new Set<Session>();
  private readonly map: LoadedMap;
  private readonly options: LobbyOptions;
  private shared?: Room;

  constructor(map: LoadedMap, options: LobbyOptions) {
    this.map = map;
    this.options = options;
    if (!options.solo) this.shared = this.createRoom();
  }

  admit(guest: Guest): Session {
    const { fps, quality } = this.options;
    // Otherwise the first party to finish a level would have finished it for everyone who ever comes after.
    if (this.shared?.size === 0 && this.shared.map !== this.map) this.shared = this.createRoom();
    const room = this.shared ?? this.createRoom();
    const name = this.unusedName(cleanName(guest.name));
    announce(room.game, `${name} joined.`);
    const session = new Session(room, { ...guest, name, fps, quality, sharesHost: true });
    this.sessions.add(session);
    session.ended.then(() => {
      this.sessions.delete(session);
      announce(room.game, `${name} left.`);
    });
    return session;
  }

  private createRoom(): Room {
    const { seed, peaceful, solo } = this.options;
    return new Room(this.map, { seed, peaceful, respawn: !solo, nextMap: loadNext });
  }

  private unusedName(wanted: string): string {
    const taken = new Set([...this.sessions].map(({ name }) => name));
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${cut(wanted, NAME_LENGTH - `-${n}`.length)}-${n}`;
    return name;
  }
}
