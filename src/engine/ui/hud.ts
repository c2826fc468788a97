import { widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import { frameOnce } from '../render/billboards.ts';
import type { Renderer } from '../render/renderer.ts';
import { mipBits, shade } from '../render/shader.ts';
import { aimedBlock } from '../sim/aim.ts';
import type { Simulation } from '../sim/game.ts';
import { toolOf } from '../sim/game.ts';
import { spriteOf } from '../sim/map.ts';
import { type Message, type PlayerState, toolInHand } from '../sim/player.ts';
import type { Widget } from '../sim/widgets.ts';
import { clamp, length, turnTo } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { frameStart, mipStart } from '../world/texture.ts';
import { DIM, GOLD, INK, stamp, write, writeCentred } from './draw.ts';
import { drawLine } from './marks.ts';
import { drawPanel } from './panels.ts';

/** The middle of the hand's square as a share of the view's width, and its side as a share of the view's height. */
const HAND_X = 0.7;
const HAND_SIZE = 0.55;
/** In ticks: well over any tool's own. */
const LONGEST_SWING = 60;
const HURT_TICKS = 24;
const HIT_TICKS = 10;
const BLOOD = 0xd01010;
/** Cells within which players' names show, and the height they float at. */
const NAME_REACH = 16;
const NAME_HEIGHT = 0.9;
/** Rows from the middle of the view to the box of speech, which leave the speaker's face and the crosshair clear. */
const SPEECH_GAP = 2;

/** The tool in hand, lit as the player is, and any line from its tip. */
export function drawHand(
  picture: Picture,
  renderer: Renderer,
  game: Simulation,
  player: PlayerState,
  lineTo?: Point,
  hasStatus = true,
): void {
  const tool = toolInHand(game, player);
  if (tool === undefined || player.health === 0) return;
  const { hand = `hand-${tool}`, handX = HAND_X, handSize = HAND_SIZE } = toolOf(game, tool) ?? {};
  const sprite = spriteOf(game, hand);
  const elapsed = game.ticks - player.usedAt;
  // Art is painted when first asked for, so a swing is not asked for until there may be one.
  const swing = elapsed < LONGEST_SWING ? sprite.texture('attack', 0) : undefined;
  const swinging = (swing && elapsed < swing.frames * swing.ticksPerFrame) || lineTo !== undefined;
  const texture = sprite.texture(swinging ? 'attack' : 'stand', 0);

  const { pixels, aspect } = picture;
  const bottom = pixels.height - (hasStatus ? picture.cellHeight : 0);
  const height = Math.round(Math.min(handSize * bottom, ((handSize / HAND_SIZE) * pixels.width * aspect) / 2));
  const width = Math.round(height / aspect);
  const left = clamp(Math.round(handX * pixels.width - width / 2), 0, pixels.width - width);
  const bits = mipBits(texture.bits, height * 1.5);
  const start = frameStart(texture, swinging ? frameOnce(texture, elapsed) : 0);
  const [stepX, stepY] = [(1 << bits) / width, (1 << bits) / height];
  const { r, g, b } = renderer.lightAt(player.x, player.y, player.z + 0.4);
  const { texels } = texture;
  const tip = { x: left, y: bottom };
  for (let x = 0; x < width; x++) {
    const strip = start + mipStart(bits) + (((x + 0.5) * stepX) << bits);
    for (let y = 0; y < height; y++) {
      const texel = texels[strip + (((y + 0.5) * stepY) | 0)];
      if (texel === 0) continue;
      const row = bottom - height + y;
      pixels.set(left + x, row, shade(texel, r, g, b));
      if (row >= tip.y) continue;
      tip.x = left + x;
      tip.y = row;
    }
  }
  const top = bottom - height;
  pixels.surfaces?.sprites.push({
    role: 'hand',
    texture,
    start,
    left,
    top,
    width,
    height,
    depth: 0,
    light: { r, g, b },
  });
  if (lineTo) drawLine(picture, renderer.camera, tip, lineTo);
}

/** A wound reddens the edges of the view and says where it came from. Only the edges: a full flash is a full frame. */
export function drawWound(picture: Picture, game: Simulation, player: PlayerState, steady = false): void {
  const elapsed = game.ticks - player.hurtAt;
  if (elapsed >= HURT_TICKS && player.health > 0) return;
  if (!steady) reddenEdges(picture);
  if (player.health === 0) return;
  const side = player.hurtFrom === undefined ? 0 : turnTo(player.angle, player.hurtFrom);
  const text = Math.abs(side) > 135 ? '↓ behind! ↓' : side < -35 ? '← ouch!' : side > 35 ? 'ouch! →' : 'ouch!';
  writeCentred(picture, (picture.rows >> 1) + 3, ` ${text} `, INK, BLOOD);
}

function reddenEdges({ pixels }: Picture): void {
  const { width, height } = pixels;
  const borderY = Math.ceil(height / 8);
  const borderX = Math.round(borderY / pixels.aspect);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const inward = Math.min(Math.min(x, width - 1 - x) / borderX, Math.min(y, height - 1 - y) / borderY);
      if (inward < 1) pixels.tint(x, y, BLOOD, 0.75 * (1 - inward));
      else x = width - 1 - borderX;
    }
  }
}

/** The crosshair where there is building or it is asked for, and a mark when a blow lands. */
export function drawAim(picture: Picture, game: Simulation, player: PlayerState, crosshair = false): void {
  const column = picture.columns >> 1;
  const row = picture.rows >> 1;
  if (game.ticks < player.hitAt + HIT_TICKS) stamp(picture, column, row, '×', GOLD);
  else if (game.map.palette.length > 0) stamp(picture, column, row, '+', aimedBlock(game, player) ? 0xffffff : DIM);
  else if (crosshair) stamp(picture, column, row, '+', INK);
}

/** Other players' names, over those whose heads can be seen. A name that a nearer one is in the way of moves up. */
export function drawNames(picture: Picture, { camera, frame }: Renderer, game: Simulation, viewer: PlayerState): void {
  const written: { row: number; left: number; right: number }[] = [];
  const nearestFirst = game.players
    .filter(({ x, y }) => camera.depthOf(x, y) >= 0.5 && length(x - viewer.x, y - viewer.y) <= NAME_REACH)
    .sort((a, b) => camera.depthOf(a.x, a.y) - camera.depthOf(b.x, b.y));
  for (const { x, y, z, name } of nearestFirst) {
    const depth = camera.depthOf(x, y);
    const middle = Math.floor(camera.screenX(x, y, depth));
    const head = Math.floor(camera.screenY(z + 0.6, depth));
    if (!frame.contains(middle, head)) continue;
    if (frame.depth[middle * frame.height + head] < depth - 0.01) continue;
    let row = Math.max(Math.floor(camera.screenY(z + NAME_HEIGHT, depth) / picture.cellHeight) - 1, 0);
    const left = Math.floor(middle / picture.cellWidth) - (widthOf(name) >> 1);
    const right = left + widthOf(name);
    while (written.some((other) => other.row === row && other.left <= right && left <= other.right)) row--;
    if (row < 0) continue;
    written.push({ row, left, right });
    write(picture, left, row, name);
  }
}

/** The compass has a column for each 15°, from 90° to the left to 90° to the right. Angle 0 is east. */
const COMPASS_DIAL = 'E·····S·····W·····N·····';
const COMPASS_SIDE = 6;
const DIRECTION = /\b(north|south|east|west)(ern|ward|east|west)?\b/i;

/** Draws a compass in the top row, left of the column `edge`. The way that the player faces is in its brackets. */
function drawCompass(picture: Picture, angle: number, edge: number): void {
  const { length: marks } = COMPASS_DIAL;
  const ahead = Math.round((angle * marks) / 360) + marks;
  const width = 2 * COMPASS_SIDE + 5;
  let column = Math.min((picture.columns >> 1) - (width >> 1), edge - width);
  column = write(picture, column, 0, ' ');
  for (let i = -COMPASS_SIDE; i <= COMPASS_SIDE; i++) {
    const mark = COMPASS_DIAL[(ahead + i) % marks];
    column = write(picture, column, 0, i === 0 ? `[${mark}]` : mark, i === 0 ? GOLD : mark === '·' ? DIM : INK);
  }
  write(picture, column, 0, ' ');
}

/** A message is speech if it has a speaker, or if a map's `say` gives it in quotation marks. */
const isSpeech = ({ speaker, text }: Message): boolean => speaker !== undefined || /^["“«„].*["”»“]$/su.test(text);

/**
 * Draws the compass, goals, countdowns and news at the top, within `width` columns. Speech goes in a box just below the
 * middle of the view, and always above the row `bottom`.
 */
export function drawMessages(
  picture: Picture,
  game: Simulation,
  player: PlayerState,
  notices: readonly string[],
  keymap: Keymap,
  width: number,
  bottom: number,
): void {
  let row = 0;
  // Once the game has ended there is no goal, and the closing panel has the middle of the view.
  const isPlaying = game.outcome === 'playing';
  if (isPlaying && (game.hud.goal || player.messages.some(({ text }) => DIRECTION.test(text)))) {
    drawCompass(picture, player.angle, width);
    row++;
  }
  for (const name of Object.keys(game.hud).sort())
    if (isPlaying || name !== 'goal') row = drawNews(picture, [keymap.fillKeys(game.hud[name])], width, row, GOLD);
  row = drawNews(picture, notices, width, row);
  const speech = isPlaying ? player.messages.findLast(isSpeech) : undefined;
  for (const message of player.messages) {
    if (message !== speech) row = drawNews(picture, [keymap.fillKeys(message.text)], width, row);
  }
  if (!speech) return;
  const lines = wrapText(keymap.fillKeys(speech.text), Math.min(picture.columns - 4, 60));
  const above = Math.min((picture.rows >> 1) + SPEECH_GAP + lines.length + 2, bottom);
  drawPanel(picture, { title: speech.speaker ?? '', lines }, above);
}

/** What the `use` key would do, unless somebody is speaking there. */
export function promptOf({ prompt, health, messages }: PlayerState, keymap: Keymap): Widget[] {
  if (!prompt || health === 0 || messages.some(({ speaker }) => speaker !== undefined)) return [];
  return [{ type: 'text', anchor: 'bottom', column: 0, row: 1, text: ` ${keymap.legend('use')}: ${prompt} ` }];
}

/** Returns the row below them. */
export function drawNews(picture: Picture, news: readonly string[], width: number, top = 0, color = INK): number {
  let row = top;
  for (const text of news) for (const line of wrapText(text, width - 2)) write(picture, 0, row++, ` ${line} `, color);
  return row;
}
