import type { CellGrid } from '../../../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../../engine/cells/colors.ts';
import { pack } from '../../../engine/cells/pack.ts';
import { cellGeometry, type Detail, detailIn, Picture } from '../../../engine/cells/picture.ts';
import { Playback } from '../../../engine/recording/playback.ts';
import type { Recording } from '../../../engine/recording/reader.ts';
import { TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import { Screen, type ScreenOptions } from '../../../engine/ui/screen.ts';

/** A stretch of a recording, and how to draw it. */
export interface Film extends ScreenOptions {
  readonly recording: Recording;
  /** In ticks. */
  readonly from: number;
  readonly to: number;
  readonly fps: number;
  readonly columns: number;
  readonly rows: number;
  readonly style: CellStyle;
  readonly detail?: Detail;
  /** Told the share of the film that has been drawn. */
  readonly progress?: (share: number) => void;
}

export interface Still {
  /** Reduced to the film's style, and valid until the next still. */
  readonly grid: CellGrid;
  /** From the start of the film. */
  readonly seconds: number;
  readonly last: boolean;
}

/** The last frame stays this long, so that the closing screen can be read before the film loops or ends. */
export const HOLD_SECONDS = 1;

/** Plays a film's recording and draws its frames. The first and last ticks always get one. */
export function* stills(film: Film): Generator<Still> {
  const { from, to, fps } = film;
  const playback = new Playback(film.recording);
  const screen = new Screen(film);
  const picture = new Picture(cellGeometry(film.columns, film.rows, detailIn(film.style.colors, film.detail)));
  for (let n = 0, last = false; !last; n++) {
    const ticks = Math.min(Math.round((n * TICKS_PER_SECOND) / fps), to - from);
    last = ticks === to - from;
    const { game } = playback.seek(from + ticks);
    const grid = pack(screen.draw(picture, game, game.players[0], { minimap: 'pane' }, game.ticks));
    reduce(grid, film.style);
    yield { grid, seconds: ticks / TICKS_PER_SECOND, last };
    film.progress?.(last ? 1 : ticks / (to - from));
  }
}
