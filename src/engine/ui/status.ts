import { clip, widthOf } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Simulation } from '../sim/game.ts';
import { FULL_HEALTH, type PlayerState } from '../sim/player.ts';
import type { Color } from '../world/color.ts';
import { DIM, GOLD, INK, repeat, write } from './draw.ts';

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

export const keySign = (key: string): readonly [string, Color] => KEY_SIGNS.get(key) ?? ['*', INK];

/** A key and what it does. Where there is not room for all, those of the lowest rank are shown. */
export interface Hint {
  readonly keys: string;
  readonly action: string;
  readonly rank: number;
}

/** The bottom row: how the player is doing on the left, and as many of the keys as fit on the right. */
export function drawStatus(picture: Picture, game: Simulation, player: PlayerState, hints: readonly Hint[]): void {
  const row = picture.rows - 1;
  const { palette } = game.map;
  repeat(picture, 0, row, picture.columns, ' ');
  let column = 1;
  const add = (text: string, color: Color, gap = 2): void => {
    column = write(picture, column, row, text, color) + gap;
  };

  if (game.totals.kills > 0 || game.mode === 'versus' || player.health < FULL_HEALTH) {
    const color = player.health > FULL_HEALTH / 3 ? HEALTHY : WOUNDED;
    const full = Math.ceil((player.health * BAR_CELLS) / FULL_HEALTH);
    add(`♥${String(player.health).padStart(3)}`, color, 1);
    add('■'.repeat(full).padEnd(BAR_CELLS, '·'), color);
  }
  for (const key of game.keys) {
    const [sign, color] = keySign(key);
    add(`${sign}${key}`, color, key === game.keys.at(-1) ? 2 : 1);
  }
  if (player.own) add(`Score ${player.own.score}`, GOLD);
  else if (game.score > 0) add(`$${game.score}`, GOLD);
  if (palette.length > 0) add(`[${clip(game.world.material(palette[player.block]).name, 16)}]`, INK);
  if (column === 1) add(clip(game.map.name, picture.columns >> 2), GOLD);
  drawHints(picture, hints, column);
}

/** Fills the bottom row from the right, as far left as the column `from`. */
export function drawHints(picture: Picture, hints: readonly Hint[], from: number): void {
  let column = picture.columns + 1;
  const shown = hints
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ keys, action }) => {
      const width = widthOf(keys) + widthOf(action) + 3;
      if (column - width < from) return false;
      column -= width;
      return true;
    });
  for (const hint of hints) {
    if (!shown.includes(hint)) continue;
    column = write(picture, column, picture.rows - 1, hint.keys, INK) + 1;
    column = write(picture, column, picture.rows - 1, hint.action, DIM) + 2;
  }
}
