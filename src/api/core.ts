// `raycast-term/core`: the library without Node, for a browser or any other runtime.

export { defineGame, type GameDefinition } from '../app/game-definition.ts';
export * from '../engine/index.ts';
export type { Fov, FovMap, FovOptions } from '../engine/world/fov.ts';
export type { Cell, Frame, Pixels } from './frame.ts';
export { createFrameWriter, type FrameWriter } from './frame-writer.ts';
export { createGame, type GameOptions } from './game.ts';
export { generateMap, loadMap, type MapOptions, parseMap } from './maps.ts';
export type { FrameOptions, GenerateOptions } from './option-types.ts';
export { renderFrame } from './render.ts';
export { type ReplayOptions, replay } from './replay.ts';
export { computeFov, type Shown } from './sight.ts';
