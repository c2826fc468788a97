// The files that bench/commands.ts runs on. All are made afresh, and are the same on every run.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pngjs from 'pngjs';
import { createGame, hash, parseMap, Random, TICKS_PER_SECOND } from 'raycast-term';
import { exploreMap } from '../dist/app/content.js';
import { setBlock } from '../dist/engine/sim/calls/blocks.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import { serve } from '../dist/hosts/server/server.js';
import { fixedText } from '../test/support/fixed-maps.ts';

type Fill = (x: number, y: number) => string;

/** A walled square, with the start in one corner and the exit in the opposite one. */
function square(side: number, fill: Fill): string {
  const last = side - 1;
  const cell: Fill = (x, y) =>
    x % last === 0 || y % last === 0 ? '#' : x + y === 2 ? '@' : x + y === 2 * last - 2 ? '>' : fill(x, y);
  const row = (y: number): string => Array.from({ length: side }, (_, x) => cell(x, y)).join('');
  return Array.from({ length: side }, (_, y) => row(y)).join('\n');
}

const hall = (side: number): string => square(side, (x, y) => (x % 4 === 3 && y % 4 === 3 ? '#' : '.'));

/** Rooms of 7×7 cells joined by doors, with one of `contents` on a fifth of their floor. */
function rooms(side: number, contents: string, walls = '#'): string {
  const pick = (symbols: string, x: number, y: number): string => symbols[Math.floor(hash(y, x, 1) * symbols.length)];
  return square(side, (x, y) => {
    if (x % 8 === 0 || y % 8 === 0) return x % 8 === 4 || y % 8 === 4 ? 'D' : pick(walls, x, y);
    return x + y > 12 && hash(x, y) < 0.2 ? pick(contents, x, y) : '.';
  });
}

const TEXTURES = Array.from({ length: 100 }, (_, n) => String.fromCharCode(0x100 + n));

function texture(seed: number): Uint8Array {
  const image = new pngjs.PNG({ width: 128, height: 128 });
  image.data.set(image.data.map((_, i) => (i % 4 === 3 ? 255 : 256 * hash(seed, i >> 4, i % 4))));
  return pngjs.PNG.sync.write(image);
}

const CASTLE = `+++
[legend]
P = { floor = "plate", on-enter = [{ count = "plates" }] }
s = { floor = "spikes" }
S = { floor = "spikes-on", on-enter = { hurt = 1 } }
${TEXTURES.map((symbol, n) => `"${symbol}" = { wall = "wall-${n}.png" }`).join('\n')}
[[timers]]
every = 2
do = [{ become = ["s", "S"] }, { wait = 1 }, { become = ["S", "s"] }]
+++
${rooms(241, '$mtthgPPs', TEXTURES.join(''))}`;

function tiled(side: number): string {
  const size = `width="${side}" height="${side}"`;
  const tiles = hall(side).replace(/[^\n]/g, (symbol) => (symbol === '#' ? '1,' : '0,'));
  return `<map orientation="orthogonal" ${size} tilewidth="128" tileheight="128">
<tileset firstgid="1" tilewidth="128" tileheight="128" tilecount="1" columns="1"><image source="wall-0.png"/></tileset>
<layer name="walls" ${size}><data encoding="csv">${tiles.slice(0, -1)}</data></layer></map>`;
}

/** A WAV file of noise: 16-bit mono, at 44,100 Hz. */
function noise(bytes: number): Buffer {
  const file = Buffer.from(Uint8Array.from({ length: 44 + bytes }, (_, i) => 256 * hash(i)));
  file.write('RIFF....WAVEfmt ....................data');
  const words = { 4: 36 + bytes, 16: 16, 20: 0x10001, 24: 44_100, 28: 88_200, 32: 0x100002, 40: bytes };
  for (const [offset, value] of Object.entries(words)) file.writeUInt32LE(value, Number(offset));
  return file;
}

/** A random walk round the town. */
function recording(seconds: number): string {
  const game = createGame(parseMap(fixedText('town')), { recorded: true, peaceful: true });
  const random = new Random(1);
  while (game.ticks < seconds * TICKS_PER_SECOND) game.step({ walk: 1, turn: random.between(-2, 2) / 2 }, 6);
  return game.recording();
}

const gameFile = (map: string): string =>
  `export default { map: '${map}', rules: [{ id: 'clock', tick: (game) => game.setHud('clock', \`\${game.ticks}\`) }] };`;

/** A server's state folder, with as many blocks built in the open world as it can hold. */
async function buildState(folder: string): Promise<void> {
  const map = exploreMap(0);
  const server = await serve([map], { port: 0, hostKey: join(folder, 'key'), state: join(folder, 'built') });
  const { game } = server.lobby.rooms.public[0].open();
  const builder = addPlayer(game, 'builder');
  for (let n = 0; n < 200_000; n++)
    setBlock(game, { x: 550 + (n % 500), y: 600 + Math.floor(n / 500), z: 150 }, map.palette[0], builder);
  await server.close();
}

export async function writeInputs(folder: string): Promise<void> {
  const levels = Array.from({ length: 500 }, (_, n) => `levels/${n}.txt`);
  const files = {
    'dungeon.txt': fixedText('dungeon'),
    'hall.txt': hall(2000),
    'castle.txt': CASTLE,
    ...Object.fromEntries(TEXTURES.map((_, n) => [`wall-${n}.png`, texture(n)])),
    'small.tmx': tiled(32),
    'large.tmx': tiled(1000),
    'campaign.toml': `version = 1\nlevels = ${JSON.stringify(levels)}`,
    ...Object.fromEntries(levels.map((file, n) => [file, `+++\nname = "Level ${n}"\n+++\n${rooms(17, '$mt')}`])),
    'sound.txt': `+++\nmusic = "noise.wav"\n+++\n${hall(20)}`,
    'noise.wav': noise(5e6),
    'short.rec': recording(10),
    'hour.rec': recording(3600),
    'dungeon.ts': gameFile('dungeon.txt'),
    'castle.ts': gameFile('castle.txt'),
  };
  mkdirSync(join(folder, 'levels'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  await buildState(folder);
}
