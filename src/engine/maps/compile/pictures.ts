import { parseColor } from '../../schema/types.ts';
import { TICKS_PER_SECOND } from '../../sim/intent.ts';
import { ACTIONS, type Sprite } from '../../world/sprite.ts';
import { GLOW, type Image, makeTexture, OPAQUE, plainTexture, type Texture } from '../../world/texture.ts';
import { didYouMean, quote, type Report } from '../problems.ts';
import type { MapSettings, Name, SpritePlan, TexturePlan } from '../schema/description.ts';
import { MAX_PIXELS, MAX_TOTAL_FRAMES } from '../schema/limits.ts';
import { referTo } from '../source.ts';
import { crop, decodeImage, mirror, standOnSquare } from './images.ts';

/** In blocks, unless the thing has a `size`. */
const SPRITE_SIZE = 0.8;

const isRect = (rect: readonly number[]): boolean => rect.every((n, i) => Number.isInteger(n) && n >= (i < 2 ? 0 : 1));
const looksLikeFile = (name: string): boolean => /\.\w+$/.test(name);

/** Finds the textures and sprites that a map names, and makes each of them once. */
export class Pictures {
  private readonly textures = new Map<string, Texture>();
  private readonly sprites = new Map<string, Sprite>();
  private readonly images = new Map<string, Image>();
  private readonly spent = { decoded: 0, cut: 0, frames: 0 };
  private readonly settings: MapSettings;
  private readonly file: string;
  private readonly report: Report;

  constructor(settings: MapSettings, file: string, report: Report) {
    this.settings = settings;
    this.file = file;
    this.report = report;
  }

  /** Whether a texture is built in, or is one of the map's `[textures]`. */
  isNamed(key: string): boolean {
    return Boolean(this.settings.textures?.has(key)) || this.report.content.textures.names.includes(key);
  }

  hasSprite(name: string): boolean {
    return this.ownSprite(name) !== undefined || this.report.content.sprites.has(name.toLowerCase());
  }

  /** Reports a name that is no texture, without making any. */
  checkTexture({ name, where }: Name): void {
    const { textures: own = new Map<string, TexturePlan>() } = this.settings;
    if (this.isNamed(name.toLowerCase()) || looksLikeFile(name) || parseColor(name) !== undefined) return;
    if (this.report.isFull) return;
    const hint = didYouMean(
      name,
      [...own.keys(), ...this.report.content.textures.names],
      '; use a built-in name, "#rrggbb" or a PNG file',
    );
    this.report.error(where, `unknown texture ${quote(name)}${hint}`);
  }

  /** A texture that cannot be made is black, so that reading can go on and find any other problems. */
  texture({ name, where }: Name): Texture {
    const made = this.textures.get(name);
    if (made) return made;
    const key = name.toLowerCase();
    const plan =
      this.settings.textures?.get(key) ??
      (looksLikeFile(name) && { where, files: [referTo(this.file, name, where, this.report)] });
    const texture =
      (plan
        ? this.attempt(plan, () => this.cutTexture(plan), this.report.content.textures.get)
        : this.report.content.textures.get(key)) ?? plainTexture(parseColor(name) ?? 0);
    this.textures.set(name, texture);
    return texture;
  }

  /** Checks a sprite's name, and reads it if it is the map's own. Built-in ones are drawn when first seen. */
  prepareSprite({ name, where }: Name): void {
    if (this.sprites.has(name)) return;
    const { sprites: own = new Map<string, SpritePlan>() } = this.settings;
    const plan =
      own.get(name.toLowerCase()) ??
      (looksLikeFile(name) && { where, file: referTo(this.file, name, where, this.report) });
    const { sprites } = this.report.content;
    const sprite =
      plan &&
      this.attempt(
        plan,
        () => this.cutSprite(plan),
        (standIn) => sprites.get(standIn)?.(),
      );
    if (sprite) this.sprites.set(name, sprite);
    if (plan || sprites.has(name.toLowerCase()) || this.report.isFull) return;
    const hint = didYouMean(name, [...own.keys(), ...sprites.keys()], '; use a built-in name or a PNG file');
    this.report.error(where, `unknown sprite ${quote(name)}${hint}`);
  }

  /** An image file as it is. Reports one that cannot be read. */
  wholeImage({ name, where }: Name): Image | undefined {
    const path = referTo(this.file, name, where, this.report);
    return this.attempt(
      { where, files: [path] },
      () => this.image(path),
      () => undefined,
    );
  }

  ownSprite(name: string): Sprite | undefined {
    return this.sprites.get(name) ?? this.sprites.get(name.toLowerCase());
  }

  private attempt<T>(plan: TexturePlan | SpritePlan, make: () => T, builtin: (name: string) => T): T | undefined {
    try {
      return make();
    } catch (error) {
      const { message } = error as Error;
      if (plan.standIn === undefined) return this.report.error(plan.where, message);
      this.report.warn(plan.where, `${message}; the built-in "${plan.standIn}" stands in`);
      return builtin(plan.standIn);
    }
  }

  private image(path: string): Image {
    try {
      const image =
        this.images.get(path) ??
        decodeImage(this.report.read(path), (width, height) => this.spend('decoded', width * height));
      this.images.set(path, image);
      return image;
    } catch (error) {
      throw new Error(`cannot read the image ${path}: ${(error as Error).message}`);
    }
  }

  private spend(what: 'decoded' | 'cut' | 'frames', amount: number): void {
    const [limit, unit] = what === 'frames' ? [MAX_TOTAL_FRAMES, 'frames'] : [MAX_PIXELS, 'pixels'];
    this.spent[what] += amount;
    if (this.spent[what] > limit) throw new Error(`the map's images are over the limit of ${limit} ${unit} in all`);
  }

  private animate(all: readonly Image[], { seconds = 0.2, glow, clear }: TexturePlan | SpritePlan): Texture {
    const holed = (frame: Image): Image => ({
      ...frame,
      texels: frame.texels.map((t) => ((t & 0xffffff) === clear ? 0 : t)),
    });
    const frames = clear === undefined ? all : all.map(holed);
    this.spend('frames', frames.length);
    const lit = (frame: Image): Image => ({ ...frame, texels: frame.texels.map((t) => t && (t & ~OPAQUE) | GLOW) });
    return makeTexture(glow ? frames.map(lit) : frames, Math.max(Math.round(seconds * TICKS_PER_SECOND), 1));
  }

  private cutTexture(plan: TexturePlan): Texture {
    return this.animate(this.cutFrames(plan), plan);
  }

  /** Frames follow the first to the right, then on the next row. With no rectangle they share the image equally. */
  private cutFrames(plan: Omit<TexturePlan, 'where'>): Image[] {
    const { frames = 1, animation, flip } = plan;
    if (animation) return animation.flatMap(({ files, rect }) => this.cutFrames({ files, rect, flip }));
    const cut = (image: Image): Image[] => {
      const [across, down] = image.width >= image.height ? [frames, 1] : [1, frames];
      const [left, top, width, height] = plan.rect ?? [0, 0, (image.width / across) | 0, (image.height / down) | 0];
      const perRow = Math.floor((image.width - left) / width);
      if (
        !isRect([left, top, width, height]) ||
        perRow < 1 ||
        top + Math.ceil(frames / perRow) * height > image.height
      ) {
        throw new Error(
          `the tile or its frames do not fit in the image, which is ${image.width}x${image.height} pixels`,
        );
      }
      this.spend('cut', frames * width * height);
      return Array.from({ length: frames }, (_, n) =>
        crop(image, left + (n % perRow) * width, top + Math.floor(n / perRow) * height, width, height),
      );
    };
    return plan.files.flatMap((path) => cut(this.image(path))).map((frame) => mirror(frame, flip));
  }

  private cutSprite(plan: SpritePlan): Sprite {
    if (plan.animation) {
      const texture = this.animate(this.cutFrames({ ...plan, files: [] }).map(standOnSquare), plan);
      return { size: SPRITE_SIZE, texture: () => texture };
    }
    const { views = 1, frames = 1 } = plan;
    const whole = this.image(plan.file);
    const [left, top, across, down] = plan.rect ?? [0, 0, whole.width, whole.height];
    if (!isRect([left, top, across, down]) || left + across > whole.width || top + down > whole.height) {
      throw new Error(`the tile does not fit in the image, which is ${whole.width}x${whole.height} pixels`);
    }
    const image = plan.rect ? crop(whole, left, top, across, down) : whole;
    const [width, height] = [image.width / views, image.height / frames];
    if (!Number.isInteger(width) || !Number.isInteger(height)) {
      throw new Error(`a sheet of ${image.width}x${image.height} pixels is not ${views} views by ${frames} frames`);
    }
    const strips = (rows: readonly number[]): Texture[] => {
      if (rows.some((row) => row >= frames))
        throw new Error(`the sheet has only rows 0 to ${frames - 1}; set "frames"`);
      this.spend('cut', views * rows.length * Math.max(width, height) * Math.max(width, height));
      const frame = (view: number, row: number): Image =>
        standOnSquare(mirror(crop(image, view * width, row * height, width, height), plan.flip));
      return Array.from({ length: views }, (_, view) =>
        this.animate(
          rows.map((row) => frame(view, row)),
          plan,
        ),
      );
    };
    const stand = strips(plan.stand ?? (ACTIONS.some((action) => plan[action]) ? [0] : [...Array(frames).keys()]));
    const actions = new Map(ACTIONS.slice(1).map((action) => [action, plan[action] && strips(plan[action])]));
    return {
      size: SPRITE_SIZE,
      texture: (action, view) => (actions.get(action) ?? stand)[Math.round((view * views) / 8) % views],
    };
  }
}
