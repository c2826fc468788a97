// Facts about particular terminals that no query reveals. Versions are from changelogs; docs/terminals.md says which
// terminals were tried.

export interface KnownTerminal {
  /** Matches its answer to `CSI > q`, or its TERM. */
  readonly name?: RegExp;
  /** Matches its answer to `CSI > c`, for those that may give no name. A group captures the version. */
  readonly model?: RegExp;
  readonly truecolor?: boolean;
  /** Erased cells take the current background colour. */
  readonly erases?: boolean;
  /** It may have synchronized output without answering the query for it. */
  readonly synchronizes?: boolean;
  /** It takes block characters from the font, whose lower half can stop short of the cell's edge. */
  readonly hairlines?: boolean;
  /** It mistakes a graphics command for something else, such as a window title. */
  readonly refusesImages?: boolean;
  /** It may hide an image that is under text, as xterm.js does with its WebGL renderer. */
  readonly imagesOverText?: boolean;
  /** It passes control strings (DCS, OSC, APC) to the terminal around it, or prints them. */
  readonly refusesStrings?: boolean;
  /** The first version that draws these itself, and so needs no font that has them. */
  readonly sextant?: string;
  readonly octant?: string;
  /** It writes every image to a cache on disk. From this version on, it can be told that an image is short-lived. */
  readonly transientImages?: string;
}

const MODERN = { truecolor: true, erases: true };
const NEVER = '99999999';

export const SCREEN: KnownTerminal = { model: /^83;/, refusesStrings: true };
export const LINUX_CONSOLE: KnownTerminal = { erases: true, refusesStrings: true };

const KNOWN: readonly KnownTerminal[] = [
  { name: /kitty/, ...MODERN, sextant: '0.19.3', octant: '0.40', transientImages: '0.48' },
  { name: /ghostty/i, ...MODERN, sextant: '1.0', octant: '1.1.1' },
  { name: /wezterm/i, ...MODERN, sextant: '20210814', octant: '20250301' },
  { name: /^foot/, ...MODERN, sextant: '1.7', octant: '1.20' },
  // VTE 0.60 calls itself 6000.
  { name: /^vte/i, model: /^6[15];(\d{4});1$/, ...MODERN, sextant: '6000', octant: '7800' },
  { name: /konsole/i, model: /^[01];115;0$/, ...MODERN, synchronizes: true, sextant: '22.04', octant: NEVER },
  // Alacritty gives the version of its terminal library, which was 0.23 in 0.13.2.
  { name: /alacritty/i, model: /^0;(\d{4});1$/, ...MODERN, sextant: '2300', octant: NEVER },
  { name: /iterm2/i, ...MODERN, sextant: '3.6', octant: NEVER },
  { name: /xterm\.js/, model: /^0;276;0$/, ...MODERN, imagesOverText: true },
  { name: /^putty/, model: /^0;136;0$/, ...MODERN },
  { name: /^st(term)?(-|$)/, ...MODERN },
  // It takes 24-bit colour, and reduces it if the terminal outside needs that. Its TERM proves nothing: screen has it
  // too.
  { name: /^tmux /, ...MODERN, refusesImages: true },
  { name: /^XTerm\(/, erases: true, hairlines: true },
  // Windows Terminal, mosh, and Terminal.app.
  { model: /^0;10;1$/, ...MODERN },
  { model: /^1;10;0$/, erases: true },
  { model: /^1;95;0$/, erases: true },
  SCREEN,
];

export const byName = (name: string): KnownTerminal | undefined => KNOWN.find((known) => known.name?.test(name));
export const byModel = (model: string): KnownTerminal | undefined => KNOWN.find((known) => known.model?.test(model));

export function isAtLeast(version: string, least: string): boolean {
  const have = version.split('.').map(Number);
  const gaps = least.split('.').map((part, i) => (have[i] ?? 0) - Number(part));
  return (gaps.find((gap) => gap !== 0) ?? 0) >= 0;
}
