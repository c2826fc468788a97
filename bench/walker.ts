import type { CellGrid, ColorMode } from '../dist/engine/cells/cells.js';
import { reduce } from '../dist/engine/cells/colors.js';
import { pack } from '../dist/engine/cells/pack.js';
import { type Geometry, Picture } from '../dist/engine/cells/picture.js';
import { createGame } from '../dist/engine/game.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import type { Intent } from '../dist/engine/sim/intent.js';
import type { MapData } from '../dist/engine/sim/map.js';
import { stepAlone } from '../dist/engine/sim/step.js';
import { Screen } from '../dist/engine/ui/screen.js';
import { DEFAULT_TOLERANCE, Encoder } from '../dist/hosts/terminal/output/encoder.js';
import { FEWER_BITS } from '../dist/hosts/terminal/output/graphics.js';
import { ImageEncoder } from '../dist/hosts/terminal/output/image-encoder.js';
import { KITTY } from '../dist/hosts/terminal/output/kitty.js';
import { meanSquareError } from './psnr.ts';

/** What the probe finds in kitty, or in xterm.js. */
export const TRAITS = { synchronized: true, shifts: true, verticalTab: true, repeats: 'all', erases: true } as const;

/** A player whose frames are made and measured. The sums are over all frames so far, with times in milliseconds. */
export class Walker {
  readonly sums = { frames: 0, tick: 0, draw: 0, encode: 0, bytes: 0, error: 0 };
  readonly picture: Picture;
  private readonly game;
  private readonly player;
  private readonly screen = new Screen();
  private readonly style;
  private readonly encoder: Encoder;
  private readonly images: ImageEncoder;
  private grid?: CellGrid;

  constructor(map: MapData, geometry: Geometry, colors: ColorMode = 'truecolor') {
    this.game = createGame(map);
    this.player = addPlayer(this.game, 'walker');
    this.picture = new Picture(geometry);
    this.style = { colors, blocks: 'both' } as const;
    this.encoder = new Encoder(geometry.columns, geometry.rows, this.style, TRAITS);
    this.images = new ImageEncoder(geometry.columns, geometry.rows, TRAITS, KITTY, { transient: true });
  }

  mean(field: keyof Walker['sums']): number {
    return this.sums[field] / this.sums.frames;
  }

  /** The mean time of a whole frame. */
  get time(): number {
    return this.mean('tick') + this.mean('draw') + this.mean('encode');
  }

  get bytesACell(): number {
    return this.mean('bytes') / (this.picture.columns * this.picture.rows);
  }

  timed<T>(field: 'tick' | 'draw' | 'encode', work: () => T): T {
    const start = performance.now();
    const result = work();
    this.sums[field] += performance.now() - start;
    return result;
  }

  draw(intent: Intent): Picture {
    const { game, player, picture } = this;
    this.sums.frames++;
    this.timed('tick', () => stepAlone(game, intent));
    return this.timed('draw', () => this.screen.draw(picture, game, player, { minimap: 'pane' }, game.ticks));
  }

  cells(intent: Intent): CellGrid {
    const picture = this.draw(intent);
    return this.timed('draw', () => {
      this.grid = pack(picture, this.grid);
      reduce(this.grid, this.style);
      return this.grid;
    });
  }

  send(intent: Intent): void {
    const grid = this.cells(intent);
    this.sums.bytes += this.timed('encode', () => this.encoder.encode(grid, DEFAULT_TOLERANCE)).length;
    this.sums.error += meanSquareError(grid, this.encoder.shown);
  }

  sendImage(intent: Intent): void {
    const { images } = this;
    const picture = this.draw(intent);
    this.sums.bytes += this.timed('encode', () => {
      images.differs(picture, FEWER_BITS);
      return images.eraseText(picture).length + images.image(picture).length + images.text(picture).length;
    });
  }
}

/** Frames that each side makes before the next has its turn: all then run with warm caches, under the same load. */
const TURN = 30;

export function inTurns(intents: readonly Intent[], ...sides: ((intent: Intent) => void)[]): void {
  for (let first = 0; first < intents.length; first += TURN) {
    for (const side of sides) for (const intent of intents.slice(first, first + TURN)) side(intent);
  }
}
