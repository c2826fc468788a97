import { CONTENT, parseMap, playBack } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { IDLE } from '../../src/engine/sim/intent.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import { blockIndex } from '../../src/engine/world/chunk.ts';

/** A one-player game on a grid, facing east, with TOML `settings` above it. */
export function startGame(grid, settings = '', options = {}) {
  const map = parseMap(`+++\nangle = 0\n${settings}\n+++\n${grid.trim().replace(/^ +/gm, '')}`);
  const game = createGame(map, options);
  const player = addPlayer(game, 'Ada');
  /** Holds an input, and returns every event. `each` runs after each tick. */
  const run = (ticks, intent = {}, each = () => {}) =>
    Array.from({ length: ticks }).flatMap(() => {
      const events = stepAlone(game, { ...IDLE, ...intent });
      each();
      return events;
    });
  const things = (name) => game.entities.filter((thing) => thing.name === name);
  return { game, player, run, things };
}

export const summarize = (recording) => playBack(recording).seek(Infinity).summary;

export const sounds = (events) => events.flatMap((event) => (event.type === 'sound' ? [event.sound] : []));

/** A map whose block at (x, y, z) is `idAt(x, y, z)`, for z from −1 up to `top`. */
export function blockMap({ width, height, top, materials, idAt, ...rest }) {
  return {
    content: CONTENT,
    ownSprite: () => undefined,
    sounds: new Map(),
    name: '',
    width,
    height,
    materials,
    start: { x: 0.5, y: 0.5, z: top, angle: 0, pitch: 0 },
    things: [],
    movers: [],
    changes: [],
    light: {},
    sight: 128,
    canJump: true,
    palette: [],
    fill(left, north, blocks) {
      for (let y = north; y < Math.min(north + 16, height); y++) {
        for (let x = left; x < Math.min(left + 16, width); x++) {
          for (let z = -1; z < top; z++) blocks[blockIndex(x, y, z)] = idAt(x, y, z);
        }
      }
      return top;
    },
    ...rest,
  };
}
