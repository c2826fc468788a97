// The server that the SSH benchmarks measure, in a process of its own. It is the built `serve` with three additions:
// players follow the fixed walk, the status line's score counts the keys that have reached a tick, and frames are
// compared with the exact picture.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGame } from '../dist/core/game.js';
import { loadMap } from '../dist/core/maps/load.js';
import { addPlayer } from '../dist/core/sim/calls/players.js';
import { IDLE } from '../dist/core/sim/intent.js';
import { FULL_HEALTH } from '../dist/core/sim/player.js';
import { stepAlone } from '../dist/core/sim/step.js';
import { Pacer } from '../dist/hosts/terminal/pacer.js';
import { Controls } from '../dist/play/controls.js';
import { Session } from '../dist/play/session.js';
import { serve } from '../dist/ssh/server.js';
import { meanSquareError } from './psnr.ts';
import { fixedWalk } from './walk.ts';

export interface HostOptions {
  readonly compression: boolean;
  /** Sends every frame, exactly, without waiting for acknowledgements. */
  readonly baseline?: boolean;
  /** Sums the error of every frame, which costs time. */
  readonly psnr?: boolean;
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
}

/** `rest` stands the players at the map's start. Both are answered with `Totals`. */
export type Order = 'report' | 'rest';

const WALK_TICKS = 1800;
/** Ticks between one player's place on the walk and the next one's. */
const SPACING = 55;

const options: HostOptions = JSON.parse(process.argv[2]);
const map = loadMap('dungeon');
const rehearsal = createGame(map);
const walker = addPlayer(rehearsal, 'walker');
const walk = fixedWalk(map, WALK_TICKS).map((intent) => {
  const { x, y, z, angle } = walker;
  stepAlone(rehearsal, intent);
  return { pose: { x, y, z, angle }, intent };
});

const totals = { ticks: 0, frames: 0, error: 0 };
let resting = false;
let keysRead = 0;
let keysTicked = 0;

const { key } = Controls.prototype;
Controls.prototype.key = function (...event) {
  keysRead++;
  return key.apply(this, event);
};

const { intent, present } = Session.prototype;
Session.prototype.intent = function (now) {
  intent.call(this, now);
  keysTicked = keysRead;
  const { game } = this.room;
  const player = this.room.playerOf(this);
  const step = walk[(game.ticks + player.number * SPACING) % WALK_TICKS];
  // Monsters and other players would push a player off the walk, so each step starts from its rehearsed place.
  Object.assign(player, resting ? map.start : step.pose, { health: FULL_HEALTH });
  return resting ? IDLE : step.intent;
};
Session.prototype.present = function (now) {
  const { game } = this.room;
  const { frames } = this.display;
  if (options.psnr) game.score = keysTicked;
  totals.ticks = game.ticks;
  present.call(this, now);
  if (!options.psnr || this.display.frames === frames) return;
  totals.frames++;
  totals.error += meanSquareError(this.display.surface.grid, this.display.surface.encoder.shown);
};

if (options.baseline) Pacer.prototype.next = () => 'frame';
const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
serve(map, {
  port: 0,
  hostKey: join(folder, 'key'),
  compression: options.compression,
  quality: options.baseline ? 'exact' : 'auto',
  limits: { perAddress: 100, backlog: Infinity },
}).then(({ port }) => {
  rmSync(folder, { recursive: true });
  process.send?.(port);
});

process.on('disconnect', () => process.exit());
process.on('message', (order: Order) => {
  resting ||= order === 'rest';
  const { user, system } = process.cpuUsage();
  process.send?.({ ...totals, at: performance.now(), cpu: (user + system) / 1000 } satisfies Totals);
});
