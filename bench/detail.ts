import { parseMap } from '../dist/app/content.js';
import { pack } from '../dist/engine/cells/pack.js';
import { cellGeometry, type Geometry, Picture } from '../dist/engine/cells/picture.js';
import { rasterize } from '../dist/engine/cells/raster.js';
import { createGame } from '../dist/engine/game.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import type { Simulation } from '../dist/engine/sim/game.js';
import { TICKS_PER_SECOND } from '../dist/engine/sim/intent.js';
import { stepAlone } from '../dist/engine/sim/step.js';
import { Screen } from '../dist/engine/ui/screen.js';
import { difference } from '../dist/hosts/terminal/output/swatches.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { psnr } from './psnr.ts';
import { mean } from './race.ts';
import { table, target } from './report.ts';
import { fixedWalk } from './walk.ts';

const [COLUMNS, ROWS, SCALE] = [80, 24, 6];
const FINE = { columns: COLUMNS, rows: ROWS, cellWidth: SCALE, cellHeight: 2 * SCALE, aspect: 1 };

const BLOCKS = ['half', 'sextant', 'octant'] as const;

/** For each detail, the PSNR of a view's cells, as a terminal shows them, against the same view at 480×288. */
function nearness(game: Simulation): number[] {
  const draw = (geometry: Geometry): Picture =>
    new Screen({ viewOnly: true }).draw(new Picture(geometry), game, game.players[0], { minimap: 'off' }, game.ticks);
  const { pixels } = draw(FINE);
  return BLOCKS.map((detail) => {
    const cells = pack(draw(cellGeometry(COLUMNS, ROWS, detail)));
    const { width, height, rgba } = rasterize(cells, { colors: 'truecolor', blocks: 'both' }, SCALE);
    let sum = 0;
    for (let i = 0; i < width * height; i++) {
      const shown = (rgba[4 * i] << 16) | (rgba[4 * i + 1] << 8) | rgba[4 * i + 2];
      sum += difference(shown, pixels.get(i % width, Math.floor(i / width)));
    }
    return psnr(sum / (3 * width * height));
  });
}

export function benchDetail(): void {
  const results = ['dungeon', 'tower', 'town'].map((name) => {
    const map = parseMap(fixedText(name));
    const game = createGame(map);
    addPlayer(game, '');
    const views: number[][] = [];
    for (const intent of fixedWalk(map, 15 * TICKS_PER_SECOND)) {
      if (game.ticks % TICKS_PER_SECOND === 0) views.push(nearness(game));
      stepAlone(game, intent);
    }
    const means = BLOCKS.map((_, i) => mean(views.map((view) => view[i])));
    return { name, means, least: Math.min(...views.map(([half, sextant]) => sextant - half)) };
  });
  table(
    'Nearness of 80×24 cells to the view at 480×288, in dB, once a second along the walk',
    ['', ...BLOCKS, 'least gain of sextants'],
    results.map(({ name, means, least }) => [name, ...[...means, least].map((figure) => figure.toFixed(2))]),
  );
  for (const { name, means } of results)
    target(`sextants over half blocks in the ${name}`, means[1] - means[0], 'at least', 1.5, ' dB');
}
