import type { Picture } from '../cells/picture.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Game } from '../sim/game.ts';
import { moverAt } from '../sim/movers.ts';
import type { Player } from '../sim/player.ts';
import { remembers, sees, VISION_RADIUS } from '../sim/vision.ts';
import { blue, type Color, green, luma, mix, red, rgb, scale } from '../world/color.ts';
import { TOP } from '../world/material.ts';
import { AIR, MOVING } from '../world/world.ts';
import { GOLD, stamp } from './draw.ts';
import {
  dotAt,
  drawPlayers,
  drawRays,
  farness,
  fillPane,
  groundLevel,
  isInSight,
  type Pane,
  signOf,
  withLuma,
} from './map-pane.ts';

/** Brightness of a cell in sight, from beside the player to the edge of vision; and of one only remembered. */
const NEAR = 1;
const FAR = 0.6;
const REMEMBERED = 0.38;

/** The player's level from above, in its own colours and by the light of its lamps. */
export function drawLitMap(picture: Picture, pane: Pane, renderer: Renderer, game: Game, player: Player): void {
  fillPane(picture, pane, (x, y) => cellColor(renderer, game, player, x, y));
  drawRays(picture, pane, renderer.camera, game.world, player);
  drawThings(picture, pane, game, player);
  drawPlayers(picture, pane, game, player);
}

function cellColor(renderer: Renderer, { world }: Game, player: Player, x: number, y: number): Color {
  const { vision } = player;
  if (!world.contains(x, y) || !remembers(vision, x, y)) return 0;
  const z = groundLevel(world, x, y, vision.level);
  const id = world.get(x, y, z);
  if (id === AIR) return 0;
  const mover = id === MOVING ? moverAt(world, x, y, z) : undefined;
  const { faces, shape, opaque } = mover?.material ?? world.material(id);

  // Walls are pale and floors dark, whatever their textures, so that the map reads in any colour mode.
  const { mean } = faces[TOP];
  const standing = z === vision.level && shape[0].z1 === 1 && (!mover || world.clearance(x, y, z) < 1);
  const tone = standing ? (opaque ? 190 : 135) : Math.max(90 - 6 * (vision.level - 1 - z), 50);
  const color = mover && mover.plan.type !== 'secret' ? mix(mean, GOLD, 0.6) : withLuma(mean, tone);
  if (!sees(vision, x, y)) return scale(mix(color, luma(color) * 0x010101, 0.4), REMEMBERED);

  const light = NEAR + (FAR - NEAR) * farness(player, x, y);
  const lamps = renderer.lampsAt(x, y, vision.level);
  return rgb(
    red(color) * (light + 0.6 * lamps.red),
    green(color) * (light + 0.6 * lamps.green),
    blue(color) * (light + 0.6 * lamps.blue),
  );
}

/** What is in sight: scenery as a dot, and over that the signs. */
function drawThings(picture: Picture, pane: Pane, game: Game, player: Player): void {
  const { pixels, cellWidth, cellHeight } = picture;
  const things = game.things.near(player.x, player.y, VISION_RADIUS + 1).filter((thing) => isInSight(player, thing));
  for (const thing of things) {
    const { sprite, light } = thing.kind;
    const dot = dotAt(pane, thing.x, thing.y);
    if (!dot || sprite === undefined || signOf(thing) || thing.action === 'die') continue;
    const color = light ?? game.map.sprite(sprite).texture('stand', 0).mean;
    const [top, bottom] = [Math.ceil((dot.y * cellHeight) / 2), Math.ceil(((dot.y + 1) * cellHeight) / 2)];
    pixels.fill(dot.x * cellWidth, top, (dot.x + 1) * cellWidth, bottom, color);
  }
  for (const thing of things) {
    const [sign, dot] = [signOf(thing), dotAt(pane, thing.x, thing.y)];
    if (sign && dot) stamp(picture, dot.x, dot.y >> 1, sign.character, sign.color);
  }
}
