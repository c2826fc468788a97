import type { CellGrid } from '../../../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../../engine/cells/colors.ts';
import { pack } from '../../../engine/cells/pack.ts';
import { cellGeometry, type Detail, detailIn, Picture } from '../../../engine/cells/picture.ts';
import type { Playback } from '../../../engine/recording/playback.ts';
import { TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import { Screen, type ScreenOptions } from '../../../engine/ui/screen.ts';

/** A part of a recording, and how to draw it. */
export interface Video extends ScreenOptions {
  /** The video begins where this stands, and plays it on to the tick `to`. */
  readonly playback: Playback;
  readonly to: number;
  readonly fps: number;
  readonly columns: number;
  readonly rows: number;
  readonly style: CellStyle;
  readonly detail?: Detail;
  /** Called after each tick with the share of the video that is done, from 0 to 1. */
  readonly progress?: (share: number) => void;
}

export interface VideoFrame {
  /** Reduced to the video's style, and valid until the next frame. */
  readonly grid: CellGrid;
  /** From the start of the video. */
  readonly seconds: number;
  readonly last: boolean;
}

/** The last frame stays this long, so that the closing screen can be read before the video loops or ends. */
export const HOLD_SECONDS = 1;

/** Plays a video's recording and draws its frames. The first and last ticks always get one. */
export function* drawFrames(video: Video): Generator<VideoFrame> {
  const { playback, to, fps, progress } = video;
  const from = playback.ticks;
  const ticked = (): void => progress?.((playback.ticks - from) / (to - from));
  const screen = new Screen(video);
  const picture = new Picture(cellGeometry(video.columns, video.rows, detailIn(video.style.colors, video.detail)));
  for (let n = 0, last = false; !last; n++) {
    const ticks = Math.min(Math.round((n * TICKS_PER_SECOND) / fps), to - from);
    last = ticks === to - from;
    const { game } = playback.seek(from + ticks, ticked);
    screen.draw(picture, game, game.players[0], { minimap: 'pane' }, game.ticks);
    const grid = pack(picture, undefined, video.style.colors);
    reduce(grid, video.style);
    yield { grid, seconds: ticks / TICKS_PER_SECOND, last };
  }
}
