// What the environment variables say about a terminal, before it has answered any query.

import type { ColorMode } from '../../../engine/cells/cells.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import { byName } from './known.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** GNU screen passes on the COLORTERM of the terminal around it, but cannot show it. tmux may use the same TERM. */
export const mayBeScreen = ({ STY, TMUX, TERM = '' }: Environment): boolean =>
  Boolean(STY) || (TERM.startsWith('screen') && !TMUX);

export const isLinuxConsole = ({ TERM = '' }: Environment): boolean => /^linux(-|$)/.test(TERM);

function colorsOf(env: Environment): ColorMode {
  const { NO_COLOR, COLORTERM = '', TERM = '' } = env;
  if (NO_COLOR) return 'ascii';
  const claimed = /^(truecolor|24bit)$/i.test(COLORTERM) || /direct|truecolor|24bit/.test(TERM);
  if ((claimed || byName(TERM)?.truecolor) && !mayBeScreen(env) && !isLinuxConsole(env)) return 'truecolor';
  if (/^(dumb|vt\d+)$|-(m|mono)$/.test(TERM)) return 'ascii';
  return /^(linux|ansi|cons\d+|screen|rxvt)$|-(8|16|88)?color$/.test(TERM) ? '16' : '256';
}

export function chosenBlocks({ RAYCAST_TERM_BLOCKS: wanted }: Environment): CellStyle['blocks'] | undefined {
  return wanted === 'both' || wanted === 'upper' || wanted === 'none' ? wanted : undefined;
}

/** A locale that names no character set, such as en_IN, is most often UTF-8. If it is not, the probe finds that out. */
function blocksOf(env: Environment): CellStyle['blocks'] {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || '';
  return /^(C|POSIX)$|\.|@euro/.test(locale) && !/utf-?8/i.test(locale) ? 'none' : 'both';
}

/** The colour mode and block characters to start with. `colors` overrides what the environment says. */
export function cellStyleOf(env: Environment, colors: ColorMode = colorsOf(env)): CellStyle {
  return {
    colors,
    blocks: chosenBlocks(env) ?? blocksOf(env),
    ...(colors === '16' && isLinuxConsole(env) && { linuxConsole: true }),
  };
}
