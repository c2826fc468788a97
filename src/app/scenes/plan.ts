import type { Picture } from '../../engine/cells/picture.ts';
import type { Controls } from '../../engine/input/controls.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import { type Framing, fitPlan, panPlan, zoomPlan } from '../../engine/ui/full-plan.ts';
import type { Overlays } from '../../engine/ui/screen.ts';
import type { View } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

/** The dots that each arrow moves the plan by. */
const PANS = new Map([
  ['left', [-8, 0]],
  ['right', [8, 0]],
  ['up', [0, -8]],
  ['down', [0, 8]],
]);
const ZOOM_STEPS = new Map<string, 1 | -1>([
  ['+', 1],
  ['=', 1],
  ['-', -1],
  ['_', -1],
]);

/** The scene of the game that the plan is of. */
interface Below extends Scene {
  readonly view: View;
  readonly controls: Controls;
  drawWith(picture: Picture, clock: number, overlays: Partial<Overlays>): void;
}

/** The plan at full size. The game goes on, and gets every key that the plan has no use for. */
export class PlanScene implements Scene {
  readonly opaque = true;
  readonly live = true;
  private readonly session: Session;
  private readonly below: Below;
  /** Until it is zoomed or moved, the plan keeps fitting what has been explored. */
  private framing: Framing | undefined;

  constructor(session: Session, below: Below) {
    this.session = session;
    this.below = below;
  }

  input(event: UserEvent, now: number): void {
    const { session, below } = this;
    const { game, player } = below.view;
    const key = event.type === 'key' && event.phase !== 'release' ? (event.text ?? event.key) : '';
    const framing = (): Framing => this.framing ?? fitPlan(session.presenter, game, player);
    const [pan, step] = [PANS.get(key), ZOOM_STEPS.get(key)];
    if (pan) this.framing = panPlan(framing(), pan[0], pan[1], game, player);
    else if (step) this.framing = zoomPlan(this.framing ?? { ...framing(), x: player.x, y: player.y }, step);
    else if (key === '0' || key === 'home') this.framing = undefined;
    else below.input(event, now);
  }

  tick(): void {
    const { game, player } = this.below.view;
    if (player.health === 0 || game.outcome !== 'playing') this.session.close(this);
  }

  covered(): void {
    this.below.covered?.();
  }

  draw(picture: Picture, clock: number): void {
    const { keymap } = this.below.controls;
    const hints = [
      { keys: '←↑↓→', action: 'pan', rank: 2 },
      { keys: '+ -', action: 'zoom', rank: 1 },
      { keys: '0', action: 'fit', rank: 3 },
      { keys: keymap.legend('map'), action: 'hide map', rank: 4 },
      { keys: keymap.legend('quit'), action: 'back', rank: 0 },
    ];
    this.below.drawWith(picture, clock, { minimap: 'full', mapStyle: 'plan', framing: this.framing, hints });
  }
}
