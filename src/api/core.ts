// `raycast-term/core`: the library without Node, for a browser or any other runtime.

export { computeFov, type Fov, type FovMap, type FovOptions } from '../core/world/fov.ts';
export type { Cell, Frame, Pixels } from './frame.ts';
export { createGame, type Game, type GameOptions, type Input, type Snapshot } from './game.ts';
export { type GameMap, loadMap, type MapOptions, parseMap } from './maps.ts';
export { type FrameOptions, renderFrame } from './render.ts';
export type { Shown } from './sight.ts';
export type { Place } from './view.ts';
