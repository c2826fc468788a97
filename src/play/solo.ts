import { type LoadedMap, loadNext, type MapOptions } from '../maps/load.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { Room, type RoomOptions } from './room.ts';

export interface SoloOptions
  extends Omit<LocalOptions, 'save'>,
    Pick<RoomOptions, 'seed' | 'peaceful' | 'at'>,
    MapOptions {
  readonly watch?: boolean;
  readonly sound?: boolean;
  readonly record?: string;
  readonly save?: string;
}

export async function playSolo(map: LoadedMap, options: SoloOptions): Promise<number> {
  requireTerminal();
  return playLocally(new Room(map, { ...options, nextMap: loadNext }), { ...options, save: undefined });
}
