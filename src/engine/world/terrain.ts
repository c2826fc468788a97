// The `terrain` of `raycast-term/core`: what a generator of open worlds fills chunks with.

export { blockIndex, CHUNK, COLUMNS, LOWEST } from './chunk.ts';
export { CUBE, makeMaterial, slab } from './material.ts';
export { AIR } from './world.ts';
