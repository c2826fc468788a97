import type { Playback } from '../../engine/recording/playback.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { View } from '../session/presenter.ts';
import type { Session } from '../session/session.ts';
import { GameScene } from './game.ts';
import { openPause } from './pause.ts';

export interface ReplaySceneOptions {
  /** The tick to stop at, and for how many more the last picture stays before the session ends. */
  readonly to: number;
  readonly hold: number;
  readonly ticked?: (game: Simulation, events: readonly GameEvent[]) => void;
}

/** A recording, played at the speed at which it was made. */
export class ReplayScene extends GameScene {
  private readonly playback: Playback;
  private readonly options: ReplaySceneOptions;
  private held = 0;

  constructor(session: Session, playback: Playback, options: ReplaySceneOptions) {
    super(session, { menu: () => openPause(session, 'Paused') });
    this.playback = playback;
    this.options = options;
  }

  get view(): View {
    const { game } = this.playback;
    return { game, player: game.players[0] };
  }

  override tick(now: number): void {
    const { session, playback, options } = this;
    if (!session.pauses(this)) {
      const events = playback.ticks < options.to ? playback.step() : undefined;
      if (events) options.ticked?.(playback.game, events);
      else if (++this.held >= options.hold) session.end();
    }
    super.tick(now);
  }
}
