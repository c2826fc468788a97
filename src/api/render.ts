import { pack } from '../engine/cells/pack.ts';
import { cellGeometry, DETAIL_NAMES, detailIn, Picture } from '../engine/cells/picture.ts';
import { createGame } from '../engine/game.ts';
import { makeViewer } from '../engine/sim/player.ts';
import { Screen } from '../engine/ui/screen.ts';
import { checkChoice, checkKeys, checkRange, LIMITS } from './checks.ts';
import { type Frame, makeFrame } from './frame.ts';
import { engineOf } from './game.ts';
import type { Game } from './game-types.ts';
import { type GameMap, unwrap } from './maps.ts';
import { type Place, poseAt } from './place.ts';
import { sightOf } from './sight.ts';

export interface FrameOptions {
  /** 80 by 24 unless given. */
  readonly columns?: number;
  readonly rows?: number;
  /** Looks from here, without moving the player. */
  readonly at?: Place;
  readonly colors?: 'truecolor' | '256' | '16' | 'ascii';
  readonly fov?: number;
  readonly flat?: boolean;
  /** Leaves out every pane and overlay. */
  readonly viewOnly?: boolean;
  readonly minimap?: 'pane' | 'full' | 'off';
  /** The map as it is lit, unless given; or a plan, which at full size fits what has been explored and has a legend. */
  readonly mapStyle?: 'lit' | 'plan';
  /** The block characters that the picture is made of: 1×2, 2×3 or 2×4 pixels a cell. `ascii` has only the first. */
  readonly detail?: 'half' | 'sextant' | 'octant';
  /** Adds what play has: the outline of the block aimed at, the bar of blocks, the rings round a pulled line. */
  readonly aids?: boolean;
}

const OPTIONS = ['columns', 'rows', 'at', 'colors', 'fov', 'flat', 'viewOnly', 'minimap', 'mapStyle', 'detail', 'aids'];

/** Draws a game as it is now, or a map at tick 0. */
export function renderFrame(subject: Game | GameMap, options: FrameOptions = {}): Frame {
  const { columns = 80, rows = 24, at, colors = 'truecolor', fov, flat, viewOnly, minimap = 'pane' } = options;
  const { mapStyle = 'lit', detail = 'half', aids } = options;
  checkKeys('renderFrame', options, OPTIONS);
  checkRange('columns', columns, 1, LIMITS.columns, true);
  checkRange('rows', rows, 1, LIMITS.rows, true);
  checkChoice('colors', colors, ['truecolor', '256', '16', 'ascii']);
  checkChoice('minimap', minimap, ['pane', 'full', 'off']);
  checkChoice('mapStyle', mapStyle, ['lit', 'plan']);
  checkChoice('detail', detail, DETAIL_NAMES);
  if (fov !== undefined) checkRange('fov', fov, ...LIMITS.fov);

  const state = engineOf(subject) ?? createGame(unwrap(subject as GameMap));
  const viewer = (at ? undefined : state.players[0]) ?? makeViewer(state.world, poseAt(state.map, at, state.world));
  const screen = new Screen({ fov, flat, viewOnly, aids });
  const picture = new Picture(cellGeometry(columns, rows, detailIn(colors, detail)));
  const frame = picture.pixels;
  frame.ids = new Int32Array(frame.depth.length);
  screen.draw(picture, { ...state, players: [viewer] }, viewer, { minimap, mapStyle }, state.ticks);
  const { camera } = screen;
  return makeFrame(pack(picture), colors, sightOf(columns, rows, camera && { frame, camera }));
}
