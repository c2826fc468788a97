// What `raycast-term/core` means inside this folder, by the package.json beside it. The real entry adds `createGame`
// and the like, which include this game, so importing that would be a cycle.
export * from '../engine/index.ts';
