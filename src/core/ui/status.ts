import type { CellGrid } from '../cells/cells.ts';
import type { Game } from '../sim/game.ts';
import { TOOLS } from '../sim/kinds.ts';
import { FULL_HEALTH, type Player } from '../sim/player.ts';
import type { Color } from '../world/color.ts';
import { cellText, DIM, GOLD, INK, write } from './draw.ts';

const BAR_CELLS = 10;
const HEALTHY = 0x60d060;
const WOUNDED = 0xff5048;

/** A key has the shape that is on its door, so that colour is never the only sign. */
const KEY_SIGNS = new Map<string, readonly [string, Color]>([
  ['red', ['▲', 0xff5048]],
  ['blue', ['■', 0x60a0ff]],
  ['green', ['◆', 0x60d060]],
  ['gold', ['●', GOLD]],
]);

/** The bottom row: how the player is doing on the left, and as many of the keys as fit on the right. */
export function drawStatus(grid: CellGrid, game: Game, player: Player): void {
  const row = grid.rows - 1;
  const { palette } = game.map;
  write(grid, 0, row, ' '.repeat(grid.columns));
  let column = 1;
  const add = (text: string, color: Color, gap = 2): void => {
    column = write(grid, column, row, text, color) + gap;
  };

  if (game.totals.kills > 0 || player.health < FULL_HEALTH) {
    const color = player.health > FULL_HEALTH / 3 ? HEALTHY : WOUNDED;
    const full = Math.ceil((player.health * BAR_CELLS) / FULL_HEALTH);
    add(`♥${String(player.health).padStart(3)}`, color, 1);
    add('■'.repeat(full).padEnd(BAR_CELLS, '·'), color);
  }
  for (const key of game.keys) {
    const [sign, color] = KEY_SIGNS.get(key) ?? ['*', INK];
    add(`${sign}${cellText(key)}`, color, key === game.keys.at(-1) ? 2 : 1);
  }
  if (game.score > 0) add(`$${game.score}`, GOLD);
  if (palette.length > 0) add(`[${cellText(game.world.material(palette[player.block]).name).slice(0, 16)}]`, INK);
  if (column === 1) add(cellText(game.map.name).slice(0, grid.columns >> 2), GOLD);
  drawHints(grid, game, column);
}

/** What F does with the tools that have been found. */
export const toolVerb = ({ tools }: Game): string => (tools.every((tool) => TOOLS[tool].fishes) ? 'fish' : 'attack');

function drawHints(grid: CellGrid, game: Game, from: number): void {
  const builds = game.map.palette.length > 0;
  // The key, what it does, and the order in which hints are given room.
  const hints = [
    ['WASD', 'move', 1],
    ['QE', 'strafe', 8],
    game.tools.length > 0 && ['F', toolVerb(game), 2],
    builds && ['B/N', 'break/place', 3],
    (builds || game.tools.length > 1) && ['Tab', 'switch', 6],
    game.map.canJump && ['J', 'jump', 7],
    game.map.movers.length > 0 && ['Space', 'use', 9],
    ['M', 'map', 4],
    ['?', 'help', 0],
    ['Esc', 'quit', 5],
  ].filter((hint) => hint !== false) as [string, string, number][];

  let column = grid.columns + 1;
  const shown = hints
    .toSorted((a, b) => a[2] - b[2])
    .filter(([key, action]) => {
      const width = key.length + action.length + 3;
      if (column - width < from) return false;
      column -= width;
      return true;
    });
  for (const hint of hints) {
    if (!shown.includes(hint)) continue;
    column = write(grid, column, grid.rows - 1, hint[0], INK) + 1;
    column = write(grid, column, grid.rows - 1, hint[1], DIM) + 2;
  }
}
