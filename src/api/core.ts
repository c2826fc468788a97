// `raycast-term/core`: the library without Node, for a browser or any other runtime.

export type { Fov, FovMap, FovOptions } from '../engine/world/fov.ts';
export type { Cell, Frame, Pixels } from './frame.ts';
export { createGame, type GameOptions } from './game.ts';
export type { Game, GameEvent, Player, Rule, Snapshot, Thing } from './game-types.ts';
export { generateMap } from './generate.ts';
export type { Input } from './input.ts';
export { type GameMap, loadMap, type MapOptions, parseMap } from './maps.ts';
export type { FrameOptions, GenerateOptions } from './option-types.ts';
export type { Place } from './place.ts';
export { renderFrame } from './render.ts';
export { type ReplayOptions, replay } from './replay.ts';
export { computeFov, type Shown } from './sight.ts';
