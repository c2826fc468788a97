// The server that the SSH benchmarks measure, in a process of its own. It is the built `serve` with three additions:
// players follow the fixed walk, the status line's score counts the keys that have reached a tick, and frames are
// compared with the exact picture.

import { subscribe } from 'node:diagnostics_channel';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { exploreMap, parseMap } from '../dist/app/content.js';
import { PlayScene } from '../dist/app/scenes/play.js';
import { createGame } from '../dist/engine/game.js';
import { Controls } from '../dist/engine/input/controls.js';
import { setBlock } from '../dist/engine/sim/calls/blocks.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import { IDLE, TURN_RATE } from '../dist/engine/sim/intent.js';
import { FULL_HEALTH } from '../dist/engine/sim/player.js';
import { stepAlone } from '../dist/engine/sim/step.js';
import { serve } from '../dist/hosts/server/server.js';
import { Display } from '../dist/hosts/terminal/display.js';
import { Pacer } from '../dist/hosts/terminal/output/pacer.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { meanSquareError } from './psnr.ts';
import { fixedWalk } from './walk.ts';

export interface HostOptions {
  readonly compression: boolean;
  /** Sends every frame, exactly, without waiting for acknowledgements. */
  readonly baseline?: boolean;
  /** Sums the error of every frame, which costs time. */
  readonly psnr?: boolean;
  /** Players stand at the start and turn. */
  readonly turn?: boolean;
  /** Serves the open world in place of the dungeon, with this many blocks built in it, and saves it. */
  readonly built?: number;
  /** The port for browsers. */
  readonly web?: number;
}

/** Totals since the start. */
export interface Totals {
  readonly at: number;
  readonly ticks: number;
  /** Milliseconds, over all threads. */
  readonly cpu: number;
  /** The frames compared, and the sum of their mean square errors. */
  readonly frames: number;
  readonly error: number;
  /** Bytes: what the last collection left, and all that the process holds. */
  readonly live: number;
  readonly resident: number;
  readonly players: number;
  /** Bytes written to the sockets that are still open. */
  readonly sent: number;
  readonly saves: number;
  readonly webPort?: number;
}

/** `rest` stands the players at the map's start, and `collect` frees garbage. All are answered with `Totals`. */
export type Order = 'report' | 'rest' | 'collect';

const WALK_TICKS = 1800;
/** Ticks between one player's place on the walk and the next one's. */
const SPACING = 55;

const options: HostOptions = JSON.parse(process.argv[2]);
const dungeon = parseMap(fixedText('dungeon'));
const map = options.built ? exploreMap(0) : dungeon;
const rehearsal = createGame(dungeon);
const walker = addPlayer(rehearsal, 'walker');
const walk = fixedWalk(dungeon, WALK_TICKS).map((intent) => {
  const { x, y, z, angle } = walker;
  stepAlone(rehearsal, intent);
  return { pose: { x, y, z, angle }, intent };
});

const totals = { ticks: 0, frames: 0, error: 0, saves: 0 };
let resting = false;
let keysRead = 0;
let keysTicked = 0;

const { key } = Controls.prototype;
Controls.prototype.key = function (...event) {
  keysRead++;
  return key.apply(this, event);
};

const { intent } = PlayScene.prototype;
PlayScene.prototype.intent = function (now) {
  intent.call(this, now);
  keysTicked = keysRead;
  const { game, player } = this.view;
  totals.ticks = game.ticks;
  Object.assign(player, { health: FULL_HEALTH });
  if (options.turn && !resting) return { ...IDLE, turn: TURN_RATE };
  const step = walk[(game.ticks + player.number * SPACING) % WALK_TICKS];
  // Monsters and other players would push a player off the walk, so each step starts from its rehearsed place.
  Object.assign(player, resting ? map.start : step.pose);
  return resting ? IDLE : step.intent;
};

const { present } = Display.prototype;
if (options.psnr) {
  Display.prototype.present = function (subject, now) {
    const { frames } = this;
    Object.assign(subject.view.game, { score: keysTicked });
    present.call(this, subject, now);
    if (this.frames === frames) return;
    totals.frames++;
    totals.error += meanSquareError(this.sender.grid, this.sender.encoder.shown);
  };
}

/** A slab of blocks in the sky, 500 wide. */
function build(game, count: number): void {
  const builder = addPlayer(game, 'builder');
  const [left, top] = [map.start.x, map.start.y].map((middle) => Math.floor(middle) - 200);
  for (let i = 0; game.edits.length < count; i++) {
    setBlock(game, { x: left + (i % 500), y: top + Math.floor(i / 500), z: 14 }, map.palette[0], builder);
  }
}

const sockets = new Set<Socket>();
subscribe('net.server.socket', (message) => {
  const { socket } = message as { socket: Socket };
  sockets.add(socket.once('close', () => sockets.delete(socket)));
});

if (options.baseline) Pacer.prototype.next = () => 'frame';
setFlagsFromString('--expose-gc');
const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
serve([map], {
  port: 0,
  web: options.web,
  hostKey: join(folder, 'key'),
  state: options.built ? join(folder, 'state') : undefined,
  compression: options.compression,
  quality: options.baseline ? 'exact' : 'auto',
  limits: { perAddress: 100, backlog: Infinity },
}).then(({ port, webPort, lobby }) => {
  const [store] = lobby.options.stores;
  const { write } = store;
  store.write = (name, text) => {
    totals.saves += Number(name.endsWith('game.json'));
    return write.call(store, name, text);
  };
  if (options.built) build(lobby.rooms.public[0].open().game, options.built);
  process.on('message', (order: Order) => {
    resting ||= order === 'rest';
    if (order === 'collect') runInNewContext('gc')();
    const { user, system } = process.cpuUsage();
    const { heapUsed, external, rss } = process.memoryUsage();
    const memory = { live: heapUsed + external, resident: rss };
    const time = { at: performance.now(), cpu: (user + system) / 1000 };
    const sent = [...sockets].reduce((sum, { bytesWritten }) => sum + bytesWritten, 0);
    process.send?.({ ...totals, ...time, ...memory, sent, players: lobby.players.size, webPort } satisfies Totals);
  });
  process.send?.(port);
});

process.on('exit', () => rmSync(folder, { recursive: true }));
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
