import { completeLegend } from './default-legend.ts';
import type { MapDescription, MapOptions } from './description.ts';
import { rowsOf, skipBlank, textGrid } from './grid.ts';
import type { Report } from './problems.ts';
import type { Source } from './source.ts';

/** A grid with no settings. */
export function readBare(source: Source, options: MapOptions, report: Report): MapDescription {
  const grid = textGrid(source, skipBlank(rowsOf(source)), report);
  const legend = completeLegend([grid], new Map(), options.walls, report);
  return { format: 'a grid of characters', storeys: [{ level: 0, grid }], legend };
}
