import type { LoadedMap, MapOptions } from '../../core/maps/load.ts';
import { headline } from '../../core/maps/problems.ts';
import { Home } from '../../core/session/home.ts';
import type { RoomListener, RoomOptions } from '../../core/session/room.ts';
import { placeOf, Saves } from '../../core/session/runs/saves.ts';
import type { Scene } from '../../core/session/scene.ts';
import type { Session } from '../../core/session/session.ts';
import { styled, type TextStyle } from '../terminal/kit.ts';
import { Autosave } from './autosave.ts';
import { disk } from './disk.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { playerStores } from './player-stores.ts';
import { Recorder } from './recorder.ts';
import { Reloader } from './reloader.ts';
import { Saver } from './save.ts';
import { Speaker } from './speaker.ts';

export interface LocalGameOptions extends LocalOptions, Pick<RoomOptions, 'seed' | 'peaceful' | 'at'>, MapOptions {
  /** Carries on from the last saved run: of the map, if there is one. */
  readonly continue?: boolean;
  readonly watch?: boolean;
  /** The files to record to, and to save a built world in. */
  readonly record?: string;
  readonly save?: string;
}

type Listener = RoomListener & { close?(): void };

const FLEETING = 'This run will not be kept: sshd has not told who you are.';

const print = (line: string, style?: TextStyle): void => console.error(styled(line, style, process.stderr));

/** The warnings themselves are printed after play, where they stay on the screen. */
function mentionWarnings(session: Session, { warnings }: LoadedMap): void {
  const count = warnings.length === 1 ? 'a warning' : `${warnings.length} warnings`;
  if (warnings.length > 0) session.notify(`This map has ${count}, shown when you quit.`);
}

/** Plays sound for as long as the setting is on. */
function speakerFor(session: Session): Listener {
  let speaker: Speaker | undefined;
  const close = (): void => {
    speaker?.close();
    speaker = undefined;
  };
  return {
    close,
    ticked(...tick) {
      if (session.settings.sound) speaker ??= new Speaker((text) => session.notify(text));
      else close();
      speaker?.ticked(...tick);
    },
  };
}

/** One player's games in this terminal, from a map or else from the title. Resolves to the exit status. */
export async function playLocalGame(map: LoadedMap | undefined, options: LocalGameOptions): Promise<number> {
  requireTerminal();
  const { state, config, fleeting } = playerStores();
  const [last] = options.continue ? new Saves(state).list(map && placeOf(map)) : [];
  if (options.continue && !last) throw new Error(`there is no saved run${map ? ` of ${map.name}` : ''} to continue`);
  let session: Session | undefined;
  let home: Home | undefined;
  const notify = (text: string): void => session?.notify(text);
  const autosave = new Autosave(new Saver(options.save, map), notify);
  const listeners: Listener[] = [autosave];

  function first(own: Session): Scene {
    session = own;
    home = new Home(own, {
      ...options,
      store: state,
      files: disk,
      listeners,
      commands: { save: () => autosave.save() },
    });
    const resumed = last ? home.resume(last) : undefined;
    if (options.difficulty) resumed?.changeDifficulty(options.difficulty);
    listeners.push({ started: (_, each) => mentionWarnings(own, each) }, speakerFor(own));
    if (options.watch) listeners.push(new Reloader(() => home?.playing?.room));
    // Last, because its `close` may throw.
    if (options.record) listeners.push(new Recorder(options.record, notify));
    if (fleeting) notify(FLEETING);
    return resumed ?? (map ? home.begin(map, options.at) : home.title());
  }

  let status: number;
  try {
    status = await playLocally({ ...options, config }, first);
  } finally {
    await home?.progress.idle;
    try {
      for (const listener of listeners) listener.close?.();
    } finally {
      for (const warning of (home?.playing?.room.map ?? map)?.warnings ?? []) print(headline(warning), 'yellow');
      for (const problem of session?.problems ?? []) print(problem, 'yellow');
      for (const line of autosave.report) print(line);
    }
  }
  return status || Number(autosave.failed);
}
