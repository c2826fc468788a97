import { clip, pad, widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import { clamp } from '../world/math.ts';
import { DIM, GOLD, INK, outline, PAPER, write } from './draw.ts';
import { fitLines, STORY_WIDTH } from './panels.ts';

export interface MenuItem {
  readonly label: string;
  /** Shown on the right. */
  readonly value?: string;
  /** Shown below the items while this one is selected. */
  readonly about?: string;
  /** What Enter and a click do. By default they adjust forwards. */
  choose?(): void;
  /** What right (1) and left (−1) do. */
  adjust?(step: number): void;
  /** What Delete does. */
  remove?(): void;
}

export interface Menu {
  readonly title: string;
  /** Text above the items. */
  readonly lines?: readonly string[];
  /** An address for the player to pass on, below the text. */
  readonly link?: string;
  readonly items: readonly MenuItem[];
  /** The index of the item that is selected when the menu opens; by default, the first. */
  readonly initial?: number;
  /** Shows the items' `about` on the status line, so that the menu hides less of the view. */
  readonly terse?: boolean;
}

/** Where a menu's items were drawn, in cells: `count` of them from the item `first`. */
export interface MenuLayout {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly first: number;
  readonly count: number;
  /** The first and last rows of its frame. */
  readonly edges: readonly [top: number, bottom: number];
}

/** In columns: the narrowest menu, and the width at which an item's `about` is wrapped. */
const MIN_WIDTH = 24;
const ABOUT_WIDTH = 46;

/**
 * Draws a menu, centred between the row `from` and the status line. If it does not fit, the items' `about` is dropped,
 * then the text above them is cut, and then the items scroll, by as little as they can from the item `first`.
 */
export function drawMenu(picture: Picture, menu: Menu, selected: number, first = 0, from = 0): MenuLayout {
  const { title, items, link } = menu;
  const lines = [...(menu.lines ?? []), ...(link ? ['', link] : [])];
  const aboutTexts = menu.terse ? [] : items.map(({ about = '' }) => about);
  const prose = [
    ...lines.map((text) => Math.min(widthOf(text), STORY_WIDTH)),
    ...aboutTexts.map((text) => Math.min(widthOf(text), ABOUT_WIDTH)),
  ];
  const rows = items.map(({ label, value, adjust }) => widthOf(label) + widthOf(value ?? '') + (adjust ? 8 : 4));
  const width = Math.min(Math.max(MIN_WIDTH, widthOf(title) + 2, ...prose, ...rows), picture.columns - 4);
  const room = picture.rows - 3 - from;

  const minItems = Math.min(items.length, 4);
  const head = fitLines(lines, width, Math.max(room - minItems, 0));
  if (head.length > 0 && items.length > 0 && head.length + minItems < room) head.push('');
  const abouts = aboutTexts.map((about) => (about ? wrapText(about, width) : []));
  const tallest = Math.max(0, ...abouts.map(({ length }) => length));
  const foot = tallest > 0 && head.length + minItems + tallest < room ? tallest + 1 : 0;
  const count = Math.min(items.length, room - head.length - foot);
  const start = clamp(clamp(first, selected - count + 1, selected), 0, items.length - count);

  const height = head.length + count + foot + 2;
  const left = (picture.columns - width - 4) >> 1;
  const top = from + ((room + 2 - height) >> 1) + 1;
  const line = (row: number, text: string, fg = INK, bg = PAPER): void =>
    void write(picture, left + 1, top + row, ` ${pad(clip(text, width), width)} `, fg, bg);
  outline(picture, left, top - 1, width + 4, height, title);
  for (const [row, text] of head.entries()) line(row, text);
  for (let i = start; i < start + count; i++) {
    const text = itemText(items[i], i === selected, width);
    line(head.length + i - start, text, i === selected ? PAPER : INK, i === selected ? GOLD : PAPER);
  }
  for (let row = 0; row < foot; row++) line(head.length + count + row, abouts[selected]?.[row - 1] ?? '', DIM);
  if (start > 0) write(picture, left + width + 3, top + head.length, '↑', GOLD);
  if (start + count < items.length) write(picture, left + width + 3, top + head.length + count - 1, '↓', GOLD);
  return {
    left: left + 1,
    top: top + head.length,
    width: width + 2,
    first: start,
    count,
    edges: [top - 1, top + height - 2],
  };
}

/** The selected item is marked by `>` as well as by colour, for terminals without colours. */
function itemText({ label, value = '', adjust }: MenuItem, selected: boolean, width: number): string {
  // A value may take half the width, or all that the label leaves.
  const most = Math.max(width >> 1, width - widthOf(label) - 4);
  const right = clip(adjust ? (selected ? `← ${value} →` : `${value}  `) : value, most);
  const room = width - widthOf(right);
  return pad(clip(`${selected ? '>' : ' '} ${label}`, room - (right ? 1 : 0)), room) + right;
}
