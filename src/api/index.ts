// `raycast-term`: all of the core, with maps read from the disk, and the hosts.

export * from './core.ts';
export { loadMap, parseMap } from './disk.ts';
export { type PlayOptions, play } from './play.ts';
export { type ServeOptions, type Server, type ServerPlayer, serve } from './serve.ts';
