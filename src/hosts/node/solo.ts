import { type LoadedMap, loadNext, type MapOptions } from '../../core/maps/load.ts';
import { headline } from '../../core/maps/problems.ts';
import { Room, type RoomListener, type RoomOptions } from '../../core/session/room.ts';
import type { Game } from '../../core/sim/game.ts';
import { announce } from '../../core/sim/messages.ts';
import { printable } from '../../core/world/text.ts';
import { kit } from '../terminal/kit.ts';
import { Keeper } from './keeper.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { Recorder } from './recorder.ts';
import { Reloader } from './reloader.ts';
import { Speaker } from './speaker.ts';

export interface SoloOptions
  extends Omit<LocalOptions, 'save'>,
    Pick<RoomOptions, 'seed' | 'peaceful' | 'at'>,
    MapOptions {
  readonly watch?: boolean;
  readonly sound?: boolean;
  /** The files to record to, and to save a built world in. */
  readonly record?: string;
  readonly save?: string;
}

/** The warnings themselves are printed after play, where they stay on the screen. */
function mentionWarnings(game: Game, { warnings }: LoadedMap): void {
  const count = warnings.length === 1 ? 'a warning' : `${warnings.length} warnings`;
  if (warnings.length > 0) announce(game, `This map has ${count}, shown when you quit.`);
}

function print(line: string, color: 'yellow' | 'defaultColor'): void {
  const text = printable(line);
  console.error(process.stderr.isTTY && !process.env.NO_COLOR ? kit().str.noFormat[color](text) : text);
}

/** One player's game in this terminal, with all that only local play has. Resolves to the exit status. */
export async function playSolo(map: LoadedMap, options: SoloOptions): Promise<number> {
  requireTerminal();
  const keeper = new Keeper(options.save);
  const listeners: (RoomListener & { close?(): void })[] = [keeper, { started: mentionWarnings }];
  const room = new Room(map, { ...options, nextMap: loadNext, listeners });
  if (options.watch) listeners.push(new Reloader(room, options));
  if (options.sound) listeners.push(new Speaker());
  // Last, because its `close` may throw.
  if (options.record) listeners.push(new Recorder(options.record, options));

  let status: number;
  try {
    status = await playLocally(room, { ...options, save: () => keeper.save() });
  } finally {
    try {
      for (const listener of listeners) listener.close?.();
    } finally {
      for (const warning of room.map.warnings) print(headline(warning), 'yellow');
      for (const line of keeper.report) print(line, 'defaultColor');
    }
  }
  return status || Number(keeper.failed);
}
