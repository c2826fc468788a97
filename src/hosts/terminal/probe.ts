import type { ColorMode } from '../../core/cells/cells.ts';
import type { Look } from '../../core/cells/colors.ts';
import type { Reply } from './input.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export const SYNCHRONIZED_OUTPUT = 2026;
export const ASK_KEYBOARD = '\x1b[?u';
/** Every terminal answers this, and in order, so its reply means that no earlier one is still to come. */
export const ASK_ATTRIBUTES = '\x1b[c';
/** Sets a colour that no palette holds, and asks for it back. */
const ASK_TRUECOLOR = '\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m';
const ASK_VERSION = '\x1b[>q';

/** A terminal that does not know a query may print it, so these are sent where a frame will cover them. */
export const QUERIES = `${ASK_KEYBOARD}\x1b[?${SYNCHRONIZED_OUTPUT}$p${ASK_TRUECOLOR}${ASK_VERSION}${ASK_ATTRIBUTES}`;

/** Terminals that take 24-bit colour, by their TERM or the name they give. */
const TRUECOLOR_NAMES = /direct|truecolor|24bit|kitty|alacritty|ghostty|wezterm|^foot|iterm2|konsole|^vte|xterm\.js/i;

function colorsOf({ NO_COLOR, COLORTERM = '', TERM = '' }: Environment): ColorMode {
  if (NO_COLOR) return 'ascii';
  if (/^(truecolor|24bit)$/i.test(COLORTERM) || TRUECOLOR_NAMES.test(TERM)) return 'truecolor';
  if (/^(dumb|vt\d+)$|-(m|mono)$/.test(TERM)) return 'ascii';
  return /^(linux|ansi|cons\d+|screen|rxvt)$|-(8|16|88)?color$/.test(TERM) ? '16' : '256';
}

function blocksOf(env: Environment): Look['blocks'] {
  const wanted = env.RAYCAST_TERM_BLOCKS;
  if (wanted === 'both' || wanted === 'upper' || wanted === 'none') return wanted;
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  return locale && !/utf-?8/i.test(locale) ? 'none' : 'both';
}

/** The look to start with, before the terminal has answered. `colors` overrides what the environment says. */
export function lookOf(env: Environment, colors: ColorMode = colorsOf(env)): Look {
  return { colors, blocks: blocksOf(env) };
}

export function provesTruecolor(reply: Reply): boolean {
  // xterm puts a colour space before the channels, and others leave it empty or out.
  if (reply.type === 'style') return /48[:;]2[:;](\d*:)?1[:;]2[:;]3(;|$)/.test(reply.parameters);
  // tmux does not tell its style, but takes 24-bit colour and reduces it if the terminal outside needs that.
  return reply.type === 'version' && (TRUECOLOR_NAMES.test(reply.name) || reply.name.startsWith('tmux'));
}

/** xterm takes block characters from the font, whose lower half can stop short of the cell's edge. */
export const leavesHairlines = (reply: Reply): boolean => reply.type === 'version' && reply.name.startsWith('XTerm(');
