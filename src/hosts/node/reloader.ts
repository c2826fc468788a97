import { type LoadedMap, MapError, type MapOptions } from '../../core/maps/load.ts';
import type { Room, RoomListener } from '../../core/session/room.ts';
import type { Game } from '../../core/sim/game.ts';
import { watchMap } from './watch.ts';

/** Keeps a room's map as its file is, for whichever map is being played. */
export class Reloader implements RoomListener {
  private readonly room: Room;
  private options: MapOptions;
  private latest: LoadedMap;
  private stop: () => void;

  /** `options` are those that the room's first map was loaded with. */
  constructor(room: Room, options: MapOptions) {
    this.room = room;
    this.options = options;
    this.latest = room.map;
    this.stop = this.watch();
  }

  started(_game: Game, map: LoadedMap): void {
    if (map.description === this.latest.description) return;
    this.stop();
    this.options = {};
    this.latest = map;
    this.stop = this.watch();
  }

  close(): void {
    this.stop();
  }

  private watch(): () => void {
    return watchMap(this.latest, this.options, (result) => {
      if (result instanceof MapError) {
        this.room.problem = result;
      } else {
        this.latest = result;
        this.room.reload(result);
      }
    });
  }
}
