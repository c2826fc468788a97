// The library's options that come from the table of options. The published copy of this file has each of them written
// out as an interface with doc comments: see scripts/options.ts.

import type { OptionsOf } from '../app/options/options.ts';

export type BasicGameOptions = OptionsOf<'createGame()'>;
export type BasicMapOptions = OptionsOf<'loadMap()'>;
export type BasicPlayOptions = OptionsOf<'play()'>;
export type BasicServeOptions = OptionsOf<'serve()'>;
export type FrameOptions = OptionsOf<'renderFrame()'>;
export type GenerateOptions = OptionsOf<'generateMap()'>;
