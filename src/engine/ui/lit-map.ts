import type { Picture } from '../cells/picture.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Simulation } from '../sim/game.ts';
import { spriteOf } from '../sim/map.ts';
import type { PlayerState } from '../sim/player.ts';
import { remembers, sees, VISION_RADIUS } from '../sim/vision.ts';
import { blue, type Color, green, red, rgb } from '../world/color.ts';
import { stamp } from './draw.ts';
import { type GroundColors, groundColorsOf, NO_GROUND } from './ground-colors.ts';
import { dotAt, drawPlayers, drawRays, farness, fillPane, isInSight, type Pane, signOf } from './map-pane.ts';

/** Brightness of a cell in sight, from beside the player to the edge of vision. */
const NEAR = 1;
const FAR = 0.6;

/** The player's level from above, in its own colours and by the light of its lamps. */
export function drawLitMap(
  picture: Picture,
  pane: Pane,
  renderer: Renderer,
  game: Simulation,
  player: PlayerState,
): void {
  const { world } = game;
  const ground = groundColorsOf(world);
  fillPane(picture, pane, (x, y) => (world.contains(x, y) ? cellColor(ground, renderer, player, x, y) : 0));
  drawRays(picture, pane, renderer.camera, world, player);
  drawThings(picture, pane, game, player);
  drawPlayers(picture, pane, game, player);
}

function cellColor(ground: GroundColors, renderer: Renderer, player: PlayerState, x: number, y: number): Color {
  const { vision } = player;
  const inSight = sees(vision, x, y);
  if (!inSight && !remembers(vision, x, y)) return 0;
  const color = ground.at(x, y, vision.level, inSight);
  if (color === NO_GROUND) return 0;
  if (!inSight) return color;

  const light = NEAR + (FAR - NEAR) * farness(player, x, y);
  const lamps = renderer.lampsAt(x, y, vision.level);
  return rgb(
    red(color) * (light + 0.6 * lamps.red),
    green(color) * (light + 0.6 * lamps.green),
    blue(color) * (light + 0.6 * lamps.blue),
  );
}

/** What is in sight: scenery as a dot, and over that the signs. */
function drawThings(picture: Picture, pane: Pane, game: Simulation, player: PlayerState): void {
  const { pixels, cellWidth, cellHeight } = picture;
  const things = game.things.near(player.x, player.y, VISION_RADIUS + 1).filter((thing) => isInSight(player, thing));
  for (const thing of things) {
    const { sprite, light } = thing.traits;
    const dot = dotAt(pane, thing.x, thing.y);
    if (!dot || sprite === undefined || signOf(thing) || thing.action === 'die') continue;
    const color = light ?? spriteOf(game, sprite).texture('stand', 0).mean;
    const [top, bottom] = [Math.ceil((dot.y * cellHeight) / 2), Math.ceil(((dot.y + 1) * cellHeight) / 2)];
    pixels.fill(dot.x * cellWidth, top, (dot.x + 1) * cellWidth, bottom, color);
  }
  for (const thing of things) {
    const [sign, dot] = [signOf(thing), dotAt(pane, thing.x, thing.y)];
    if (sign && dot) stamp(picture, dot.x, dot.y >> 1, sign.character, sign.color);
  }
}
