export type { Cell, Frame, Pixels } from './library/frame.ts';
export { createGame, type FrameOptions, type Game, type GameOptions, type Input, renderFrame } from './library/game.ts';
export { type PlayOptions, play, type ServeOptions, type Server, serve } from './library/hosting.ts';
export { type GameMap, loadMap, type MapOptions, parseMap } from './library/maps.ts';
export type { Place } from './library/view.ts';
export { computeFov, type Fov, type FovMap, type FovOptions } from './world/fov.ts';
