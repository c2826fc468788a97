import { type LoadedMap, loadNext, type MapOptions } from '../../core/maps/load.ts';
import { headline } from '../../core/maps/problems.ts';
import { Room, type RoomListener, type RoomOptions } from '../../core/session/room.ts';
import { PlayScene } from '../../core/session/scenes/play.ts';
import { styled, type TextStyle } from '../terminal/kit.ts';
import { Autosave } from './autosave.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { Recorder } from './recorder.ts';
import { Reloader } from './reloader.ts';
import { Saver } from './save.ts';
import { Speaker } from './speaker.ts';

export interface LocalGameOptions extends LocalOptions, Pick<RoomOptions, 'seed' | 'peaceful' | 'at'>, MapOptions {
  readonly watch?: boolean;
  readonly sound?: boolean;
  /** The files to record to, and to save a built world in. */
  readonly record?: string;
  readonly save?: string;
}

/** The warnings themselves are printed after play, where they stay on the screen. */
function mentionWarnings(room: Room): void {
  const { warnings } = room.map;
  const count = warnings.length === 1 ? 'a warning' : `${warnings.length} warnings`;
  if (warnings.length > 0) room.notify(`This map has ${count}, shown when you quit.`);
}

const print = (line: string, style?: TextStyle): void => console.error(styled(line, style, process.stderr));

/** One player's game in this terminal, with all that only local play has. Resolves to the exit status. */
export async function playLocalGame(map: LoadedMap, options: LocalGameOptions): Promise<number> {
  requireTerminal();
  let room: Room | undefined;
  const notify = (text: string): void => room?.notify(text);
  const autosave = new Autosave(new Saver(options.save, map), notify);
  const listeners: (RoomListener & { close?(): void })[] = [autosave, { started: () => room && mentionWarnings(room) }];

  let status: number;
  try {
    status = await playLocally(options, (session) => {
      room = new Room(session.loop, map, { ...options, nextMap: loadNext, listeners });
      if (options.watch) listeners.push(new Reloader(room, options));
      if (options.sound) listeners.push(new Speaker(notify));
      // Last, because its `close` may throw.
      if (options.record) listeners.push(new Recorder(options.record, options, notify));
      return new PlayScene(session, room, { canPause: true, commands: { save: () => autosave.save() } });
    });
  } finally {
    try {
      for (const listener of listeners) listener.close?.();
    } finally {
      for (const warning of (room?.map ?? map).warnings) print(headline(warning), 'yellow');
      for (const line of autosave.report) print(line);
    }
  }
  return status || Number(autosave.failed);
}
