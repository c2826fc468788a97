import { type LoadedMap, loadNext } from '../maps/load.ts';
import type { Loop } from './loop.ts';
import { cleanName, cut, NAME_LENGTH } from './names.ts';
import { Room, type RoomOptions } from './room.ts';
import { PlayScene } from './scenes/play.ts';
import type { Session } from './session.ts';

export interface LobbyOptions extends Pick<RoomOptions, 'seed' | 'peaceful'> {
  /** Gives each player a world of their own. */
  readonly solo?: boolean;
}

/** Takes in remote players: gives each a name of their own and a room, and tells the others there. */
export class Lobby {
  readonly sessions = new Set<Session>();
  readonly loop: Loop;
  private readonly map: LoadedMap;
  private readonly options: LobbyOptions;
  private shared?: Room;

  constructor(loop: Loop, map: LoadedMap, options: LobbyOptions) {
    this.loop = loop;
    this.map = map;
    this.options = options;
    if (!options.solo) this.shared = this.createRoom();
  }

  /** Starts a session that has the name its player asked for. */
  admit(session: Session): void {
    // Otherwise the first party to finish a level would have finished it for everyone who ever comes after.
    if (this.shared?.size === 0 && this.shared.map !== this.map) this.shared = this.createRoom();
    const room = this.shared ?? this.createRoom();
    const name = this.unusedName(cleanName(session.name));
    room.notify(`${name} joined.`);
    session.name = name;
    session.start(new PlayScene(session, room));
    this.sessions.add(session);
    session.ended.then(() => {
      this.sessions.delete(session);
      room.notify(`${name} left.`);
    });
  }

  private createRoom(): Room {
    const { seed, peaceful, solo } = this.options;
    return new Room(this.loop, this.map, { seed, peaceful, respawn: !solo, nextMap: loadNext });
  }

  private unusedName(wanted: string): string {
    const taken = new Set([...this.sessions].map(({ name }) => name));
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${cut(wanted, NAME_LENGTH - `-${n}`.length)}-${n}`;
    return name;
  }
}
