import { checkOptions, defaultsOf } from '../app/options/options.ts';
import { poseAt } from '../engine/api/arguments.ts';
import { cellGeometry, detailIn, Picture } from '../engine/cells/picture.ts';
import { createGame } from '../engine/game.ts';
import { SurfaceBuffer } from '../engine/render/surfaces.ts';
import type { GameMap } from '../engine/sim/entities.ts';
import type { Game } from '../engine/sim/interface.ts';
import { makeViewer } from '../engine/sim/sight.ts';
import { Screen } from '../engine/ui/screen.ts';
import { type Frame, makeFrame } from './frame.ts';
import { engineOf } from './game.ts';
import { unwrap } from './maps.ts';
import type { FrameOptions } from './option-types.ts';
import { sightOf } from './sight.ts';

/** The default field of view is left to the renderer, whose own is not rounded. */
const DEFAULTS = { ...defaultsOf('renderFrame()'), fov: undefined };

/** Draws a game as it is now, or a map at tick 0. With `at` it looks from there, and does not move the player. */
export function renderFrame(subject: Game | GameMap, options: FrameOptions = {}): Frame {
  const given = { ...DEFAULTS, ...checkOptions('renderFrame()', options) };
  const { columns, rows, at, colors = 'truecolor', detail, minimap, mapStyle } = given;
  const state = engineOf(subject) ?? createGame(unwrap(subject as GameMap));
  const viewer = (at ? undefined : state.players[0]) ?? makeViewer(state, poseAt(state.map, at, state.world));
  const screen = new Screen(given);
  const picture = new Picture(cellGeometry(columns, rows, detailIn(colors, detail)));
  const frame = picture.pixels;
  frame.ids = new Int32Array(frame.depth.length);
  // Any frame can be asked for its text later, when the game has moved on.
  frame.surfaces ??= new SurfaceBuffer(frame.depth.length);
  // With `at`, the camera stands in for the first player, who is not drawn.
  const others = state.players.slice(1);
  screen.draw(picture, { ...state, players: [viewer, ...others] }, viewer, { minimap, mapStyle }, state.ticks);
  const { camera } = screen;
  return makeFrame(
    picture,
    colors,
    sightOf(columns, rows, camera && { frame, camera, players: others.map(({ id }) => id) }),
  );
}
