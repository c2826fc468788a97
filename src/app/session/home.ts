import { createGame } from '../../engine/game.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { isUseful } from '../../engine/ui/keys.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { CONTENT, exploreMap, loadMap } from '../content.ts';
import { tagOf } from '../saves/parts.ts';
import type { ListedGame } from '../saves/saved-games.ts';
import { openMenu } from '../scenes/menu.ts';
import { openPause } from '../scenes/pause.ts';
import { openRecords, openSaves, saveItem } from '../scenes/progress.ts';
import { titleOf } from '../scenes/run.ts';
import { settingsItem } from '../scenes/settings.ts';
import { TitleScene } from '../scenes/title.ts';
import { difficultyMenu, WelcomeScene } from '../scenes/welcome.ts';
import type { Room } from './room.ts';
import { Runs, type RunsOptions } from './runs.ts';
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

interface HomeOptions extends RunsOptions {
  readonly destinations?: readonly Destination[];
  /** The host's own items for the menus. */
  readonly moreItems?: () => MenuItem[];
}

/** One player's menus around local play: the title screen and the pause menu. */
export class Home extends Runs<HomeOptions> {
  constructor(session: Session, options: HomeOptions) {
    super(session, options);
    const { ownGame } = options;
    if (!ownGame) return;
    let unplayed: Simulation | undefined;
    session.listsControl = (control) => {
      if (!this.playing) unplayed ??= createGame(ownGame.map);
      const game = (this.playing?.room.game ?? unplayed) as Simulation;
      return control !== 'chat' && control !== 'who' && (control === 'jump' || isUseful(game, control));
    };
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

  protected pause(room: Room): void {
    const hasSaves = this.savedRuns().length > 0;
    openPause(this.session, 'Paused', () => [
      ...(this.playing?.restartItems() ?? []),
      ...this.buildingItems(room),
      ...this.items(hasSaves),
    ]);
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
