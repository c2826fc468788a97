import type { UserEvent } from '../../engine/input/events.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { nextName } from '../../engine/sim/carry.ts';
import { findPlayer, type Game } from '../../engine/sim/game.ts';
import { type Intent, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import { takeSnapshot } from '../../engine/sim/snapshot.ts';
import type { Difficulty } from '../../engine/sim/state.ts';
import { outcomePanel, timeOf } from '../../engine/ui/panels.ts';
import type { Pause } from '../../engine/world/json.ts';
import type { Progress } from '../saves/progress.ts';
import { type Checkpoint, DESCENT, floorOf, placeOf, type Run } from '../saves/saves.ts';
import type { Room } from '../session/room.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import type { Commands } from './game.ts';
import { GameOverScene } from './game-over.ts';
import { PlayScene } from './play.ts';

const SAVE_EVERY = 30 * TICKS_PER_SECOND;
/** Milliseconds after which a terminal has had time to offer key releases. */
const KEYS_KNOWN = 3000;

const isFinished = (game: Game): boolean => game.outcome === 'won' && nextName(game) === undefined;

export interface RunOptions {
  readonly commands?: Commands;
  /** The run that the room was made from, and the name of its save. */
  readonly resumed?: Run & { readonly name: string };
  /** False where the first level's time would not be a fair one. */
  readonly timed?: boolean;
  /** Whether to leave no save unless the player does something, as when they only came for an older run. */
  readonly tentative?: boolean;
}

/** Play that is kept: saved as it goes and when it ends, with checkpoints and records. */
export class RunScene extends PlayScene {
  readonly origin: string;
  /** The name of the save that holds this run, once it is written. */
  saveName?: string;
  private readonly progress: Progress;
  private saved: Promise<string | undefined>;
  private checkpoints: readonly Checkpoint[];
  private timed: boolean;
  private tentative: boolean;
  private difficulty: Difficulty;
  /** The game as it was last looked at. */
  private seen?: { readonly game: Game; ticks: number; keys: readonly string[] };
  private map?: LoadedMap;
  private unsaved = 0;
  private tipAt: number;

  constructor(session: Session, room: Room, progress: Progress, options: RunOptions = {}) {
    const { commands, resumed } = options;
    super(session, room, { canPause: true, commands, player: findPlayer(room.game, resumed?.player) });
    this.progress = progress;
    this.origin = resumed?.origin ?? placeOf(room.map);
    this.saveName = resumed?.name;
    this.saved = Promise.resolve(this.saveName);
    this.map = resumed?.map;
    this.checkpoints = resumed?.checkpoints ?? [];
    this.timed = resumed?.timed ?? options.timed ?? true;
    this.tentative = options.tentative ?? false;
    this.difficulty = session.settings.difficulty;
    this.tipAt = session.loop.clock.now() + KEYS_KNOWN;
  }

  override intent(now: number): Intent {
    const intent = super.intent(now);
    this.tentative &&= !Object.values(intent).some(Boolean);
    return intent;
  }

  override input(event: UserEvent, now: number): void {
    super.input(event, now);
    if (now < this.tipAt || event.type !== 'key' || event.phase !== 'typed' || this.session.settings.sticky) return;
    const { keymap } = this.controls;
    if (keymap.find(event) !== 'forward') return;
    this.tipAt = Infinity;
    const way = `Sticky keys, in Settings (${keymap.legend('menu')}), keep you walking and attacking.`;
    this.progress.tip('sticky', `This terminal cannot tell when a key is let go. ${way}`);
  }

  override tick(now: number): void {
    const { difficulty } = this.session.settings;
    if (difficulty !== this.difficulty) this.changeDifficulty(difficulty);
    this.difficulty = difficulty;
    this.follow();
    if (this.unsaved >= SAVE_EVERY)
      this.save(() => new Promise((resolve) => this.session.loop.clock.after(0, resolve)));
    super.tick(now);
  }

  override closed(): void {
    this.save();
    super.closed();
  }

  changeDifficulty(difficulty: Difficulty): void {
    if (difficulty === this.room.game.difficulty) return;
    this.room.changeDifficulty(difficulty);
    this.timed = false;
  }

  save(pause?: Pause): void {
    this.follow();
    const { map, game } = this.room;
    this.unsaved = 0;
    if (this.tentative) return;
    const { origin, checkpoints, timed } = this;
    const run =
      isFinished(game) && map.palette.length === 0
        ? undefined
        : { origin, map, snapshot: takeSnapshot(game), player: this.view.player.id, checkpoints, timed };
    this.saved = this.progress.save(run, this.saved, pause);
    this.saved.then((name) => {
      this.saveName = name;
    });
  }

  protected override closing(): Scene {
    const { room, session, checkpoints, commands } = this;
    const { game, player } = this.view;
    const lost = game.outcome === 'lost';
    if (!lost && !(room.map.campaign && isFinished(game))) return super.closing();
    const ways = checkpoints.toReversed().map(({ key, snapshot }) => ({
      label: key === undefined ? 'Start the level again' : `Back to the ${key} key`,
      value: key === undefined ? undefined : timeOf(snapshot.state.ticks),
      choose: () => this.goBack(snapshot),
    }));
    const items = [...(lost ? ways : []), { label: 'Menu', choose: commands.menu }];
    return new GameOverScene(session, game, { ...outcomePanel(game, player, session.keymap), items }, commands.menu);
  }

  private goBack(snapshot: Checkpoint['snapshot']): void {
    const { difficulty } = this.room.game;
    this.room.restore(snapshot);
    this.checkpoints = this.checkpoints.filter((each) => each.snapshot.state.ticks <= snapshot.state.ticks);
    this.changeDifficulty(difficulty);
  }

  /** Catches up with what the room's last tick did. */
  private follow(): void {
    const { game, map } = this.room;
    if (game !== this.seen?.game) {
      if (game.ticks === 0) this.beginLevel(game, map);
      this.seen = { game, ticks: game.ticks, keys: [...game.keys] };
    }
    const { seen } = this;
    if (game.ticks === seen.ticks) return;
    this.unsaved++;
    const key = game.keys.find((each) => !seen.keys.includes(each));
    Object.assign(seen, { ticks: game.ticks, keys: [...game.keys] });
    if (key !== undefined && game.outcome === 'playing') {
      this.checkpoints = [this.checkpoints[0], { key, snapshot: takeSnapshot(game) }];
    }
    // A floor of the descent is seldom played twice.
    const timed = this.timed && !game.peaceful && !floorOf(map);
    for (const event of game.events) {
      if (event.type === 'tally') this.progress.tally(event.list, event.name);
      if (event.type === 'end' && event.outcome === 'won' && timed) this.progress.noteTime(game);
    }
  }

  private beginLevel(game: Game, map: LoadedMap): void {
    // A reload begins wherever the player stood.
    if (this.map && this.map !== map)
      this.timed = map.file !== this.map.file || map.campaign?.level !== this.map.campaign?.level;
    this.map = map;
    this.checkpoints = [{ snapshot: takeSnapshot(game) }];
    const floor = floorOf(map);
    if (floor && this.origin === DESCENT && !game.peaceful) this.progress.noteFloor(floor);
  }
}
