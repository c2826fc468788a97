import { clip, widthOf } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import type { Simulation } from '../sim/game.ts';
import { FULL_HEALTH, type PlayerState } from '../sim/player.ts';
import type { Widget } from '../sim/widgets.ts';
import type { Color } from '../world/color.ts';
import { DIM, GOLD, INK, repeat, write } from './draw.ts';
import { shownName } from './panels.ts';
import { barText } from './widgets.ts';

const SHORT_BAR = 5;
/** What the hint for the help key takes. */
const HELP_COLUMNS = 8;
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

type StatusWidget = Extract<Widget, { type: 'status' }>;

/** The built-in items of the status line, with those of the rules after the health. */
function statusOf(
  game: Simulation,
  player: PlayerState,
  added: readonly StatusWidget[],
  nameWidth: number,
): StatusWidget[] {
  const { health, own } = player;
  const { palette } = game.map;
  const items: StatusWidget[] = [];
  const add = (text: string, color: Color, rest?: Partial<StatusWidget>): void =>
    void items.push({ type: 'status', text, color, ...rest });

  if (game.totals.kills > 0 || game.mode === 'versus' || health < FULL_HEALTH) {
    add(`♥${String(health).padStart(3)}`, health > FULL_HEALTH / 3 ? HEALTHY : WOUNDED, { bar: health / FULL_HEALTH });
  }
  items.push(...added);
  for (const key of game.keys) {
    const [sign, color] = keySign(key);
    add(`${sign}${key}`, color, { gap: key === game.keys.at(-1) ? 2 : 1 });
  }
  if (own) add(`Score ${own.score}`, GOLD);
  else if (game.score > 0) add(`$${game.score}`, GOLD);
  if (palette.length > 0) add(`[${clip(game.world.material(palette[player.block]).name, 16)}]`, INK);
  if (items.length === 0) add(clip(shownName(game.map.name), nameWidth), GOLD);
  return items;
}

/** The bottom row: how the player is doing on the left, and as many of the keys as fit on the right. */
export function drawStatus(
  picture: Picture,
  game: Simulation,
  player: PlayerState,
  widgets: readonly Widget[],
  keymap: Keymap,
  hints: readonly Hint[],
): void {
  const { columns, rows } = picture;
  const added = widgets.flatMap((each) =>
    each.type === 'status' ? { ...each, text: keymap.fillKeys(each.text) } : [],
  );
  const items = statusOf(game, player, added, hints.length > 0 ? columns >> 2 : columns - 2);
  const textOf = ({ text, bar }: StatusWidget, cells?: number): string =>
    bar === undefined || (cells === 0 && text) ? text : barText(text, bar, cells === 0 ? SHORT_BAR : cells);
  const fits = (cells?: number): boolean =>
    items.reduce((sum, item) => sum + widthOf(textOf(item, cells)) + (item.gap ?? 2), 0) <= columns - HELP_COLUMNS;
  // To make room for the rules' items, bars are shortened, and then left out wherever there is text.
  const cells = added.length === 0 || fits() ? undefined : fits(SHORT_BAR) ? SHORT_BAR : 0;
  repeat(picture, 0, rows - 1, columns, ' ');
  let column = 1;
  for (const item of items)
    column = write(picture, column, rows - 1, textOf(item, cells), item.color) + (item.gap ?? 2);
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
