import { pad, widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import { nextName } from '../sim/carry.ts';
import type { Simulation } from '../sim/game.ts';
import { CLOSING_PAUSE, clockText, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { PlayerState } from '../sim/player.ts';
import { outline, write } from './draw.ts';

/** Of one column of the help. */
const HELP_WIDTH = 29;
export const STORY_WIDTH = 56;

/** A box of text over the view. */
export interface Panel {
  readonly title: string;
  readonly lines: readonly string[];
}

/** Draws a panel in the middle of the screen, or just above the row `above`. What does not fit is cut. */
export function drawPanel(picture: Picture, panel: Panel, above?: number): void {
  const { title } = panel;
  const all = panel.lines.slice(0, picture.rows).flatMap((line) => wrapText(line, picture.columns - 4));
  const room = picture.rows - 3;
  const lines = all.length > room ? [...all.slice(0, room - 1), '…'] : all;
  const width = Math.min(Math.max(widthOf(title) + 2, ...lines.map(widthOf)), picture.columns - 4);
  const left = (picture.columns - width - 4) >> 1;
  const top = above === undefined ? (picture.rows - lines.length - 3) >> 1 : Math.max(above - lines.length - 2, 0);
  outline(picture, left, top, width + 4, lines.length + 2, title);
  for (const [i, line] of lines.entries()) write(picture, left + 1, top + 1 + i, ` ${pad(line, width)} `);
}

export interface HelpRow {
  readonly keys: string;
  readonly action: string;
}

/** Lays out keys and what they do, in two columns if the screen is wide enough. */
export function helpPanel(title: string, rows: readonly HelpRow[], columns: number): Panel {
  const lines = rows.map(({ keys, action }) => `${pad(keys, 10)} ${action}`);
  if (columns < 2 * HELP_WIDTH + 4) return { title, lines };
  const half = Math.ceil(lines.length / 2);
  const pairs = lines.slice(0, half).map((left, i) => `${pad(left, HELP_WIDTH)}${lines[half + i] ?? ''}`);
  return { title, lines: ['', ...pairs, '', 'Any key goes back.'] };
}

/** Ticks as minutes and seconds. */
export const timeOf = (ticks: number): string => clockText(Math.floor(ticks / TICKS_PER_SECOND));

/** How a game that has ended went. */
function figuresOf(game: Simulation): string[] {
  const { kills, secrets } = game.totals;
  return [
    `Time     ${timeOf(game.endedAt)}`,
    kills > 0 && `Kills    ${game.kills} of ${kills}`,
    secrets > 0 && `Secrets  ${game.secrets} of ${secrets}`,
    game.score > 0 && `Score    ${game.score}`,
  ].filter((line) => line !== false);
}

/** What is told at the end of a game, before any choice. */
export function outcomePanel(game: Simulation, player: PlayerState, keymap: Keymap): Panel {
  const { outcome, map, ending } = game;
  return {
    title: outcome === 'won' ? `${map.name}: finished` : player.health > 0 ? 'Game over' : 'You died',
    lines: [
      '',
      ...(ending.text ? [...wrapText(keymap.fillKeys(ending.text), STORY_WIDTH), ''] : []),
      ...figuresOf(game),
    ],
  };
}

/** The screen that ends a level or a life, if it is time for one. */
export function closingPanel(game: Simulation, player: PlayerState, keymap: Keymap): Panel | undefined {
  if (game.outcome === 'playing') {
    return player.health > 0 ? undefined : { title: 'You have fallen', lines: ['You will be back in a moment.'] };
  }
  const goesOn = game.outcome === 'won' && nextName(game);
  const prompt = `${keymap.legend('use')} ${goesOn ? 'goes on' : 'plays again'}, ${keymap.legend('quit')} quits.`;
  const { title, lines } = outcomePanel(game, player, keymap);
  return {
    title,
    lines: [...lines, '', game.ticks >= game.endedAt + CLOSING_PAUSE ? prompt : ' '.repeat(widthOf(prompt))],
  };
}
