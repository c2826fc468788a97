// What a map may hold. The world's own limits are MAX_SIDE, LEVELS and MAX_MATERIALS.

import { LEVELS, LOWEST } from '../../world/chunk.ts';
import { MAX_SIDE } from '../../world/world.ts';

export const MAX_FILE_BYTES = 40 << 20;
/** Lines in a file: enough for a saved world's changes, one to a line. */
export const MAX_LINES = 2_000_000;
/** Characters of a row that are read. A longer row has too many cells, however it is cut. */
export const MAX_ROW = 64 * MAX_SIDE;
/** Cells in all of a map's grids together. */
export const MAX_CELLS = MAX_SIDE * MAX_SIDE;
/** Cells in all the layers of an editor's map together. */
export const MAX_LAYER_CELLS = 2 * MAX_CELLS;
/** The level above the highest wall, which leaves one for the roof. */
export const MAX_HEIGHT = LOWEST + LEVELS - 1;
/** Different symbols in the grids, and entries in any one table. */
export const MAX_SYMBOLS = 4096;
export const MAX_THINGS = 100_000;
export const MAX_CHANGES = 1_000_000;
/** Characters in a name, a path or something said. */
export const MAX_TEXT = 500;
export const MAX_IMAGE_SIDE = 4096;
/** Pixels in all of a map's images together, and again in all the frames cut from them. */
export const MAX_PIXELS = 2 * MAX_IMAGE_SIDE * MAX_IMAGE_SIDE;
export const MAX_FRAMES = 64;
/** Frames of all of a map's own textures and sprites together. */
export const MAX_TOTAL_FRAMES = 2048;
/** Actions in a list; timers; and the cells that triggers name, each counted once for every symbol that it can be. */
export const MAX_STEPS = 200;
export const MAX_TIMERS = 200;
export const MAX_FORMS = 20_000;
/** The files that one map includes, directly or not, and their total size. */
export const MAX_INCLUDED_FILES = 64;
export const MAX_INCLUDED_BYTES = 4 << 20;
export const MAX_CAMPAIGN_BYTES = 1 << 20;
export const MAX_CAMPAIGN_LEVELS = 500;
/** Characters in a page of a campaign's text. */
export const MAX_STORY = 4000;
/** Characters to a cell, in a plain grid. */
export const MAX_CELL_WIDTH = 8;
/** The choices of one question, and questions inside the choices of others. */
export const MAX_CHOICES = 20;
export const MAX_QUESTION_DEPTH = 12;
