import { pack } from '../../src/engine/cells/pack.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { Screen } from '../../src/engine/ui/screen.ts';

/** A fresh drawing of a game, as a terminal's cells in full colour. */
export function cellsOf(game, player, overlays, { columns = 80, rows = 24, clock = game.ticks, ...options } = {}) {
  return pack(new Screen(options).draw(new Picture(cellGeometry(columns, rows)), game, player, overlays, clock));
}
