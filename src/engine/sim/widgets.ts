// What a rule's `draw` can put on the screen. Each call adds a widget to a list of plain data, which a server can send.

import type { Color } from '../world/color.ts';
import type { Point } from '../world/ray.ts';

// biome-ignore format: laid out as on the screen
export const ANCHORS = [
  'top-left', 'top', 'top-right',
  'left', 'center', 'right',
  'bottom-left', 'bottom', 'bottom-right',
] as const;

/**
 * The corner, edge or middle of the view that a widget is placed from. Its column and row count inward from an edge, and
 * right and down from a middle. The bottom is above the status line, `top-right` is below the minimap, and `top` keeps
 * to the left of it.
 */
export type Anchor = (typeof ANCHORS)[number];

export interface WidgetStyle {
  /** `top-left` unless given. */
  readonly anchor?: Anchor;
  /** 0xRRGGBB. */
  readonly color?: Color;
}

/** What `draw` can put on one player's screen. What does not fit is cut off, and control codes in text show as `?`. */
export interface Ui {
  /** One line of text, in which `{key:use}` becomes the keyboard key or button that the player has for Use. */
  text(column: number, row: number, text: string, style?: WidgetStyle): void;
  /** A bar that is filled to `share`, from 0 to 1. It is `width` cells wide, 10 unless given, after any `label`. */
  bar(column: number, row: number, share: number, style?: WidgetStyle & { label?: string; width?: number }): void;
  /** A sprite by name, unlit, as a square that is `rows` high, 4 unless given, and twice as many columns wide. */
  sprite(column: number, row: number, name: string, style?: { anchor?: Anchor; rows?: number }): void;
  /** Adds text to the status line, after the health, and a `bar` filled from 0 to 1. A narrow screen leaves bars out. */
  status(text: string, style?: { color?: Color; bar?: number }): void;
  /** Leaves out the status line, so that the bottom anchors reach the last row. */
  hideStatus(): void;
  /** A line from the tip of the tool in hand to a point of the world. The tool is held out meanwhile. */
  line(to: Point): void;
  /** Dots in the world, which nearer things hide. Like a label, they are in a frame only if it has `aids`. */
  dots(points: readonly Point[], color: Color): void;
  /** Text in the row above a point of the world. */
  label(at: Point, text: string): void;
  /** A table in a box in the middle of the screen. Its first column is aligned left, and the others right. */
  table(title: string, rows: readonly (readonly (string | number)[])[]): void;
}

type Placed = WidgetStyle & { column: number; row: number };

/** One call of `Ui`. It survives JSON. */
export type Widget = Readonly<
  | ({ type: 'text'; text: string } & Placed)
  | ({ type: 'bar'; share: number; label?: string; width?: number } & Placed)
  | ({ type: 'sprite'; name: string; rows?: number } & Placed)
  /** `gap` is the number of columns after it, 2 unless given. */
  | { type: 'status'; text: string; color?: Color; bar?: number; gap?: number }
  | { type: 'hideStatus' }
  | { type: 'line'; to: Point }
  | { type: 'dots'; points: readonly Point[]; color: Color }
  | { type: 'label'; at: Point; text: string }
  | { type: 'table'; title: string; rows: readonly (readonly string[])[] }
>;
