// The widgets that are placed in the world, and tables.

import { clip, pad, widthOf } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Camera } from '../render/camera.ts';
import type { Widget } from '../sim/widgets.ts';
import { mix } from '../world/color.ts';
import type { Point } from '../world/ray.ts';
import { GOLD, INK, PAPER, plot, write } from './draw.ts';
import { drawPanel } from './panels.ts';

/** Draws a table in a panel. If it is too wide for the screen, its first column is cut short. */
export function drawTable(picture: Picture, { title, rows }: Extract<Widget, { type: 'table' }>): void {
  const count = Math.max(0, ...rows.map(({ length }) => length));
  const widths = Array.from({ length: count }, (_, i) => Math.max(...rows.map((row) => widthOf(row[i] ?? ''))));
  const rest = widths.slice(1).reduce((sum, width) => sum + width + 2, 0);
  const first = Math.max(Math.min(widths[0] ?? 0, picture.columns - 4 - rest), 1);
  const lines = rows.map(
    ([name = '', ...cells]) =>
      pad(clip(name, first), first) +
      cells.map((cell, i) => ' '.repeat(widths[i + 1] + 2 - widthOf(cell)) + cell).join(''),
  );
  drawPanel(picture, { title, lines });
}

/** Nothing at a lesser depth is marked: it would lie far outside the view. */
const NEAREST = 0.5;

/** A line from a pixel to a point of the world. */
export function drawLine(picture: Picture, camera: Camera, from: { x: number; y: number }, to: Point): void {
  const { pixels } = picture;
  const depth = camera.depthOf(to.x, to.y);
  if (depth < NEAREST) return;
  const dx = camera.screenX(to.x, to.y, depth) - from.x - 0.5;
  const dy = camera.screenY(to.z, depth) - from.y - 0.5;
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  for (let i = 1; i < steps; i++) {
    const x = Math.round(from.x + (dx * i) / steps);
    const y = Math.round(from.y + (dy * i) / steps);
    if (!pixels.contains(x, y)) return;
    plot(picture, x, y, mix(pixels.get(x, y), INK, 0.7));
  }
}

/** Dots, which nearer things hide, and a label in the row above its point. */
export function drawAids(picture: Picture, camera: Camera, widget: Widget): void {
  const at = ({ x, y, z }: Point, draw: (x: number, y: number, depth: number) => void): void => {
    const depth = camera.depthOf(x, y);
    if (depth >= NEAREST) draw(Math.floor(camera.screenX(x, y, depth)), Math.floor(camera.screenY(z, depth)), depth);
  };
  if (widget.type === 'dots')
    for (const point of widget.points) at(point, (x, y, depth) => plot(picture, x, y, widget.color, depth));
  if (widget.type !== 'label') return;
  at(widget.at, (x, y) => {
    const column = Math.floor(x / picture.cellWidth) - (widthOf(widget.text) >> 1);
    write(picture, column, Math.floor(y / picture.cellHeight) - 1, widget.text, PAPER, GOLD);
  });
}
