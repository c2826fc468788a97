import type { Session } from '../../app/session/session.ts';
import type { Control } from '../../engine/input/bindings.ts';

/** Right to left from the top. The last row is nearest the thumb. */
const BUTTONS: readonly (readonly [Control, string])[] = [
  ['menu', 'Menu'],
  ['map', 'Map'],
  ['switch', 'Next'],
  ['break', 'Break'],
  ['place', 'Place'],
  ['attack', 'Attack'],
  ['use', 'Use'],
  ['jump', 'Jump'],
];
/** The share of the stick's radius that does nothing. */
const DEAD_ZONE = 0.3;

/** Presses or lets go of whichever key the player has for a control. */
function setControl(session: Session, control: Control, down: boolean): void {
  const [key] = session.keymap.keysOf(control);
  if (key) session.input({ type: 'key', key, base: key, ctrl: false, phase: down ? 'press' : 'release' });
}

/** A stick and buttons, for a screen that is touched. Returns a function that shows those of use at the moment. */
export function addTouchControls(stick: HTMLElement, panel: HTMLElement, sessionOf: () => Session): () => void {
  let touched = matchMedia('(pointer: coarse)').matches;
  addEventListener('pointerdown', ({ pointerType }) => (touched = pointerType === 'touch'), true);
  const held = new Set<Control>();
  const hold = (control: Control, down: boolean): void => {
    if (held.has(control) !== down) setControl(sessionOf(), control, down);
    if (down) held.add(control);
    else held.delete(control);
  };
  const follow = (element: HTMLElement, act: (event: PointerEvent, down: boolean) => void): void => {
    element.onpointerdown = element.onpointermove = (event) => act(event, event.buttons !== 0);
    element.onpointerup = element.onpointercancel = element.onlostpointercapture = (event) => act(event, false);
  };

  follow(stick, ({ clientX, clientY }, down) => {
    const { left, top, width } = stick.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) => (down ? (2 * offset) / width - 1 : 0));
    hold('forward', y < -DEAD_ZONE);
    hold('back', y > DEAD_ZONE);
    hold('strafe-left', x < -DEAD_ZONE);
    hold('strafe-right', x > DEAD_ZONE);
  });
  const buttons = BUTTONS.map(([control, label]) => {
    const button = Object.assign(document.createElement('button'), { textContent: label });
    follow(panel.appendChild(button), (_, down) => hold(control, down));
    return { control, button };
  });

  return () => {
    const { top, view } = sessionOf();
    const shown = touched && !top?.pointer;
    document.body.classList.toggle('touch', shown);
    // A button that is hidden under a finger never hears of its release.
    if (!shown) for (const control of held) hold(control, false);
    const builds = Boolean(view?.game.map.palette.length);
    const unused: Control[] = builds ? [] : ['break', 'place'];
    if (view?.game.map.minimap === false) unused.push('map');
    for (const { control, button } of buttons) button.hidden = unused.includes(control);
  };
}
