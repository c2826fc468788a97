import { TICK } from '../../../app/session/loop.ts';
import type { FrameSource } from '../../../app/session/presenter.ts';
import { reduce } from '../../../engine/cells/colors.ts';
import { Picture } from '../../../engine/cells/picture.ts';
import { clamp } from '../../../engine/world/math.ts';
import type { Terminal } from '../terminal.ts';
import { ALL_BITS, FEWER_BITS, type ImageProtocol } from './graphics.ts';
import { ImageEncoder } from './image-encoder.ts';
import {
  MAX_SCENERY_PAUSE,
  REST_DELAY,
  SCENERY_SHARE,
  type Sender,
  type SenderOptions,
  ViewerMotion,
} from './sender.ts';

/** The most pixels in an image, and on a host where others wait while it is drawn. */
const MAX_PIXELS = 1280 * 768;
const MAX_SHARED_PIXELS = 640 * 384;
/** The first moving images have about this many. */
const FIRST_PIXELS = 320 * 192;
/** Pixels across a cell, if the terminal does not tell. */
const USUAL_CELL_WIDTH = 8;
/**
 * The shares of a frame's time that a moving image may take of the connection, of our own processor, and of a shared
 * one.
 */
const NETWORK_SHARE = 0.8;
const TIME_SHARE = 0.6;
const SHARED_TIME_SHARE = 0.15;
/** Milliseconds that the image at rest may take to transmit: the next move has to wait behind it. */
const MAX_IMAGE_TIME = 300;
/** Milliseconds by which a picture can be late without the player noticing. */
const QUICK = 60;

/**
 * Sends the picture as images. Its scale is the pixels across one cell, and there are twice as many down.
 *
 * While anything in view moves, the scale is the largest that the time and the connection allow. Once nothing has for a
 * moment, one exact image follows at the terminal's own resolution, or as near as the connection allows. Flames and
 * water then go on in such images, spaced to suit.
 */
export class ImageSender implements Sender {
  /** The scale of moving images. */
  scale: number;
  private readonly terminal: Terminal;
  private readonly options: SenderOptions;
  private readonly encoder: ImageEncoder;
  private readonly largestScale: number;
  /** Milliseconds from one moving image to the next. */
  private readonly interval: number;
  private readonly pictures: { moving?: Picture; resting?: Picture } = {};
  private readonly viewer = new ViewerMotion();
  /** What moving images have lately cost, where 1 is all that they may. */
  private load = 0.5;
  private bytesPerPixel = 1;
  /** Milliseconds that the last image for rest took to make and to send. */
  private restTime = Infinity;
  /** The source's revision in the last picture drawn. */
  private revision?: number;
  private movedAt = -Infinity;
  /** Whether the image on show is the one for rest. */
  private settled = false;
  /** The scenery's time in ticks, the tick at which it next moves, and when the bandwidth allows that step. */
  private readonly scenery = { clock: 0, staleAt: Infinity, nextAt: 0 };

  constructor(terminal: Terminal, options: SenderOptions) {
    const { columns, rows, sharesHost } = options;
    const { findings, features } = terminal.probe;
    this.terminal = terminal;
    this.options = options;
    this.encoder = new ImageEncoder(columns, rows, features, findings.imageProtocol as ImageProtocol, {
      transient: findings.cachesImages === 'avoidably',
      overText: findings.known.imagesOverText,
    });
    const most = this.scaleFor(sharesHost ? MAX_SHARED_PIXELS : MAX_PIXELS);
    this.largestScale = clamp(findings.cell?.width ?? USUAL_CELL_WIDTH, 1, most);
    this.scale = Math.min(this.scaleFor(FIRST_PIXELS), this.largestScale);
    // Where images go to a disk or over a network, half the frame rate allows a picture about 1.4 times as sharp.
    const sparing = !terminal.pacer.local || findings.cachesImages === 'always';
    this.interval = Math.max(options.interval, sparing ? 2 * TICK : TICK);
  }

  wants(source: FrameSource, now: number): boolean {
    if (source.revision !== this.revision) return now + TICK / 2 >= this.movedAt + this.interval;
    return this.settled ? this.sceneryIsDue(source, now) : now >= this.movedAt + REST_DELAY;
  }

  frame(source: FrameSource, now: number): readonly Uint8Array[] {
    const start = performance.now();
    const { encoder, scenery } = this;
    const ticks = source.view?.game.ticks ?? 0;
    const steps = this.sceneryIsDue(source, now);
    // Otherwise the scenery's clock is stopped, so that only what really moves makes a picture differ from the last.
    const walks = this.viewer.moved(source);
    if (steps || walks || scenery.clock > ticks) scenery.clock = ticks;
    const picture = this.draw(source, 'moving', this.scale);
    this.revision = source.revision;
    // The text on top may have to do without Unicode.
    reduce(picture.text, this.terminal.probe.cellStyle);
    const erased = encoder.eraseText(picture);
    const differs =
      encoder.differs(picture, this.options.quality === 'exact' ? ALL_BITS : FEWER_BITS) || erased.length > 0;
    const moved = differs && (walks || !steps);
    // A lone change, as in a menu, is shown finely at once if that is quick.
    const lone = moved && !walks && this.settled && this.restTime < QUICK && now >= this.movedAt + REST_DELAY;
    if (moved) this.movedAt = now;
    if (moved && !lone) {
      const image = encoder.image(picture);
      this.settled = false;
      this.fit(picture, image.length, performance.now() - start);
      return [erased, image, encoder.text(picture)];
    }
    if (!steps && !lone && (this.settled || now < this.movedAt + REST_DELAY)) return [encoder.text(picture)];

    const { capacity, local } = this.terminal.pacer;
    // An exact image takes about twice the bytes a pixel.
    const affordable = local ? Infinity : this.scaleFor((capacity * MAX_IMAGE_TIME) / (2 * this.bytesPerPixel));
    const image = encoder.exactImage(this.draw(source, 'resting', clamp(affordable, this.scale, this.largestScale)));
    const time = performance.now() - start;
    this.restTime = time + image.length / capacity;
    const cost = Math.max(image.length / capacity, time / 2);
    scenery.nextAt = now + Math.min(cost / SCENERY_SHARE, MAX_SCENERY_PAUSE);
    this.settled = true;
    return [erased, image, encoder.text(picture)];
  }

  forget(): void {
    this.encoder.forget();
    this.revision = undefined;
    this.settled = false;
  }

  private sceneryIsDue({ view }: FrameSource, now: number): boolean {
    return this.settled && now >= this.scenery.nextAt && (view?.game.ticks ?? 0) >= this.scenery.staleAt;
  }

  private scaleFor(pixels: number): number {
    return Math.max(Math.floor(Math.sqrt(pixels / (2 * this.options.columns * this.options.rows))), 1);
  }

  private draw(source: FrameSource, use: 'moving' | 'resting', scale: number): Picture {
    const { columns, rows } = this.options;
    const { cell } = this.terminal.probe.findings;
    const aspect = cell ? clamp((2 * cell.width) / cell.height, 0.5, 2) : 1;
    const geometry = { columns, rows, cellWidth: scale, cellHeight: 2 * scale, aspect };
    const picture = this.pictures[use]?.fits(geometry) ? this.pictures[use] : new Picture(geometry);
    this.pictures[use] = picture;
    this.scenery.staleAt = source.draw(picture, this.scenery.clock);
    return picture;
  }

  /** Moves the scale by a step, if images like this one cost too much or a larger one would still fit. */
  private fit(picture: Picture, bytes: number, time: number): void {
    const { scale, interval } = this;
    const { capacity, local } = this.terminal.pacer;
    const timeShare = this.options.sharesHost ? SHARED_TIME_SHARE : TIME_SHARE;
    const load = Math.max(bytes / capacity / NETWORK_SHARE, time / timeShare) / interval;
    this.bytesPerPixel = bytes / picture.pixels.color.length;
    // One slow frame is no reason to change.
    this.load += (Math.min(load, 2.5) - this.load) / 8;
    // Without a network, it is never coarser than octants.
    const least = Math.min(local ? 2 : 1, this.largestScale);
    const step = this.load > 1 ? -1 : this.load * (1 + 1 / scale) ** 2 < 0.8 ? 1 : 0;
    this.scale = clamp(scale + step, least, this.largestScale);
    this.load *= (this.scale / scale) ** 2;
  }
}
