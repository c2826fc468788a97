import type { Picture } from '../../engine/cells/picture.ts';
import { withRules } from '../../engine/maps/content.ts';
import type { Files } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { quote } from '../../engine/maps/problems.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { Pose } from '../../engine/sim/map.ts';
import { CONTENT } from '../content.ts';
import { openMap, type SavedMap, tagOf, tagOfPath } from '../saves/parts.ts';
import { Progress } from '../saves/progress.ts';
import { missingRule, openRoom, type SavedGame } from '../saves/saved-game.ts';
import { type ListedGame, whereIs } from '../saves/saved-games.ts';
import type { Store } from '../saves/store.ts';
import { describeFault } from '../saves/stored-json.ts';
import type { Commands } from '../scenes/game.ts';
import { openMenu } from '../scenes/menu.ts';
import { type RunOptions, RunScene } from '../scenes/run.ts';
import { Room, type RoomOptions } from './room.ts';
import type { Scene } from './scene.ts';
import type { Session } from './session.ts';

/** The game that `--game` defines, which takes the place of the built-in ones in the menus. See game-definition.ts. */
export interface OwnGame {
  readonly title: string;
  /** Its first map, read with its rules. */
  readonly map: LoadedMap;
  /** What its saved runs are tagged with. */
  readonly tag: string;
  readonly about?: string;
  /** Whether it begins at its title screen. Otherwise it begins as its map would. */
  readonly opensAtTitle: boolean;
  /** Returns the first row below what it has drawn. */
  drawBanner(picture: Picture): number;
}

export interface RunsOptions extends Pick<RoomOptions, 'seed' | 'peaceful' | 'mode' | 'rules' | 'listeners'> {
  /** Where runs and records are kept, and then the places to try if that one fails. */
  readonly stores: readonly Store[];
  /** Where to load maps that are not packaged. */
  readonly files?: Files;
  readonly ownGame?: OwnGame;
  readonly commands?: Commands;
  /** More tags for a run that begins or resumes in a map. */
  readonly tagsFor?: (map: LoadedMap) => string[];
  /** Which saved runs to show, where several games share a store. By default, all. */
  readonly isOurs?: (run: ListedGame) => boolean;
}

/** Finds, starts, resumes and quits one player's runs. `Home` adds the menus. */
export abstract class Runs<Options extends RunsOptions> {
  readonly progress: Progress;
  /** The run being played. */
  playing?: RunScene;
  protected readonly session: Session;
  protected readonly options: Options;
  private quitQuestion?: Scene;

  constructor(session: Session, options: Options) {
    this.session = session;
    this.options = options;
    const { ownGame } = options;
    this.progress = new Progress(session, options.stores, ownGame && `records-${tagOfPath(ownGame.title)}.json`);
    session.quit = () => this.quit();
  }

  /** Opens the pause menu. */
  protected abstract pause(room: Room): void;

  /** The saved runs other than the one being played, newest first. With a map, those that began or are now in it. */
  savedRuns(map?: LoadedMap): ListedGame[] {
    const slot = this.playing?.slot;
    return this.progress.saves
      .list()
      .filter(({ id }) => id !== slot?.id && id !== slot?.resumedFrom?.id)
      .filter((run) => this.offers(run, map));
  }

  /** The run that `--continue` means. Throws if that is a run of a game whose code has not been given. */
  lastRun(map?: LoadedMap): ListedGame | undefined {
    const [offered] = this.savedRuns(map);
    if (this.options.ownGame || (map && offered)) return offered;
    const last = this.progress.saves.list().find(({ summary }) => !map || summary?.tags.includes(tagOf(map)))?.summary;
    if (!last?.ownGame) return offered;
    throw new Error(
      `the last run is of ${quote(last.title)}, and needs its rules: raycast-term --game FILE --continue`,
    );
  }

  private offers(run: ListedGame, map?: LoadedMap): boolean {
    const { ownGame, isOurs } = this.options;
    const { summary } = run;
    if (Boolean(summary?.ownGame) !== Boolean(ownGame)) return false;
    if (!ownGame) return (!map || summary?.tags.includes(tagOf(map)) === true) && (isOurs?.(run) ?? true);
    // A game that has been moved is known by its title and its first map.
    return (
      summary?.tags.includes(ownGame.tag) || (summary?.title === ownGame.title && summary.firstMap === ownGame.map.id)
    );
  }

  /** A new run. Any saved run of the map is left as it is. */
  begin(map: LoadedMap, at?: Pose): RunScene {
    return this.run(map, { at, difficulty: this.session.settings.difficulty }, { timed: at === undefined });
  }

  /** A saved run, exactly as it was left. Throws if it cannot be opened. */
  resume(source: ListedGame): RunScene {
    try {
      return this.load(this.progress.saves.read(source), source);
    } catch (error) {
      throw new Error(`The saved run ${whereIs(source)} cannot be opened, and has been kept: ${describeFault(error)}`);
    }
  }

  /** Like `resume`, for a saved game that has been read already. */
  load(resumed: SavedGame, source?: ListedGame): RunScene {
    const content = this.options.ownGame?.map.content ?? withRules(CONTENT, this.options.rules);
    const rule = missingRule(resumed, content.ownRules);
    if (rule !== undefined) throw new Error(`it needs the rule ${quote(rule)}, which this game does not have`);
    const open = (saved: SavedMap): LoadedMap => openMap(saved, this.options.files, content);
    const { map, ...options } = openRoom(resumed, open);
    return this.run(map, options, { resumed, source, openMap: open });
  }

  /** A game that is already under way. */
  carryOn(map: LoadedMap, game: Simulation): Scene {
    return this.run(map, { game }, { timed: false, player: game.players.at(0)?.id });
  }

  /** Saves, and ends the session if that worked. Otherwise asks first, unless it is asking already. */
  private async quit(): Promise<void> {
    const { session, progress } = this;
    if (this.quitQuestion && session.top === this.quitQuestion) return session.end();
    this.playing?.save(true);
    if (progress.hasUnsaved) {
      progress.retry();
      await progress.idle;
    }
    if (!progress.hasUnsaved || !progress.failure) return session.end();
    openMenu(session, (close) => ({
      title: 'Your run could not be saved',
      lines: [progress.failure ?? 'It has been saved now.'],
      items: [
        { label: 'Keep playing', about: 'Saving is tried again every few seconds.', choose: close },
        { label: 'Quit anyway', choose: () => session.end() },
      ],
    }));
    this.quitQuestion = session.top;
  }

  protected run(map: LoadedMap, roomOptions: RoomOptions, options: RunOptions): RunScene {
    const { session, progress } = this;
    const { seed, peaceful, mode, rules, listeners, tagsFor, ownGame } = this.options;
    const room = new Room(session.loop, map, {
      seed,
      peaceful,
      mode,
      rules,
      listeners,
      keepsPlayers: true,
      ...roomOptions,
    });
    const commands = { ...this.options.commands, menu: () => this.pause(room) };
    const tags = [...(ownGame ? [ownGame.tag] : []), ...(tagsFor?.(map) ?? [])];
    this.playing = new RunScene(session, room, progress, { ...options, commands, tags, gameTitle: ownGame?.title });
    return this.playing;
  }
}
