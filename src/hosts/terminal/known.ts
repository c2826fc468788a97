// What no query tells, by terminal. docs/terminals.md says which rows were tried, and which read from changelogs.

export interface Known {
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
}

const MODERN = { truecolor: true, erases: true };

export const SCREEN: Known = { model: /^83;/ };

const KNOWN: readonly Known[] = [
  { name: /kitty/, ...MODERN },
  { name: /ghostty/i, ...MODERN },
  { name: /wezterm/i, ...MODERN },
  { name: /^foot/, ...MODERN },
  { name: /^vte/i, model: /^6[15];(\d{4});1$/, ...MODERN },
  { name: /konsole/i, model: /^[01];115;0$/, ...MODERN, synchronizes: true },
  { name: /alacritty/i, ...MODERN },
  { name: /iterm2/i, ...MODERN },
  { name: /xterm\.js/, model: /^0;276;0$/, ...MODERN },
  { name: /^putty/, model: /^0;136;0$/, ...MODERN },
  { name: /^st(term)?(-|$)/, ...MODERN },
  // It takes 24-bit colour, and reduces it if the terminal outside needs that. Its TERM proves nothing: screen has it too.
  { name: /^tmux /, ...MODERN },
  { name: /^XTerm\(/, erases: true, hairlines: true },
  // Windows Terminal, mosh, and Terminal.app.
  { model: /^0;10;1$/, ...MODERN },
  { model: /^1;10;0$/, erases: true },
  { model: /^1;95;0$/, erases: true },
  SCREEN,
];

export const byName = (name: string): Known | undefined => KNOWN.find((known) => known.name?.test(name));
export const byModel = (model: string): Known | undefined => KNOWN.find((known) => known.model?.test(model));
