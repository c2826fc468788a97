export const TICKS_PER_SECOND = 60;
/** How long the animation of an attack lasts. */
export const ATTACK_TICKS = 30;
/** Ticks before the use key leaves the closing screen, so that a key pressed in the last moments of play does not. */
export const CLOSING_PAUSE = TICKS_PER_SECOND;
/** A tick long ago. */
export const NEVER = -1000;
/** Cells a second at `walk: 100`. */
export const WALK_SPEED = 3;
/** How many times faster running is. */
export const RUN_FACTOR = 1.7;
/** The `turn` of a held key: about 140° a second. */
export const TURN_RATE = 233;

/** Whole seconds as minutes and seconds, such as `2:05`. */
export const clockText = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** Bits of `Intent.buttons`. A button acts on each tick that has its bit, as often as the game lets it repeat. */
export const USE = 1;
export const ATTACK = 2;
export const JUMP = 4;
export const BREAK = 8;
export const PLACE = 16;
/** Takes the next tool, or the next kind of block when building. */
export const SWITCH = 32;
export const RUN = 64;
export const ALL_BUTTONS = 127;

/** The most tools that can be chosen by number. */
export const NUMBERED_TOOLS = 9;

/** The most actions that a game's rules can have, and the longest name of one. */
export const MAX_ACTIONS = 32;
export const MAX_ACTION_NAME = 40;
/** The longest code of a keypad. */
export const MAX_DIGITS = 9;

/** What a player does in one tick. Its numbers are whole, so that a recording holds it exactly. */
export interface Intent {
  /** Percent of full speed, −100 (back) to 100 (forward). */
  walk: number;
  /** Percent of full speed, −100 (left) to 100 (right). */
  strafe: number;
  /** Hundredths of a degree, positive to the right. */
  turn: number;
  /** Hundredths of a degree, positive upward. */
  look: number;
  buttons: number;
  /** For a remote player: the age in ticks of the picture that they are acting on. */
  lag?: number;
  /** The index of a tool to take in hand. One that the player does not have is ignored. */
  tool?: number;
  /** The names of the rules' actions whose keys have just been pressed. */
  actions?: readonly string[];
  /** The answer to the player's question: the index of a choice, or the number typed on a keypad, or −1 to leave one. */
  answer?: number;
}

export const IDLE: Readonly<Intent> = { walk: 0, strafe: 0, turn: 0, look: 0, buttons: 0 };
