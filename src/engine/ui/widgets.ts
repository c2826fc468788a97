// Lists the widgets of a game's rules, and draws those that are placed by an anchor.

import { widthOf } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import { mipBits, ONE } from '../render/shader.ts';
import { check, checkObject, UsageError } from '../schema/check.ts';
import { number, oneOf, satisfying, string } from '../schema/types.ts';
import type { Simulation } from '../sim/game.ts';
import { spriteOf } from '../sim/map.ts';
import type { PlayerState } from '../sim/player.ts';
import { ANCHORS, type Ui, type Widget } from '../sim/widgets.ts';
import { clamp } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { mipStart, type Texture } from '../world/texture.ts';
import { INK, write } from './draw.ts';

const MAX_WIDGETS = 2000;
/** In characters. Longer text is cut, since no screen is as wide. */
const MAX_TEXT = 1000;
const BAR_CELLS = 10;
const SPRITE_ROWS = 4;
const DAYLIGHT = { r: ONE, g: ONE, b: ONE };

const OFFSET = number(-10_000, 10_000);
const SHARE = satisfying<number>('a number from 0 to 1', (value) => typeof value === 'number');
const anchor = oneOf(ANCHORS);
const color = number(0, 0xffffff, 1);
const TEXT_STYLE = { anchor, color };
const BAR_STYLE = { anchor, color, label: string(MAX_TEXT), width: number(1, MAX_TEXT, 1) };
const SPRITE_STYLE = { anchor, rows: number(1, 100, 1) };
const STATUS_STYLE = { color, bar: SHARE };

const toText = (text: unknown): string => String(text).slice(0, MAX_TEXT);
/** A share of nothing, 0 / 0, is an empty bar. */
const toShare = (share: number): number => clamp(check(SHARE, share, 'the share of a bar') || 0, 0, 1);
/** Rules may pass a whole thing or player as a point. */
const toPoint = ({ x, y, z }: Point): Point => ({ x, y, z });
const toCell = (column: number, row: number): { column: number; row: number } => ({
  column: Math.round(check(OFFSET, column, 'the column of a widget')),
  row: Math.round(check(OFFSET, row, 'the row of a widget')),
});

/** What the rules draw for one player. */
export function widgetsOf(game: Simulation, player: PlayerState): Widget[] {
  const widgets: Widget[] = [];
  const add = (widget: Widget): void => {
    if (widgets.push(widget) > MAX_WIDGETS) throw new UsageError(`a frame can have at most ${MAX_WIDGETS} widgets`);
  };
  const ui: Ui = {
    text: (column, row, text, style = {}) =>
      add({ type: 'text', ...toCell(column, row), text: toText(text), ...checkObject('ui.text', style, TEXT_STYLE) }),
    bar: (column, row, share, style = {}) =>
      add({ type: 'bar', ...toCell(column, row), share: toShare(share), ...checkObject('ui.bar', style, BAR_STYLE) }),
    sprite(column, row, name, style = {}) {
      spriteOf(game, toText(name));
      add({ type: 'sprite', ...toCell(column, row), name, ...checkObject('ui.sprite', style, SPRITE_STYLE) });
    },
    status(text, style = {}) {
      const { bar, ...rest } = checkObject('ui.status', style, STATUS_STYLE);
      add({ type: 'status', text: toText(text), ...rest, ...(bar !== undefined && { bar: toShare(bar) }) });
    },
    hideStatus: () => add({ type: 'hideStatus' }),
    line: (to) => add({ type: 'line', to: toPoint(to) }),
    dots: (points, color) => add({ type: 'dots', points: points.map(toPoint), color }),
    label: (at, text) => add({ type: 'label', at: toPoint(at), text: toText(text) }),
    table: (title, rows) => add({ type: 'table', title: toText(title), rows: rows.map((row) => row.map(toText)) }),
  };
  for (const rule of game.rulesWith.draw) rule.draw?.(game.api, player, ui);
  return widgets;
}

/** A bar after its label. Its two parts differ in shape, so it needs no colour, and any share above 0 fills a cell. */
export function barText(label: string, share: number, width = BAR_CELLS): string {
  // Without the small margin, 0.3 of 10 cells could round up to 4.
  const filled = '■'.repeat(Math.max(Math.ceil(share * width - 1e-9), 0));
  return (label && `${label} `) + filled.padEnd(width, '·');
}

/** The edges that anchors count from. */
export interface WidgetArea {
  /** The first row below the view. */
  readonly bottom: number;
  /** The first row below the minimap, or 0. */
  readonly belowMap: number;
  /** The first column of the minimap, or the screen's width. */
  readonly mapLeft: number;
}

/** Draws the text, bars and sprites among some widgets. Text always lies over sprites. */
export function drawWidgets(
  picture: Picture,
  game: Simulation,
  widgets: readonly Widget[],
  keymap: Keymap,
  { bottom, belowMap, mapLeft }: WidgetArea,
): void {
  for (const widget of widgets) {
    if (!('column' in widget)) continue;
    const { column, row, anchor = 'top-left' } = widget;
    // On a narrow screen, the middle of the top is under the minimap.
    const right = anchor === 'top' && row < belowMap ? mapLeft : Infinity;
    const leftOf = (width: number): number => {
      if (anchor.endsWith('left')) return column;
      if (anchor.endsWith('right')) return picture.columns - width - column;
      return Math.min(((picture.columns - width) >> 1) + column, Math.max(right - width, 0));
    };
    const topOf = (height: number): number => {
      if (anchor.startsWith('top')) return row + (anchor === 'top-right' ? belowMap : 0);
      return anchor.startsWith('bottom') ? bottom - height - row : ((picture.rows - height + 1) >> 1) + row;
    };
    if (widget.type === 'sprite') {
      const { name, rows = SPRITE_ROWS } = widget;
      drawSprite(picture, spriteOf(game, name).texture('stand', 0), leftOf(2 * rows), topOf(rows), rows);
      continue;
    }
    let text = keymap.fillKeys(widget.type === 'text' ? widget.text : (widget.label ?? ''));
    if (widget.type === 'bar') {
      // A bar that was cut off would show the wrong share, so it shrinks to fit.
      const room = Math.min(picture.columns, right) - Math.abs(column) - (text ? widthOf(text) + 1 : 0);
      text = barText(text, widget.share, clamp(room, 1, widget.width ?? BAR_CELLS));
    }
    write(picture, leftOf(widthOf(text)), topOf(1), text, widget.color ?? INK);
  }
}

function drawSprite(picture: Picture, texture: Texture, column: number, row: number, rows: number): void {
  const { pixels, cellWidth, cellHeight } = picture;
  const [left, top, width, height] = [column * cellWidth, row * cellHeight, 2 * rows * cellWidth, rows * cellHeight];
  const bits = mipBits(texture.bits, height * 1.5);
  const { texels } = texture;
  for (let x = Math.max(-left, 0); x < Math.min(width, pixels.width - left); x++) {
    const strip = mipStart(bits) + ((((x + 0.5) * (1 << bits)) / width) << bits);
    for (let y = Math.max(-top, 0); y < Math.min(height, pixels.height - top); y++) {
      const texel = texels[strip + ((((y + 0.5) * (1 << bits)) / height) | 0)];
      if (texel !== 0) pixels.set(left + x, top + y, texel & 0xffffff);
    }
  }
  // ASCII draws it as a silhouette. A negative depth puts it in front of the hand.
  pixels.surfaces?.sprites.push({
    role: 'item',
    texture,
    start: 0,
    left,
    top,
    width,
    height,
    depth: -1,
    light: DAYLIGHT,
  });
}
