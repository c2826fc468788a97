import type { CellGrid } from '../cells/cells.ts';
import type { Game } from '../sim/game.ts';
import { TICKS_PER_SECOND } from '../sim/intent.ts';
import type { Player } from '../sim/player.ts';
import { CLOSING_PAUSE } from '../sim/tick.ts';
import { cellText, outline, wrapText, write } from './draw.ts';
import { toolVerb } from './status.ts';

/** Of one column of the help. */
const HELP_WIDTH = 29;

/** A box of text over the view. */
export interface Panel {
  readonly title: string;
  readonly lines: readonly string[];
}

/** Draws a panel in the middle of the screen, or just above the row `above`. What does not fit is cut. */
export function drawPanel(grid: CellGrid, panel: Panel, above?: number): void {
  const title = cellText(panel.title);
  const all = panel.lines.slice(0, grid.rows).flatMap((line) => wrapText(cellText(line), grid.columns - 4));
  const room = grid.rows - 3;
  const lines = all.length > room ? [...all.slice(0, room - 1), '…'] : all;
  const width = Math.min(Math.max(title.length + 2, ...lines.map((line) => line.length)), grid.columns - 4);
  const left = (grid.columns - width - 4) >> 1;
  const top = above === undefined ? (grid.rows - lines.length - 3) >> 1 : Math.max(above - lines.length - 2, 0);
  outline(grid, left, top, width + 4, lines.length + 2, title);
  for (const [i, line] of lines.entries()) write(grid, left + 1, top + 1 + i, ` ${line.padEnd(width)} `);
}

/** The keys that this game has a use for, in two columns if the screen is wide enough. */
export function helpPanel(game: Game, mouse: boolean, columns: number): Panel {
  const builds = game.map.palette.length > 0;
  const keys = [
    ['W S ↑ ↓', 'walk'],
    [mouse ? 'Mouse ← →' : 'A D ← →', 'turn'],
    [mouse ? 'A D Q E' : 'Q E', 'strafe'],
    ['Space', 'open, talk, push'],
    ['J', 'jump'],
    ['PgUp PgDn', 'look up, down'],
    game.tools.length > 0 && ['F', toolVerb(game)],
    (builds || game.tools.length > 1) && ['Tab', builds ? 'next block' : 'next tool'],
    builds && ['B N', 'break, place'],
    builds && ['Ctrl-S', 'save (local)'],
    ['M', 'switch the map'],
    ['P', 'pause (local)'],
    ['I', 'link figures'],
    ['Esc', 'quit'],
  ].flatMap((row) => (row ? [`${row[0].padEnd(11)}${row[1]}`] : []));
  if (columns < 2 * HELP_WIDTH + 4) return { title: game.map.name, lines: keys };
  const half = Math.ceil(keys.length / 2);
  const rows = keys.slice(0, half).map((left, i) => `${left.padEnd(HELP_WIDTH)}${keys[half + i] ?? ''}`);
  return { title: game.map.name, lines: ['', ...rows, '', 'Any key goes back.'] };
}

/** The screen that ends a level or a life, if it is time for one. */
export function closingPanel(game: Game, player: Player): Panel | undefined {
  if (game.outcome === 'playing') {
    return player.health > 0 ? undefined : { title: 'You have fallen', lines: ['You will be back in a moment.'] };
  }
  const { kills, secrets } = game.totals;
  const seconds = Math.floor(game.endedAt / TICKS_PER_SECOND);
  const won = game.outcome === 'won';
  const prompt = won && game.map.next ? 'Space goes on, Esc quits.' : 'Space plays again, Esc quits.';
  const figures = [
    `Time     ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
    kills > 0 && `Kills    ${game.kills} of ${kills}`,
    secrets > 0 && `Secrets  ${game.secrets} of ${secrets}`,
    game.score > 0 && `Score    ${game.score}`,
  ].filter((line) => line !== false);
  return {
    title: won ? `${game.map.name}: finished` : 'You died',
    lines: ['', ...figures, '', game.ticks >= game.endedAt + CLOSING_PAUSE ? prompt : ' '.repeat(prompt.length)],
  };
}
