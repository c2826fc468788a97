// The server that bench/net.ts measures, in a process of its own: the built `serve`, with a rule that keeps players alive.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseMap } from '../dist/app/content.js';
import { serve } from '../dist/hosts/server/server.js';
import { fixedText } from '../test/support/fixed-maps.ts';

export interface NetHostOptions {
  /** A room for each of this many dungeons, with their monsters; or else one room of this map's text. */
  readonly dungeons?: number;
  readonly map?: string;
}

/** Totals since the start. */
export interface NetTotals {
  readonly at: number;
  readonly webPort: number;
  readonly players: number;
  readonly ticks: number;
  /** Milliseconds, over all threads. */
  readonly cpu: number;
  /** The ticks of all players, and those of them in which the player walked. */
  readonly playerTicks: number;
  readonly walked: number;
}

const { dungeons = 1, map }: NetHostOptions = JSON.parse(process.argv[2]);
const totals = { ticks: 0, playerTicks: 0, walked: 0 };
const counter = {
  id: 'bench',
  damage: () => 0,
  eachPlayer(_game, player) {
    totals.playerTicks++;
    if (player.action === 'walk') totals.walked++;
  },
};
const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
process.env.XDG_STATE_HOME = folder;
const maps = map ? [parseMap(map)] : Array(dungeons).fill(parseMap(fixedText('dungeon')));
const limits = { players: 1000, perAddress: 1000 };
serve(maps, { port: 0, web: 0, rules: [counter], limits }).then(({ port, webPort, lobby }) => {
  lobby.options.loop.add({ tick: () => totals.ticks++ });
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    const time = { at: performance.now(), cpu: (user + system) / 1000 };
    process.send?.({ ...totals, ...time, webPort, players: lobby.players.size } satisfies NetTotals);
  });
  process.send?.(port);
});

process.on('exit', () => rmSync(folder, { recursive: true }));
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
