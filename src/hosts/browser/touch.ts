// The stick and the buttons of a touch screen. Dragging to look is in pointer.ts.

import { GameScene } from '../../app/scenes/game.ts';
import type { Session } from '../../app/session/session.ts';
import { type ButtonNames, isAction } from '../../engine/input/bindings.ts';
import { isUseful } from '../../engine/ui/keys.ts';
import { byId, element } from './dom.ts';
import { type AnyControl, HeldControls, tapControl } from './keyboard.ts';

/** The round buttons, which act while they are held. The first is nearest the thumb. */
const BUTTONS = { use: 'Use', attack: 'Attack', place: 'Place', break: 'Break', jump: 'Jump', switch: 'Next' } as const;
/** The bar's buttons, which act on release. The actions of the game's rules follow them. */
const COMMANDS = { menu: 'Menu', map: 'Map', chat: 'Chat', who: 'Who' } as const;

export const TOUCH_NAMES: ButtonNames = {
  device: 'touch',
  controls: {
    ...BUTTONS,
    ...COMMANDS,
    ...Object.fromEntries(['forward', 'back', 'strafe-left', 'strafe-right'].map((control) => [control, 'the stick'])),
  },
};

/** Distances from the stick's centre, in radii: where walking starts, where it is at full speed, and where running starts. */
const [DEAD_ZONE, FULL_SPEED, RUN] = [0.15, 0.6, 1.1];

export class TouchControls {
  private readonly sessionOf: () => Session;
  private readonly tapped: () => void;
  private readonly held = new HeldControls();
  /** Where the finger is on the stick, in radii from its centre. */
  private stick?: { readonly x: number; readonly y: number };
  /** The controls that have buttons at the moment, joined. */
  private offered = '';

  /** `tapped` is called after a button of the bar has had its effect. */
  constructor(sessionOf: () => Session, tapped: () => void) {
    this.sessionOf = sessionOf;
    this.tapped = tapped;
    const stick = byId('stick');
    stick.onpointerdown = stick.onpointermove = ({ clientX, clientY, buttons }) => {
      const { left, top, width } = stick.getBoundingClientRect();
      if (buttons) this.moveStick({ x: (2 * (clientX - left)) / width - 1, y: (2 * (clientY - top)) / width - 1 });
    };
    stick.onpointerup = stick.onpointercancel = () => this.moveStick(undefined);
  }

  /** Call once a frame. It shows the buttons that the game has a use for. */
  update(isTouch: boolean): void {
    const session = this.sessionOf();
    const scene = isTouch && session.bottom instanceof GameScene ? session.bottom : undefined;
    document.body.classList.toggle('controls', scene !== undefined);
    if (scene) this.offer(scene);
    // A button that is hidden under a finger may never hear of its release.
    else this.held.releaseAll(session);
    if (scene && this.stick) this.sendStick();
  }

  private offer({ view, commands, session }: GameScene): void {
    const { actions } = session.keymap;
    const buttons = Object.entries(BUTTONS).filter(([control]) => isUseful(view.game, control as AnyControl));
    const bar = [
      ...Object.entries(COMMANDS).filter(
        ([control]) => control in commands && isUseful(view.game, control as AnyControl),
      ),
      ...actions.map(({ control, label }) => [control, label]),
    ];
    const offered = [...buttons, ...bar].join();
    if (offered === this.offered) return;
    this.offered = offered;
    this.held.releaseAll(session);
    byId('buttons').replaceChildren(
      ...buttons.map(([control, label]) => this.heldButton(control as AnyControl, label)),
    );
    byId('bar').replaceChildren(...bar.map(([control, label]) => this.barButton(control as AnyControl, label)));
  }

  private heldButton(control: AnyControl, label: string): HTMLElement {
    return pressable(label, (down) => this.held.set(this.sessionOf(), control, down));
  }

  private barButton(control: AnyControl, label: string): HTMLElement {
    // There is no `click` while another finger is on the stick.
    const button = pressable(label, (_, { type }) => {
      if (type !== 'pointerup') return;
      tapControl(this.sessionOf(), control);
      this.tapped();
    });
    button.classList.toggle('action', isAction(control));
    return button;
  }

  private moveStick(to: TouchControls['stick']): void {
    this.stick = to;
    this.sendStick();
  }

  private sendStick(): void {
    const { x, y } = this.stick ?? { x: 0, y: 0 };
    const distance = Math.hypot(x, y);
    const share = distance < DEAD_ZONE ? 0 : Math.min(distance / FULL_SPEED, 1) / distance;
    const run = distance > RUN;
    this.sessionOf().input({ type: 'stick', walk: -y * share, strafe: x * share, turn: 0, look: 0, run });
    const knob = byId('knob');
    // The knob stays within the ring, which is this percentage of the knob's size away.
    const reach = 65 / Math.max(distance, 1);
    knob.style.translate = `${x * reach}% ${y * reach}%`;
    knob.classList.toggle('running', run);
  }
}

function pressable(label: string, changed: (down: boolean, event: PointerEvent) => void): HTMLElement {
  const handle = (event: PointerEvent): void => {
    const down = event.type === 'pointerdown';
    button.classList.toggle('down', down);
    changed(down, event);
  };
  const button = element('button', { onpointerdown: handle, onpointerup: handle, onpointercancel: handle }, label);
  return button;
}
