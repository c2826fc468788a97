import { toAnsiChanges } from '../engine/cells/ansi.ts';
import { checkObject, UsageError } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import { CELLS, type Frame, type FrameCells } from './frame.ts';

/** Keeps one rectangle of a terminal showing the latest frame, for a view inside another terminal program. */
export interface FrameWriter {
  /**
   * The text to print so that the terminal shows this frame: only the cells that differ from the last one, or `''`. It
   * leaves the cursor and the colours as they were. A frame of another size or colour mode is sent whole.
   */
  update(frame: Frame): string;
  /** Makes the next `update` send every cell, as is needed after the screen is cleared or resized. */
  reset(): void;
}

const POSITION = number(0, 9999, 1);

/** `column` and `row` place the frames' top left cell, counting from 0. The frames must fit on the screen from there. */
export function createFrameWriter(options: { readonly column?: number; readonly row?: number } = {}): FrameWriter {
  const { column = 0, row = 0 } = checkObject('createFrameWriter', options, { column: POSITION, row: POSITION });
  let last: FrameCells | undefined;
  return {
    update(frame) {
      const cells = (frame as { [CELLS]?: FrameCells } | undefined)?.[CELLS];
      if (!cells) throw new UsageError('update needs a frame, from renderFrame');
      const { grid, style } = cells;
      const isAlike =
        last?.style.colors === style.colors && last.grid.columns === grid.columns && last.grid.rows === grid.rows;
      const text = toAnsiChanges(grid, isAlike ? last?.grid : undefined, style, column, row);
      last = cells;
      return text;
    },
    reset() {
      last = undefined;
    },
  };
}
