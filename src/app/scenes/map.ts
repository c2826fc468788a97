import type { Picture } from '../../engine/cells/picture.ts';
import type { Control } from '../../engine/input/bindings.ts';
import type { Controls } from '../../engine/input/controls.ts';
import type { KeyEvent, MouseEvent, UserEvent, WheelEvent } from '../../engine/input/events.ts';
import { type Framing, fitMap, panMap, zoomMap } from '../../engine/ui/map/full-map.ts';
import type { Overlays } from '../../engine/ui/screen.ts';
import type { View } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

/** The columns and rows that a key pans by. */
const [LEFT, RIGHT, UP, DOWN] = [
  [-8, 0],
  [8, 0],
  [0, -4],
  [0, 4],
];
const ARROW_PANS = new Map(Object.entries({ left: LEFT, right: RIGHT, up: UP, down: DOWN }));
/** While the game is paused, the walking keys pan too. */
const WALKING_PANS: Partial<Record<Control, number[]>> = {
  forward: UP,
  back: DOWN,
  'turn-left': LEFT,
  'turn-right': RIGHT,
  'strafe-left': LEFT,
  'strafe-right': RIGHT,
};
const ZOOM_STEPS = new Map(Object.entries({ '+': 1, '=': 1, '-': -1, _: -1 }));
/** What pans, zooms and fits the map. */
const HINT_KEYS = { keyboard: ['←↑↓→', '+ -', '0'], touch: ['Drag', 'Pinch'], gamepad: ['←↑↓→', 'LB RB'] };

/** The scene of the game that the map is of. */
interface MappedScene extends Scene {
  readonly view: View;
  readonly controls: Controls;
  readonly canPause: boolean;
  drawWith(picture: Picture, clock: number, overlays: Partial<Overlays>): void;
}

/** The full map. It pauses a game of the player's own. Any other goes on, and gets the keys that the map does not use. */
export class MapScene implements Scene {
  readonly opaque = true;
  readonly pointer = true;
  readonly live: boolean;
  private readonly session: Session;
  private readonly below: MappedScene;
  /** Until it is zoomed or panned, the map keeps fitting what has been explored. */
  private chosen: Framing | undefined;
  /** Where the pointer last was while its button is down, and whether it has dragged or pinched since the press. */
  private drag: { readonly column: number; readonly row: number; readonly hasMoved: boolean } | undefined;
  /** Turning of the wheel that does not yet add up to a step of zoom. */
  private wheelRest = 0;

  constructor(session: Session, below: MappedScene) {
    this.session = session;
    this.below = below;
    this.live = !below.canPause;
  }

  private get framing(): Framing {
    const { game, player } = this.below.view;
    return this.chosen ?? fitMap(this.session.presenter, game, player);
  }

  input(event: UserEvent, now: number): void {
    if (event.type === 'mouse') this.point(event);
    else if (event.type === 'wheel') this.turnWheel(event);
    else if (event.type !== 'key' || !this.press(event)) this.below.input(event, now);
    // A key that is pressed during a pause must not act when it ends.
    if (!this.live) this.below.controls.stop();
  }

  /** Returns whether the key is one of the map's. */
  private press(event: KeyEvent): boolean {
    if (event.phase === 'release' || event.ctrl) return false;
    const { player } = this.below.view;
    const key = event.text ?? event.key;
    const control = this.live ? undefined : this.below.controls.keymap.find(event);
    const pan = ARROW_PANS.get(key) ?? (control && WALKING_PANS[control]);
    const steps = ZOOM_STEPS.get(key);
    if (pan) this.pan(pan[0], pan[1]);
    else if (steps) this.zoom(this.chosen ?? { ...this.framing, x: player.x, y: player.y }, steps);
    else if (key === '0' || key === 'home') this.chosen = undefined;
    else return false;
    return true;
  }

  /** Dragging pans. A click or a tap closes the map, since a phone has no key for that. */
  private point({ column, row, button, phase }: MouseEvent): void {
    const { drag } = this;
    if (phase === 'press') this.drag = { column, row, hasMoved: false };
    else if (phase === 'release' || button !== 0) this.drag = undefined;
    else if (drag && (column !== drag.column || row !== drag.row)) {
      this.pan(drag.column - column, drag.row - row);
      this.drag = { column, row, hasMoved: true };
    }
    if (phase === 'release' && drag?.hasMoved === false) this.session.close(this);
  }

  private turnWheel(event: WheelEvent): void {
    this.drag = undefined;
    if (this.wheelRest * event.steps < 0) this.wheelRest = 0;
    const steps = Math.trunc(this.wheelRest + event.steps);
    this.wheelRest += event.steps - steps;
    if (steps !== 0) this.zoom(this.framing, steps, event);
  }

  private pan(columns: number, rows: number): void {
    const { game, player } = this.below.view;
    this.chosen = panMap(this.framing, { columns, rows }, game, player);
  }

  private zoom(from: Framing, steps: number, pointer?: WheelEvent): void {
    this.chosen = zoomMap(from, steps, this.session.presenter, pointer);
    // Zooming in on an empty corner must not lose the map.
    this.pan(0, 0);
  }

  tick(): void {
    const { game, player } = this.below.view;
    if (player.health === 0 || game.outcome !== 'playing') this.session.close(this);
  }

  covered(): void {
    this.drag = undefined;
    this.below.covered?.();
  }

  draw(picture: Picture, clock: number): void {
    const { keymap } = this.session;
    const [pan, zoom, fit] = HINT_KEYS[keymap.device];
    const hints = [
      { keys: pan, action: 'pan', rank: 2 },
      { keys: zoom, action: 'zoom', rank: 1 },
      { keys: fit, action: 'fit', rank: 3 },
      { keys: keymap.device === 'touch' ? 'Tap' : keymap.legend('map'), action: 'close', rank: 0 },
    ].filter(({ keys }) => keys !== undefined);
    this.below.drawWith(picture, clock, { minimap: 'full', framing: this.chosen, paused: !this.live, hints });
  }
}
