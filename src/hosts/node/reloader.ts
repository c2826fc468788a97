import type { Room, RoomListener } from '../../app/session/room.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { watchMap } from './watch.ts';

/** Keeps a room's map as its file is, for whichever room and map are being played. */
export class Reloader implements RoomListener {
  private readonly room: () => Room | undefined;
  private latest?: LoadedMap;
  private stop?: () => void;

  constructor(room: () => Room | undefined) {
    this.room = room;
  }

  started(_game: Simulation, map: LoadedMap): void {
    if (map.description === this.latest?.description) return;
    this.close();
    this.latest = map;
    this.stop = watchMap(map, map.options, (result) => {
      const room = this.room();
      if (!room) return;
      if (result instanceof MapError) {
        room.reloadError = result;
      } else {
        this.latest = result;
        room.reload(result);
      }
    });
  }

  close(): void {
    this.stop?.();
  }
}
