import type { Picture } from '../../engine/cells/picture.ts';
import { createGame } from '../../engine/game.ts';
import { withRules } from '../../engine/maps/content.ts';
import type { Files } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { quote } from '../../engine/maps/problems.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { Pose } from '../../engine/sim/map.ts';
import { isUseful } from '../../engine/ui/keys.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { CONTENT, exploreMap, loadMap } from '../content.ts';
import { openMap, type SavedMap, tagOf, tagOfPath } from '../saves/parts.ts';
import { Progress } from '../saves/progress.ts';
import { missingRule, openRoom, type SavedGame } from '../saves/saved-game.ts';
import { type ListedGame, whereIs } from '../saves/saved-games.ts';
import type { Store } from '../saves/store.ts';
import { describeFault } from '../saves/stored-json.ts';
import type { Commands } from '../scenes/game.ts';
import { openMenu } from '../scenes/menu.ts';
import { openPause } from '../scenes/pause.ts';
import { openRecords, openSaves, saveItem } from '../scenes/progress.ts';
import { type RunOptions, RunScene, titleOf } from '../scenes/run.ts';
import { settingsItem } from '../scenes/settings.ts';
import { TitleScene } from '../scenes/title.ts';
import { difficultyMenu, WelcomeScene } from '../scenes/welcome.ts';
import { Room, type RoomOptions } from './room.ts';
import type { Scene } from './scene.ts';
import type { Session } from './session.ts';

/** Somewhere that the menu leads. */
interface Destination {
  readonly label: string;
  readonly about?: string;
  load(): LoadedMap;
}

export const DESTINATIONS: readonly Destination[] = [
  { label: 'The campaign', about: 'Five levels, and a lich at their end.', load: () => loadMap('campaign') },
  { label: 'The descent', about: 'Floors without end, new each day.', load: () => loadMap('descent') },
  { label: 'The town', about: 'People to meet, and a pond to sit by.', load: () => loadMap('town') },
  { label: 'The open world', about: 'Hills and ruins to roam and build in.', load: () => exploreMap(0) },
  { label: 'The arena', about: 'A fight against bots.', load: () => loadMap('arena') },
];

/** Someone's own game, which takes the place of the built-in ones in the menus. See game-definition.ts. */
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

interface HomeOptions extends Pick<RoomOptions, 'seed' | 'peaceful' | 'mode' | 'rules' | 'listeners'> {
  /** Where runs and records are kept, and then the places to try if that one fails. */
  readonly stores: readonly Store[];
  /** Where to load maps that are not packaged. */
  readonly files?: Files;
  readonly ownGame?: OwnGame;
  readonly destinations?: readonly Destination[];
  readonly commands?: Commands;
  /** More tags for a run that begins or resumes in a map. */
  readonly tagsFor?: (map: LoadedMap) => string[];
  /** Which saved runs to show, where several games share a store. By default, all. */
  readonly isOurs?: (run: ListedGame) => boolean;
  /** The host's own items for the menus. */
  readonly moreItems?: () => MenuItem[];
}

/** One player's menus around local play: the title, the pause menu, and starting, resuming and quitting runs. */
export class Home {
  readonly progress: Progress;
  /** The run being played. */
  playing?: RunScene;
  private readonly session: Session;
  private readonly options: HomeOptions;
  private quitQuestion?: Scene;

  constructor(session: Session, options: HomeOptions) {
    this.session = session;
    this.options = options;
    const { ownGame } = options;
    this.progress = new Progress(session, options.stores, ownGame && `records-${tagOfPath(ownGame.title)}.json`);
    session.quit = () => this.quit();
    if (!ownGame) return;
    let unplayed: Simulation | undefined;
    session.listsControl = (control) => {
      if (!this.playing) unplayed ??= createGame(ownGame.map);
      const game = (this.playing?.room.game ?? unplayed) as Simulation;
      return control !== 'chat' && control !== 'who' && (control === 'jump' || isUseful(game, control));
    };
  }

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

  /** `backdrop` is the map that is seen behind the menu. With none, this is the built-in game's own title. */
  title(backdrop?: LoadedMap): Scene {
    const { session } = this;
    const { ownGame } = this.options;
    const items = (runs = this.savedRuns()): MenuItem[] => [
      ...runs.slice(0, 1).map((run) => this.continueItem(run)),
      ...this.items(runs.length > 1),
      settingsItem(session),
      { label: 'Quit', choose: () => session.quit() },
    ];
    const menu = (): Menu => ({ title: ownGame?.title ?? 'raycast-term', items: items(), terse: true });
    const music = backdrop ? backdrop.campaign?.titleMusic : CONTENT.sounds.get('title');
    const title: Scene = new TitleScene(session, backdrop ?? loadMap('dungeon'), menu, music, ownGame?.drawBanner);
    if (session.isFirstStart && !ownGame) title.opened = () => session.open(new WelcomeScene(session));
    return title;
  }

  /** A new run of a map. It first asks whether to continue a saved run of that map, and how hard a campaign should be. */
  open(map: LoadedMap): Scene {
    const { ownGame } = this.options;
    if (ownGame?.opensAtTitle) return this.title(map);
    const [saved] = this.savedRuns(map);
    if (!saved && !this.asksDifficulty(map)) return this.begin(map);
    const menu = (): Menu =>
      saved ? { title: titleOf(map), items: this.choices(map, saved) } : this.difficulties(map);
    return new TitleScene(this.session, map, menu, map.campaign?.titleMusic, ownGame?.drawBanner);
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

  /** Runs an action of a menu, and shows its error if it fails. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      const { message } = error as Error;
      this.session.problems.add(message);
      openMenu(this.session, (close) => ({
        title: 'That did not work',
        lines: [message],
        items: [{ label: 'Back', choose: close }],
      }));
    }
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

  private run(map: LoadedMap, roomOptions: RoomOptions, options: RunOptions): RunScene {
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
    const menu = (): void => {
      const hasSaves = this.savedRuns().length > 0;
      openPause(session, 'Paused', () => [
        ...(this.playing?.restartItems() ?? []),
        ...this.buildingItems(room),
        ...this.items(hasSaves),
      ]);
    };
    const commands = { ...this.options.commands, menu };
    const tags = [...(ownGame ? [ownGame.tag] : []), ...(tagsFor?.(map) ?? [])];
    this.playing = new RunScene(session, room, progress, { ...options, commands, tags, gameTitle: ownGame?.title });
    return this.playing;
  }

  /** Each earlier level in which something was built can be visited, in a new run that has the building. */
  private buildingItems(room: Room): MenuItem[] {
    return [...room.buildings.values()].map((building) => ({
      label: `Back to ${shownName(building.map.name)}`,
      about: 'What you built there, as a new run. This run is kept.',
      choose: () => {
        const run = this.run(
          building.map,
          { difficulty: room.game.difficulty, buildings: [building] },
          { timed: false },
        );
        run.room.goTo(building.map);
        this.session.replace(run);
      },
    }));
  }

  /** What the title and the pause menu have in common. */
  private items(listsSaves: boolean): MenuItem[] {
    const { session, progress, options } = this;
    const showSaves = (): void => openSaves(session, progress.saves, this.savedRuns(), (run) => this.switchTo(run));
    const { ownGame } = options;
    const destinations = ownGame ? [{ label: 'New game', load: () => ownGame.map }] : options.destinations;
    const records = {
      label: 'Records',
      about: ownGame ? 'Your best results.' : 'Best times, deepest floors and catches.',
      choose: () => openRecords(session, progress),
    };
    const { times = {}, tallies = {} } = (ownGame && progress.records) ?? {};
    const hasRecords = !ownGame || Object.keys({ ...times, ...tallies }).length > 0;
    const showAbout = (): void =>
      openMenu(session, (close) => ({
        title: ownGame?.title ?? '',
        lines: session.keymap
          .fillKeys(ownGame?.about ?? '')
          .trim()
          .split(/\r?\n/),
        items: [{ label: 'Back', choose: close }],
      }));
    return [
      ...(destinations ?? DESTINATIONS).map((each) => ({ ...each, choose: () => this.visit(each) })),
      ...(listsSaves ? [{ label: 'Saved runs', about: 'Every game that you have left.', choose: showSaves }] : []),
      ...(options.moreItems?.() ?? []),
      ...(hasRecords ? [records] : []),
      ...(ownGame?.about ? [{ label: 'About', choose: showAbout }] : []),
    ];
  }

  private visit({ label, load }: Destination): void {
    this.attempt(() => {
      const map = load();
      const [saved] = this.savedRuns(map);
      const isHere = this.playing?.origin === tagOf(map) && this.playing.hasProgress;
      if (!this.options.ownGame && (saved || isHere))
        openMenu(this.session, () => ({ title: label, items: this.choices(map, saved) }));
      else this.startAfresh(map);
    });
  }

  private choices(map: LoadedMap, saved?: ListedGame): MenuItem[] {
    return [
      ...(saved ? [this.continueItem(saved)] : []),
      { label: 'Start afresh', about: 'The other run is kept.', choose: () => this.startAfresh(map) },
    ];
  }

  /** The question is skipped if a flag or the program has answered it, or there will be nothing to fight. */
  private asksDifficulty({ campaign }: LoadedMap): boolean {
    return campaign !== undefined && this.session.options.difficulty === undefined && !this.options.peaceful;
  }

  private difficulties(map: LoadedMap): Menu {
    return difficultyMenu(this.session, this.options.ownGame?.title ?? titleOf(map), () => this.startRun(map));
  }

  private startAfresh(map: LoadedMap): void {
    if (this.asksDifficulty(map)) openMenu(this.session, () => this.difficulties(map));
    else this.startRun(map);
  }

  private startRun(map: LoadedMap): void {
    const { session, progress } = this;
    this.attempt(() => {
      session.replace(this.begin(map));
      const { keymap } = session;
      const howToPause = keymap.device === 'touch' ? '' : `${keymap.legend('menu')} opens the menu. `;
      progress.notifyOnce('menu', `${howToPause}Your run is saved as you play.`);
    });
  }

  private continueItem(run: ListedGame): MenuItem {
    return saveItem(run, 'Continue', () => this.switchTo(run));
  }

  private switchTo(run: ListedGame): void {
    // Another program may have saved it again since the menu opened.
    this.attempt(() => this.session.replace(this.resume(this.progress.saves.find(run.id) ?? run)));
  }
}
