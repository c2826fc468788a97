import { pad, widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import type { Simulation } from '../sim/game.ts';
import { nextName } from '../sim/game.ts';
import { CLOSING_PAUSE, clockText, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { PlayerState } from '../sim/player.ts';
import { outline, write } from './draw.ts';

/** The width of one column of the help, and of a paragraph of prose. */
const HELP_WIDTH = 29;
export const STORY_WIDTH = 56;

/** A box of text over the view. */
export interface Panel {
  readonly title: string;
  readonly lines: readonly string[];
}

/** Wraps text to `width`. If it is then over `height` lines, it loses its blank lines, and then its end. */
export function fitLines(text: readonly string[], width: number, height: number): string[] {
  const all = text.slice(0, 2 * height).flatMap((line) => wrapText(line, width));
  const lines = all.length > height ? all.filter((line) => line !== '') : all;
  return lines.length > height ? [...lines.slice(0, height - 1), '…'] : lines;
}

/** Draws a panel in the middle of the screen, or just above the row `above`. */
export function drawPanel(picture: Picture, panel: Panel, above?: number): void {
  const { title } = panel;
  const lines = fitLines(panel.lines, picture.columns - 4, picture.rows - 3);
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

/** Lays out keys and what they do, in two columns if the window is wide enough, on as many pages as it needs. */
export function helpPages(title: string, help: readonly HelpRow[], size: Pick<Picture, 'columns' | 'rows'>): Panel[] {
  const single = help.map(({ keys, action }) => `${pad(keys, 10)} ${action}`);
  const half = Math.ceil(single.length / 2);
  const lines =
    size.columns < 2 * HELP_WIDTH + 4
      ? single
      : single.slice(0, half).map((left, i) => `${pad(left, HELP_WIDTH)}${single[half + i] ?? ''}`);
  const room = Math.max(size.rows - 4, 1);
  if (lines.length + 2 <= room) return [{ title, lines: ['', ...lines, '', 'Any key goes back.'] }];
  const count = Math.ceil(lines.length / room);
  return Array.from({ length: count }, (_, page) => ({
    title: count > 1 ? `Keys, ${page + 1} of ${count}` : title,
    lines: [
      ...lines.slice(page * room, (page + 1) * room),
      `Any key ${page + 1 < count ? 'shows more' : 'goes back'}.`,
    ],
  }));
}

/** A map's name as players see it. Programs and saved games know an open world as `World 7`, by its seed. */
export const shownName = (name: string): string =>
  name.replace(/^World (-?\d+)$/, (_, seed) => (seed === '0' ? 'The open world' : `Open world, seed ${seed}`));

/** Ticks as minutes and seconds. */
export const timeOf = (ticks: number): string => clockText(Math.floor(ticks / TICKS_PER_SECOND));

/** The time, kills, secrets and score of a level that has ended. */
function figuresOf(game: Simulation): string[] {
  const { kills, secrets } = game.totals;
  const { par } = game.map;
  return [
    `Time     ${timeOf(game.endedAt)}`,
    par !== undefined && game.outcome === 'won' && `Par      ${clockText(par)}`,
    kills > 0 && `Kills    ${game.kills} of ${kills}`,
    secrets > 0 && `Secrets  ${game.secrets} of ${secrets}`,
    game.score > 0 && `Score    ${game.score}`,
  ].filter((line) => line !== false);
}

/** The result of a game that has ended. `withText` is false if its ending text has been shown already. */
export function outcomePanel(game: Simulation, player: PlayerState, keymap: Keymap, withText = true): Panel {
  const { outcome, map, ending } = game;
  const text = withText && ending.text ? [...wrapText(keymap.fillKeys(ending.text), STORY_WIDTH), ''] : [];
  return {
    title: outcome === 'won' ? `${map.name}: finished` : player.health > 0 ? 'Game over' : 'You died',
    lines: ['', ...text, ...figuresOf(game)],
  };
}

/** The panel that ends a level or a life, with the keys that lead on. There is none during play. */
export function closingPanel(
  game: Simulation,
  player: PlayerState,
  keymap: Keymap,
  withText = true,
): Panel | undefined {
  if (game.outcome === 'playing') {
    return player.health > 0 ? undefined : { title: 'You have fallen', lines: ['You will be back in a moment.'] };
  }
  const goesOn = game.outcome === 'won' && nextName(game);
  const [use, quit] = [keymap.device === 'touch' ? keymap.anyKey : keymap.legend('use'), keymap.legend('quit')];
  const prompt = `${use} ${goesOn ? 'goes on' : 'plays again'}${quit && `, ${quit} quits`}.`;
  const { title, lines } = outcomePanel(game, player, keymap, withText);
  return {
    title,
    lines: [...lines, '', game.ticks >= game.endedAt + CLOSING_PAUSE ? prompt : ' '.repeat(widthOf(prompt))],
  };
}
