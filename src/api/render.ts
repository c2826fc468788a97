import { pack } from '../core/cells/pack.ts';
import { cellGeometry, Picture } from '../core/cells/picture.ts';
import { createGame } from '../core/game.ts';
import { makeViewer } from '../core/sim/player.ts';
import { Screen } from '../core/ui/screen.ts';
import { checkChoice, warnOfUnknown } from './checks.ts';
import { type Frame, makeFrame } from './frame.ts';
import { engineOf, type Game } from './game.ts';
import { type GameMap, unwrap } from './maps.ts';
import { checkRange, LIMITS, type Place, poseAt } from './view.ts';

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
}

const OPTIONS = ['columns', 'rows', 'at', 'colors', 'fov', 'flat', 'viewOnly', 'minimap'];

/** Draws a game as it is now, or a map at tick 0. */
export function renderFrame(subject: Game | GameMap, options: FrameOptions = {}): Frame {
  const { columns = 80, rows = 24, at, colors = 'truecolor', fov, flat, viewOnly, minimap = 'pane' } = options;
  warnOfUnknown('renderFrame', options, OPTIONS);
  checkRange('columns', columns, 1, LIMITS.columns, true);
  checkRange('rows', rows, 1, LIMITS.rows, true);
  checkChoice('colors', colors, ['truecolor', '256', '16', 'ascii']);
  checkChoice('minimap', minimap, ['pane', 'full', 'off']);
  if (fov !== undefined) checkRange('fov', fov, ...LIMITS.fov);

  const state = engineOf(subject) ?? createGame(unwrap(subject as GameMap));
  const viewer = (at ? undefined : state.players[0]) ?? makeViewer(state.world, poseAt(state.map, at, state.world));
  const screen = new Screen({ fov, flat, viewOnly });
  const picture = new Picture(cellGeometry(columns, rows));
  return makeFrame(
    pack(screen.draw(picture, { ...state, players: [viewer] }, viewer, { minimap }, state.ticks)),
    colors,
  );
}
