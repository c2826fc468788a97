// A user's program that uses every export and option. It must compile, and print the same.

import { createHash } from 'node:crypto';
import { PassThrough } from 'node:stream';
import {
  type Cell,
  computeFov,
  createGame,
  type Fov,
  type FovMap,
  type FovOptions,
  type Frame,
  type FrameOptions,
  type Game,
  type GameMap,
  type GameOptions,
  type Input,
  loadMap,
  type MapOptions,
  type Pixels,
  type Place,
  type PlayOptions,
  parseMap,
  play,
  renderFrame,
  type ServeOptions,
  type Server,
  serve,
} from 'raycast-term';

const [folder, hostKey] = process.argv.slice(2);
const digest = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex').slice(0, 12);
const show = (...values: unknown[]): void => console.log(JSON.stringify(values));
const describe = ({ name, width, height, start, warnings }: GameMap): void =>
  show(name, width, height, start.x, start.y, start.z, start.angle, warnings.length);

const reading: MapOptions = { walls: 'x' };
describe(loadMap('dungeon'));
describe(parseMap('xxxxx\nx#@.x\nxxxxx', { ...reading, file: 'box.txt' }));
describe(
  loadMap(`${folder}/maps/sheet.csv`, { floors: `${folder}/maps/ground.csv`, manifest: `${folder}/maps/art.json` }),
);
try {
  parseMap('+++\nsight = 1\n+++\n#@#', { file: 'bad.txt' });
} catch (error) {
  show((error as Error).message.startsWith('bad.txt:2:'));
}

const yard: GameMap = loadMap(`${folder}/maps/yard.txt`);
const at: Place = { x: 3.5, y: 4.5, angle: 180, z: 0, pitch: -10 };
const options: GameOptions = { at, seed: 5, peaceful: true };
const game: Game = createGame(yard, options).step();
const inputs: Input[] = [
  { walk: 1 },
  { strafe: -0.5 },
  { turn: 1 },
  { look: -0.2 },
  { use: true },
  { attack: true },
  { jump: true },
  { switch: true },
  { place: true },
  { break: true },
];
for (const input of inputs) {
  const { x, y, z, angle, pitch, health } = game.step(input, 25).player;
  const outcome: 'playing' | 'won' | 'lost' = game.outcome;
  show(x, y, z, angle, pitch, health, game.ticks, game.score, game.keys, outcome);
}

const views: FrameOptions[] = [
  {},
  { columns: 50, rows: 14, at, colors: '256', fov: 90, flat: true, minimap: 'full' },
  { viewOnly: true, colors: '16', minimap: 'off' },
];
for (const view of views) {
  const frame: Frame = renderFrame(game, view);
  const { width, height, rgba }: Pixels = frame.pixels(2);
  const { char, fg, bg }: Cell = frame.cells()[3][4];
  show(
    frame.columns,
    frame.rows,
    width,
    height,
    digest(rgba),
    char,
    fg,
    bg,
    digest(frame.text()),
    digest(frame.ansi()),
  );
  show(new TextDecoder().decode(frame.png(2).subarray(1, 4)));
}
show(digest(renderFrame(yard).ansi()));

const grid: FovMap = { width: 5, height: 3, isTransparent: (x, y) => x !== 2 || y !== 1 };
const sight: FovOptions = { x: 0, y: 1, radius: 8, lightWalls: false };
const fov: Fov = computeFov(grid, sight);
show(fov.has(1, 1), fov.has(2, 1), fov.has(3, 1));

const stop = new AbortController();
const output = Object.assign(new PassThrough(), { columns: 60, rows: 20 });
const playing: PlayOptions = {
  input: new PassThrough(),
  output,
  env: { TERM: 'xterm' },
  colors: 'ascii',
  ...options,
  signal: stop.signal,
};
let received = '';
output.on('data', (bytes: Buffer) => {
  received += bytes;
  setImmediate(() => stop.abort());
});
await play(yard, playing);
show(received.includes('\x1b[?1049h'), received.includes('\x1b[?1049l'));

const serving: ServeOptions = {
  host: '127.0.0.1',
  port: 0,
  hostKey,
  authorizedKeys: `${folder}/host_key.pub`,
  solo: true,
  compression: false,
  seed: 1,
  peaceful: true,
  log: () => {},
};
const server: Server = await serve(yard, serving);
show(server.port > 0);
await server.close();
