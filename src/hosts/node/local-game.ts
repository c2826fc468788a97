import { resolve } from 'pathe';
import { isExploreMap } from '../../app/content.ts';
import type { OptionsOf } from '../../app/options/options.ts';
import { tagOf, tagOfPath } from '../../app/saves/parts.ts';
import { Home } from '../../app/session/home.ts';
import type { RoomListener, RoomOptions } from '../../app/session/room.ts';
import type { OwnGame } from '../../app/session/runs.ts';
import type { Scene } from '../../app/session/scene.ts';
import type { Session } from '../../app/session/session.ts';
import { Soundtrack } from '../../app/session/soundtrack.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { headline } from '../../engine/maps/problems.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { styled, type TextStyle } from '../terminal/kit.ts';
import { disk } from './disk.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { MapExport } from './map-export.ts';
import { describeBackup } from './output.ts';
import { type PlayerStores, playerStores } from './player-stores.ts';
import { Recorder } from './recorder.ts';
import { Reloader } from './reloader.ts';
import { Saver } from './save.ts';
import { Speaker } from './speaker.ts';

export interface LocalGameOptions
  extends LocalOptions,
    Pick<RoomOptions, 'seed' | 'peaceful' | 'mode' | 'rules' | 'at' | 'game'>,
    Pick<OptionsOf<'play'>, 'continue' | 'watch' | 'record' | 'save'> {
  /** The game that `--game` defines, and its file as it was named. */
  readonly ownGame?: OwnGame;
  readonly gameFile?: string;
}

/** Shows the scene that `first` makes, until the session ends. Resolves to the exit status. */
type Show = (options: LocalOptions, first: (session: Session) => Scene) => Promise<number>;

/** What differs between the command and a program that plays through the library. */
interface LocalHost {
  readonly show: Show;
  readonly stores: PlayerStores;
  /** Takes what there is to tell once play is over. */
  readonly report: (line: string, style?: TextStyle) => void;
  /** The menu then leads to no other map, and what is built is written only to a `save` file. */
  readonly embedded?: boolean;
}

type Listener = RoomListener & { close?(): void };

const NOT_KEPT = 'This run will not be saved: the host has no space for more guests.';
const OWNER_HINT = 'If the account is yours alone, RAYCAST_TERM_OWNER=1 gives you its own saves instead.';

const print = (line: string, style?: TextStyle): void => console.error(styled(line, style, process.stderr));

/** A flag as it is typed after a command, or nothing if there is no path. */
const flag = (name: string, path?: string): string =>
  path === undefined ? '' : ` ${name} ${/^[\w./:@+-]+$/.test(path) ? path : `"${path}"`}`;

/** The warnings themselves are printed after play, where they stay on the screen. */
function mentionWarnings(session: Session, { warnings }: LoadedMap): void {
  const count = warnings.length === 1 ? 'a warning' : `${warnings.length} warnings`;
  if (warnings.length > 0) session.notify(`This map has ${count}, shown when you quit.`);
}

/** One player's games in this terminal, from a map or else from the title. Resolves to the exit status. */
export async function playLocalGame(map: LoadedMap | undefined, options: LocalGameOptions): Promise<number> {
  requireTerminal();
  return (await playGames(map, options, { show: playLocally, stores: playerStores(), report: print })).status;
}

/** Resolves to the exit status and the last game. */
export async function playGames(
  map: LoadedMap | undefined,
  options: LocalGameOptions,
  { show, stores: { state, config, visitor, guestVariable, temporary }, report, embedded }: LocalHost,
): Promise<{ status: number; game?: Simulation }> {
  let session: Session | undefined;
  let home: Home | undefined;
  let backupNotice: string | undefined;
  const notify = (text: string): void => session?.notify(text);
  const savesBuilt = !(embedded || visitor) || options.save !== undefined;
  const command = guestVariable ? `ssh -t HOST ${guestVariable} raycast-term` : 'raycast-term';
  const guestNotice = guestVariable && `You play as a guest. To get back to your saves: ${command}`;
  // Printed before play, so that it is in the terminal even if the connection drops.
  if (guestNotice) for (const line of [guestNotice, OWNER_HINT]) report(line);
  // Whoever came to the open world by the menu has asked for no file.
  const wantsFile = options.save !== undefined || (map !== undefined && isExploreMap(map));
  const saver = new Saver(options.save, map);
  const mapExport = new MapExport(saver, notify, (each) => wantsFile || !isExploreMap(each));
  const listeners: Listener[] = savesBuilt ? [mapExport] : [];

  function record(file: string): void {
    const recorder = new Recorder(file, notify);
    listeners.push(recorder);
    backupNotice = recorder.backup && describeBackup(file, recorder.backup);
    if (backupNotice) notify(backupNotice);
  }

  function first(own: Session): Scene {
    session = own;
    home = new Home(own, {
      ...options,
      stores: state,
      files: disk,
      listeners,
      destinations: embedded ? [] : undefined,
      commands: savesBuilt ? { save: () => mapExport.save() } : {},
      // So that naming the exported file finds the run too.
      tagsFor: (each) =>
        options.save !== undefined && map && tagOf(each) === tagOf(map) ? [tagOfPath(resolve(options.save))] : [],
    });
    const last = options.continue ? home.lastRun(map) : undefined;
    if (options.continue && !last && !embedded)
      throw new Error(
        `there is no saved run${map ? ` of ${options.ownGame?.title ?? shownName(map.name)}` : ''} to continue`,
      );
    const resumed = last && home.resume(last);
    if (options.difficulty) resumed?.changeDifficulty(options.difficulty);
    if (!embedded) listeners.push({ started: (_, each) => mentionWarnings(own, each) });
    if (!visitor) listeners.push(new Soundtrack(own, () => new Speaker(notify)));
    if (options.watch) listeners.push(new Reloader(() => home?.playing?.room));
    // Last, because its `close` may throw.
    if (options.record) record(options.record);
    if (temporary) notify(NOT_KEPT);
    if (guestNotice) notify(guestNotice);
    if (map && options.game) return home.carryOn(map, options.game);
    if (resumed || !map) return resumed ?? home.title();
    const startsAtOnce = embedded || options.at || options.watch || options.record;
    return startsAtOnce ? home.begin(map, options.at) : home.open(map);
  }

  /** It repeats `--save`, without which the next export would go to a new file and leave the named one out of date. */
  function commandToContinue(): string {
    const played = home?.playing?.room.map;
    return `${command}${flag('--game', options.gameFile)}${flag('--save', played && saver.namedFile(played))} --continue`;
  }

  function beforeSuspend(): Promise<unknown> | undefined {
    home?.playing?.save();
    return home?.progress.idle;
  }

  let status: number;
  try {
    status = await show({ ...options, config, beforeSuspend, without: visitor ? ['sound', 'music'] : [] }, first);
  } finally {
    await home?.progress.idle;
    try {
      for (const listener of listeners) listener.close?.();
    } finally {
      for (const warning of (home?.playing?.room.map ?? map)?.problems ?? []) report(headline(warning), 'yellow');
      for (const problem of session?.problems ?? []) report(problem, 'yellow');
      if (backupNotice) report(backupNotice);
      for (const line of mapExport.report) report(line);
      if (home?.progress.hasUnsaved) report(`Your run could not be saved. ${home.progress.failure}`, 'yellow');
      else if ((home?.progress.saved.size || home?.playing?.slot.resumedFrom) && !temporary && !embedded)
        report(`Your run is saved. To carry on: ${commandToContinue()}`);
    }
  }
  return {
    status: status || Number(mapExport.failed || home?.progress.hasUnsaved === true),
    game: home?.playing?.room.game,
  };
}
