import type { Files } from '../../engine/maps/files.ts';
import { type LoadedMap, loadMap, loadNext } from '../../engine/maps/load.ts';
import type { Game } from '../../engine/sim/game.ts';
import type { Pose } from '../../engine/sim/map.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { timeOf } from '../../engine/ui/panels.ts';
import { exploreMap } from '../../game/generate/explore.ts';
import { Progress } from '../saves/progress.ts';
import { placeOf } from '../saves/saves.ts';
import type { Store } from '../saves/store.ts';
import type { Commands } from '../scenes/game.ts';
import { openMenu } from '../scenes/menu.ts';
import { openPause } from '../scenes/pause.ts';
import { openRecords, openSaves, saveItem } from '../scenes/progress.ts';
import { type RunOptions, RunScene } from '../scenes/run.ts';
import { settingsItem } from '../scenes/settings.ts';
import { TitleScene } from '../scenes/title.ts';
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

interface HomeOptions extends Pick<RoomOptions, 'seed' | 'peaceful' | 'mode' | 'rules' | 'listeners'> {
  /** Where runs and records are kept. */
  readonly store: Store;
  /** Where maps that are not packaged lie. */
  readonly files?: Files;
  readonly destinations?: readonly Destination[];
  readonly commands?: Commands;
}

/** One player's way between their games: the title, the menu, and the runs that they begin and come back to. */
export class Home {
  readonly progress: Progress;
  /** The run being played. */
  playing?: RunScene;
  private readonly session: Session;
  private readonly options: HomeOptions;

  constructor(session: Session, options: HomeOptions) {
    this.session = session;
    this.options = options;
    this.progress = new Progress(session, options.store, options.files);
  }

  /** `backdrop` is the map that is seen behind it. */
  title(backdrop: LoadedMap = loadMap('dungeon')): Scene {
    const { session, progress } = this;
    const items = (): MenuItem[] => [
      ...this.offer(progress.saves.list()[0], 'Continue'),
      ...this.items(1),
      settingsItem(session),
      { label: 'Quit', choose: () => session.end() },
    ];
    return new TitleScene(session, backdrop, () => ({ title: 'raycast-term', items: items(), terse: true }));
  }

  /** A new run. If the map has a saved one, that is offered and left as it is. */
  begin(map: LoadedMap, at?: Pose, offer = true): Scene {
    const { session, progress } = this;
    const [older] = offer ? progress.saves.list(placeOf(map)) : [];
    const room = this.room(map, { at, difficulty: session.settings.difficulty });
    const scene = this.run(room, { timed: at === undefined, tentative: older !== undefined }, older);
    if (older) {
      const { ticks } = progress.saves.summary(older);
      const key = session.keymap.legend('menu');
      const where = this.options.store.where?.(older) ?? older;
      if (ticks === undefined) session.complain(`The saved run ${where} is damaged, and has been kept.`);
      else session.notify(`Saved run here (${timeOf(ticks)}): press ${key} to continue it.`);
    }
    return scene;
  }

  /** A saved run, exactly as it was left. Throws if it cannot be opened. */
  resume(name: string): RunScene {
    const run = this.progress.saves.read(name);
    return this.run(this.room(run.map, { from: run.snapshot }), { resumed: { ...run, name } });
  }

  /** A game that is already under way. */
  carryOn(map: LoadedMap, game: Game): Scene {
    return this.run(this.room(map, { game }), { timed: false });
  }

  private room(map: LoadedMap, options: RoomOptions): Room {
    return new Room(this.session.loop, map, {
      ...this.options,
      // A host's options may hold the game that it began with, which is not for every room.
      game: undefined,
      ...options,
      nextMap: loadNext,
      keepsPlayers: true,
    });
  }

  private run(room: Room, options: RunOptions, older?: string): RunScene {
    const { session, progress } = this;
    const menu = (): void => {
      const offer = this.offer(
        progress.saves.list().find((name) => name === older),
        'Continue the saved run',
      );
      openPause(session, 'Paused', () => [...offer, ...this.items(offer.length)]);
    };
    this.playing = new RunScene(session, room, progress, { ...options, commands: { ...this.options.commands, menu } });
    return this.playing;
  }

  /** What the title and the menu in play have in common. `offered` is how many saves they already lead to. */
  private items(offered: number): MenuItem[] {
    const { session, progress } = this;
    const saves = (): string[] => progress.saves.list().filter((name) => name !== this.playing?.saveName);
    const showSaves = (): void => openSaves(session, progress.saves, saves, (name) => this.goOn(name));
    return [
      ...(this.options.destinations ?? DESTINATIONS).map((place) => ({ ...place, choose: () => this.visit(place) })),
      ...(saves().length > offered
        ? [{ label: 'Saved runs', about: 'Every game that you have left.', choose: showSaves }]
        : []),
      {
        label: 'Records',
        about: 'Best times, deepest floors and tallies.',
        choose: () => openRecords(session, progress),
      },
    ];
  }

  private visit({ label, load }: Destination): void {
    this.attempt(() => {
      const { session, progress } = this;
      const map = load();
      const afresh = (): void =>
        this.attempt(() => {
          session.replace(this.begin(map, undefined, false));
          progress.tip('menu', `${session.keymap.legend('menu')} opens the menu. Your run is saved when you leave.`);
        });
      const [older] = progress.saves.list(placeOf(map)).filter((name) => name !== this.playing?.saveName);
      const here = this.playing?.origin === placeOf(map);
      if (older === undefined && !here) return afresh();
      const items = [
        ...this.offer(older, 'Continue'),
        { label: 'Start afresh', about: 'The other run is kept.', choose: afresh },
      ];
      openMenu(session, () => ({ title: label, items }));
    });
  }

  private offer(name: string | undefined, label: string): MenuItem[] {
    return name === undefined ? [] : [saveItem(this.progress.saves.summary(name), label, () => this.goOn(name))];
  }

  private goOn(name: string): void {
    this.attempt(() => this.session.replace(this.resume(name)));
  }

  private attempt(action: () => void): void {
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
}
