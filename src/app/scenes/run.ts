import type { UserEvent } from '../../engine/input/events.ts';
import { type LoadedMap, loadMap } from '../../engine/maps/load.ts';
import { isSlowToPack } from '../../engine/maps/pack.ts';
import { findPlayer, nextName, type Simulation } from '../../engine/sim/game.ts';
import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import type { PlayerId } from '../../engine/sim/player.ts';
import type { Difficulty } from '../../engine/sim/state.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import { outcomePanel, shownName } from '../../engine/ui/panels.ts';
import { firstLineOf } from '../../engine/world/text.ts';
import { isFromTheTop } from '../../game/descent/descent.ts';
import { descentName } from '../../game/descent/names.ts';
import { oldDepths } from '../migrations/records.ts';
import {
  DESCENT,
  floorOf,
  openMap,
  openSnapshot,
  type SavedMap,
  saveMap,
  saveSnapshot,
  tagOf,
} from '../saves/parts.ts';
import { newSlot, type Progress, type Slot } from '../saves/progress.ts';
import { type Checkpoint, type LevelResult, type SavedGame, saveRoom } from '../saves/saved-game.ts';
import type { ListedGame } from '../saves/saved-games.ts';
import type { Room } from '../session/room.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { GameOverScene, resultOf } from './ending.ts';
import type { Commands } from './game.ts';
import { PlayScene } from './play.ts';
import { checkpointItems, descentOverMenu, restartItem, totalsMenu } from './run-menus.ts';

/** Milliseconds between saves. They go by the clock, so they also happen while the game is paused. */
const SAVE_INTERVAL = 4000;
/** A player who has walked for this long has made progress, even with nothing to show for it. */
const WALK_TICKS = 20 * TICKS_PER_SECOND;
const MAX_TAGS = 32;
/** Maps that lead to each other in a circle would otherwise add results without end. */
const MAX_RESULTS = 1000;
/** Milliseconds after which a terminal has had time to offer key releases. */
const KEYS_KNOWN = 3000;

const isFinished = (game: Simulation): boolean => game.outcome === 'won' && nextName(game) === undefined;

/** The descent is one life. */
const hasFallen = ({ game, map }: Room): boolean => game.outcome === 'lost' && floorOf(map) !== undefined;

/** A run is named for its game, not for its current level. */
export const titleOf = (map: LoadedMap): string =>
  floorOf(map) ? 'The descent' : (map.campaign?.title ?? shownName(map.name));

export interface RunOptions {
  readonly commands?: Commands;
  /** The saved game that the room was made from, and where that is stored unless it came from a file. */
  readonly resumed?: SavedGame;
  readonly source?: ListedGame;
  /** Opens a map that the saved game holds. */
  readonly openMap?: (map: SavedMap) => LoadedMap;
  /** The player to play as, in a game that is already under way. */
  readonly player?: PlayerId;
  /** False where the first level's time would not be a fair one. */
  readonly timed?: boolean;
  /** More tags to find the run by, besides those of its maps. */
  readonly tags?: readonly string[];
  /** The title of the game that `--game` defined. */
  readonly gameTitle?: string;
}

/** Local play. Once it has progress it is saved as it goes and when it ends, with checkpoints and records. */
export class RunScene extends PlayScene {
  readonly slot: Slot;
  /** The tag of the run's first map. */
  readonly origin: string;
  /** Whether the player has picked up, killed, built, answered or won anything, or walked for a while. Until then the run is not saved. */
  hasProgress: boolean;
  private readonly progress: Progress;
  private readonly identity: Pick<SavedGame, 'title' | 'firstMap' | 'ownGame'>;
  private readonly tags: readonly string[];
  private checkpoints: readonly Checkpoint[];
  /** The levels that were won before this one. */
  private results: readonly LevelResult[];
  /** The map that the run began with. In a resumed run it is opened only for Play again. */
  private readonly start: { open(): LoadedMap; save(): SavedMap };
  private timed: boolean;
  /** Whether the next new game is a checkpoint, and so no new level, although its time may be 0. */
  private hasGoneBack = false;
  private difficulty: Difficulty;
  /** The game as it was when last looked at, and when last saved. */
  private seen?: { readonly game: Simulation; ticks: number; keys: readonly string[] };
  private saved?: Pick<Simulation, 'revision' | 'ticks'> & { readonly game: Simulation };
  private map?: LoadedMap;
  private readonly walked = { x: 0, y: 0, ticks: 0 };
  private saveAt: number;
  private stickyHintAt: number;

  constructor(session: Session, room: Room, progress: Progress, options: RunOptions = {}) {
    const { commands, resumed, source } = options;
    const { map, game } = room;
    const player = findPlayer(game, resumed ? resumed.players.at(0)?.id : options.player);
    super(session, room, { canPause: true, commands, player });
    this.progress = progress;
    this.identity = {
      title: options.gameTitle ?? resumed?.title ?? titleOf(map),
      firstMap: resumed?.firstMap ?? map.id,
      ...(options.gameTitle && { ownGame: true }),
    };
    this.slot = newSlot(this.identity.title, source);
    this.origin = resumed?.tags[0] ?? tagOf(map);
    this.tags = [...new Set([...(options.tags ?? []), ...(resumed?.tags.slice(2) ?? [])])].slice(0, MAX_TAGS);
    this.hasProgress = resumed !== undefined || game.ticks > 0;
    if (source) this.saved = { game, revision: game.revision, ticks: game.ticks };
    this.map = resumed && map;
    this.checkpoints = resumed?.checkpoints ?? [];
    this.results = resumed?.results ?? [];
    const start = resumed?.start;
    this.start = {
      open: () => (start ? (options.openMap ?? openMap)(start) : map),
      save: () => start ?? saveMap(map),
    };
    this.timed = resumed?.timed ?? options.timed ?? true;
    this.difficulty = session.settings.difficulty;
    this.saveAt = session.loop.clock.now() + SAVE_INTERVAL;
    this.stickyHintAt = session.loop.clock.now() + KEYS_KNOWN;
  }

  override input(event: UserEvent, now: number): void {
    super.input(event, now);
    if (now < this.stickyHintAt || event.type !== 'key' || event.phase !== 'typed' || this.session.settings.sticky)
      return;
    const { keymap } = this.controls;
    if (keymap.find(event) !== 'forward') return;
    this.stickyHintAt = Infinity;
    const advice = `Sticky keys, in Settings (${keymap.legend('menu')}), keep you walking and attacking.`;
    this.progress.notifyOnce('sticky', `This terminal cannot tell when a key is let go. ${advice}`);
  }

  override tick(now: number): void {
    const { difficulty } = this.session.settings;
    if (difficulty !== this.difficulty) this.changeDifficulty(difficulty);
    this.difficulty = difficulty;
    this.follow();
    if (now >= this.saveAt) {
      this.saveAt = now + SAVE_INTERVAL;
      this.save();
      this.progress.retry();
    }
    super.tick(now);
  }

  override closed(): void {
    this.save(true);
    super.closed();
  }

  changeDifficulty(difficulty: Difficulty): void {
    if (difficulty === this.room.game.difficulty) return;
    this.room.changeDifficulty(difficulty);
    this.timed = false;
  }

  /** Saves the run if it has changed. With `exactly`, the mere passing of time counts as a change. */
  save(exactly = false): void {
    this.follow();
    const { room, saved } = this;
    const { game } = room;
    const isSame = saved?.game === game && saved.revision === game.revision && (!exactly || saved.ticks === game.ticks);
    if (!this.hasProgress || isSame) return;
    this.saved = { game, revision: game.revision, ticks: game.ticks };
    if ((isFinished(game) && !room.built) || hasFallen(room)) this.progress.remove(this.slot);
    else this.progress.save(this.slot, this.toSavedGame());
  }

  toSavedGame(): SavedGame {
    const { room, checkpoints, results, timed } = this;
    return {
      ...this.identity,
      ...saveRoom(room),
      tags: [this.origin, tagOf(room.map), ...this.tags],
      players: [{ id: this.view.player.id }],
      checkpoints,
      ...(results.length > 0 && { results, start: this.start.save() }),
      timed,
      places: new Map(),
    };
  }

  /** The pause menu's item that restarts the level. The descent has none. */
  restartItems(): MenuItem[] {
    if (floorOf(this.room.map)) return [];
    const restart = (): void => {
      this.goBack(this.checkpoints[0]);
      this.session.closeAbove(this);
    };
    return [restartItem(this.session, restart)];
  }

  protected override closing(): Scene {
    const { room, session, commands } = this;
    const { game, player } = this.view;
    const floor = floorOf(room.map);
    let menu: () => Menu;
    if (floor && hasFallen(room)) {
      this.save(true);
      menu = descentOverMenu(game, floor, (seed) => {
        room.goTo(loadMap(room.map.content, descentName({ seed, floor: 1 })));
        this.walked.ticks = 0;
        this.hasProgress = false;
      });
    } else if (game.outcome === 'lost') {
      const panel = outcomePanel(game, player, session.keymap, !this.tellsEnding);
      menu = () => ({ ...panel, items: checkpointItems(this.checkpoints, (checkpoint) => this.goBack(checkpoint)) });
    } else if (isFinished(game) && this.hasLevels) {
      menu = totalsMenu(session, room, this.results, () => this.playAgain());
    } else return super.closing();
    const withMenuItem = (shown: Menu): Menu => ({
      ...shown,
      items: [...shown.items, { label: 'Menu', choose: commands.menu }],
    });
    return new GameOverScene(session, game, () => withMenuItem(menu()), commands.menu);
  }

  /** Whether this is a game of several levels: a campaign, or maps joined by `next`. */
  private get hasLevels(): boolean {
    return this.room.map.campaign !== undefined || this.results.length > 0;
  }

  /** The table of totals leaves no room for the ending's text. */
  protected override get tellsEnding(): boolean {
    return super.tellsEnding || (isFinished(this.room.game) && this.hasLevels);
  }

  private playAgain(): void {
    const { room } = this;
    this.save();
    try {
      const start = this.start.open();
      // The run may have begun in the middle of a campaign.
      const isLater = start.campaign && start.campaign.level > 1;
      room.goTo(isLater ? loadMap(start.content, start.file, { walls: start.options.walls }, start.origin) : start);
    } catch (error) {
      this.session.notifyProblem(`The first level could not be loaded. ${firstLineOf(error)}`);
      return;
    }
    this.follow();
    this.results = [];
    this.timed = true;
    this.walked.ticks = 0;
    this.hasProgress = room.built;
  }

  /** The last checkpoint is kept even when the level is restarted, until another replaces it. */
  private goBack({ snapshot }: Checkpoint): void {
    const { difficulty } = this.room.game;
    this.room.restore(openSnapshot(snapshot));
    this.changeDifficulty(difficulty);
    this.hasGoneBack = true;
  }

  /** Updates the checkpoints, results and records after the room's last tick. */
  private follow(): void {
    const { game, map } = this.room;
    if (game !== this.seen?.game) {
      if (isSlowToPack(map)) saveMap(map);
      const left = this.seen?.game;
      if (left?.outcome === 'won' && map !== this.map && !floorOf(map))
        this.results = [...this.results, resultOf(left)].slice(-MAX_RESULTS);
      if ((game.ticks === 0 && !this.hasGoneBack) || this.checkpoints.length === 0) this.beginLevel(game, map);
      this.hasGoneBack = false;
      this.seen = { game, ticks: game.ticks, keys: [...game.keys] };
    }
    const { seen } = this;
    if (game.ticks === seen.ticks) return;
    const key = game.keys.find((each) => !seen.keys.includes(each));
    Object.assign(seen, { ticks: game.ticks, keys: [...game.keys] });
    if (key !== undefined && game.outcome === 'playing') {
      this.checkpoints = [this.checkpoints[0], { key, ticks: game.ticks, snapshot: saveSnapshot(game) }];
    }
    const reached = game.events.findLast((event) => event.type === 'checkpoint');
    if (reached && game.outcome === 'playing') {
      const { name = 'the checkpoint' } = reached;
      this.checkpoints = [this.checkpoints[0], { name, ticks: game.ticks, snapshot: saveSnapshot(game) }];
      this.hasProgress = true;
      if (!floorOf(map)) this.session.notify('Checkpoint.');
    }
    // A floor of the descent is seldom played twice.
    const timed = this.timed && !game.peaceful && !floorOf(map);
    const { x, y } = this.view.player;
    if (x !== this.walked.x || y !== this.walked.y) Object.assign(this.walked, { x, y, ticks: this.walked.ticks + 1 });
    this.hasProgress ||=
      this.walked.ticks > WALK_TICKS || game.kills > 0 || game.editCount > 0 || game.outcome === 'won';
    for (const event of game.events) {
      if (event.type === 'take' || event.type === 'tally' || event.type === 'answer')
        this.hasProgress ||= event.player === this.view.player.id;
      if (event.type === 'death') this.hasProgress ||= event.by === this.view.player.id;
      if (event.type === 'tally') this.progress.tally(event.list, event.name);
      if (event.type === 'end' && event.outcome === 'won' && timed) this.progress.noteTime(game);
    }
  }

  private beginLevel(game: Simulation, map: LoadedMap): void {
    // A reload begins wherever the player stood.
    if (this.map && this.map !== map)
      this.timed = map.file !== this.map.file || map.campaign?.level !== this.map.campaign?.level;
    this.map = map;
    this.checkpoints = [{ ticks: game.ticks, snapshot: saveSnapshot(game) }];
    const floor = floorOf(map);
    if (!floor || game.peaceful) return;
    if (isFromTheTop(game.api, floor)) this.progress.noteFloor(floor);
    else if (this.origin === DESCENT) this.progress.noteFloor(floor, oldDepths);
  }
}
