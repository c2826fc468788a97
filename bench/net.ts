// Clients that draw for themselves: their lag, frame rate and traffic on a poor link, and what they cost a server.

import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pty from '@lydell/node-pty';
import WebSocket from 'ws';
import { parseMap } from '../src/app/content.ts';
import { Client } from '../src/app/net/client.ts';
import { DeltaDecoder } from '../src/app/net/delta.ts';
import { MessageReader, PROTOCOL_VERSION, TICKS_PER_UPDATE } from '../src/app/net/protocol.ts';
import { Loop, TICK } from '../src/app/session/loop.ts';
import { Session } from '../src/app/session/session.ts';
import { TURN_RATE, USE } from '../src/engine/sim/intent.ts';
import { Random } from '../src/engine/world/random.ts';
import { systemClock } from '../src/hosts/clock.ts';
import { connectSocket } from '../src/hosts/node/join.ts';
import { serve } from '../src/hosts/server/server.ts';
import { COURSE, randomPlayer, visibleState } from '../test/net/agreement.ts';
import { ON_SERVER_CORE } from './clients.ts';
import type { NetHostOptions, NetTotals } from './net-host.ts';
import { startProxy } from './proxy.ts';
import { Stopwatch, sshArguments, startScript } from './remote.ts';
import { percentile, table, target } from './report.ts';

const ROOM = 16;
const ROOMS = 32;
const FAR = { bitsPerSecond: 10e6, roundTrip: 200 };
const THIN = { bitsPerSecond: 256e3, roundTrip: 50 };
/** Milliseconds. */
const WARM_UP = 4000;
const TIME = 5000;
/** Nothing in it moves by itself, so the first frame after a key is that key's. */
const STILL_MAP = ['###########', '#....1....#', '#@........#', '#..2...3..#', '###########'].join('\n');

const home = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
const random = new Random(1);

async function startNetHost(options: NetHostOptions) {
  const host = await startScript<NetTotals>('net-host', options, ON_SERVER_CORE);
  return { ...host, webPort: (await host.ask('report')).webPort };
}

/** The built `join`, or `ssh`, in a terminal of 160×48. */
function openTerminal(client: 'join' | 'ssh', port: number) {
  const [file, ...args] =
    client === 'ssh'
      ? ['ssh', ...sshArguments(port)]
      : [process.execPath, 'bin/raycast-term.js', 'join', `http://127.0.0.1:${port}/`];
  const env = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', COLORTERM: 'truecolor' };
  const window = pty.spawn(file, args, { name: 'xterm-256color', cols: 160, rows: 48, encoding: null, env });
  const watch = new Stopwatch((text) => window.write(text));
  window.onData((chunk) => watch.take(chunk as unknown as Buffer));
  return { window, watch };
}

/** Players who wander, turn all the while and open doors. They decode what they are sent, and draw none of it. */
async function startBots(count: number, port: number) {
  const bots: { socket: WebSocket; turn: number; own: DeltaDecoder }[] = [];
  for (let n = 0; n < count; n++) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/play?version=${PROTOCOL_VERSION}&name=bot${n}`);
    const [reader, shared, own] = [new MessageReader(), new DeltaDecoder(), new DeltaDecoder()];
    const item = Math.floor(n / ROOM);
    let hasChosen = false;
    socket.on('message', (data: Buffer) => {
      const message = reader.read(data);
      if (message instanceof Uint8Array) own.decode(shared.decode(message));
      else if (message?.type === 'lobby' && !hasChosen) {
        hasChosen = true;
        socket.send(
          JSON.stringify({ type: 'choose', menu: 'lobby', item, label: message.menu.items[item].label, remove: false }),
        );
      }
    });
    await once(socket, 'message');
    bots.push({ socket, turn: 60, own });
  }
  let ticks = 0;
  const member = {
    tick() {
      for (let n = ticks++ % TICKS_PER_UPDATE; n < bots.length; n += TICKS_PER_UPDATE) {
        const bot = bots[n];
        if (random.next() < 0.1) bot.turn = Math.round((2 * random.next() - 1) ** 3 * TURN_RATE) || 1;
        const { bumped, action } = (bot.own.value.player ?? {}) as { bumped?: string; action?: string };
        const turn = bumped || action === 'stand' ? 3 * TURN_RATE : bot.turn;
        const intent = { walk: 100, turn, buttons: random.next() < 0.05 ? USE : undefined };
        bot.socket.send(JSON.stringify({ type: 'input', seen: 0, intents: Array(TICKS_PER_UPDATE).fill(intent) }));
      }
    },
  };
  const loop = new Loop(systemClock);
  loop.add(member);
  return () => {
    loop.remove(member);
    for (const { socket } of bots) socket.terminate();
  };
}

/** The median of the milliseconds from a key that walks or turns to the end of the first frame that shows it. */
async function keyToScreen(client: 'join' | 'ssh'): Promise<number> {
  const host = await startNetHost({ map: STILL_MAP });
  const proxy = await startProxy(client === 'ssh' ? host.port : host.webPort, FAR);
  const { window, watch } = openTerminal(client, proxy.port);
  await sleep(2 * WARM_UP);
  const delays: number[] = [];
  for (const key of 'wdsa'.repeat(3)) {
    while (performance.now() < (watch.frameTimes.at(-1) ?? 0) + 500) await sleep(random.next() * 100);
    const [pressedAt, frames] = [performance.now(), watch.frameTimes.length];
    window.write(key);
    while (watch.frameTimes.length === frames) {
      if (performance.now() > pressedAt + TIME) throw new Error(`${client} showed no frame after a key`);
      await sleep(5);
    }
    delays.push(watch.frameTimes[frames] - pressedAt);
  }
  window.kill();
  proxy.close();
  host.stop();
  return percentile(delays, 0.5);
}

/** The frames a second and kbit/s, with TCP/IP headers, of one who turns in a room of 16 moving players. */
async function thinLink(client: 'join' | 'ssh'): Promise<number[]> {
  const host = await startNetHost({ dungeons: 1 });
  const stopBots = await startBots(ROOM - 1, host.webPort);
  const proxy = await startProxy(client === 'ssh' ? host.port : host.webPort, THIN);
  const { window, watch } = openTerminal(client, proxy.port);
  const turning = setInterval(() => window.write('d'), 30);
  await sleep(2 * WARM_UP);
  const [from, bytes] = [performance.now(), proxy.bytes];
  await sleep(TIME);
  const to = performance.now();
  const figures = [watch.rate(from, to), (8 * (proxy.bytes - bytes)) / (to - from)];
  clearInterval(turning);
  window.kill();
  stopBots();
  proxy.close();
  host.stop();
  return figures;
}

export async function benchLinks(): Promise<void> {
  const own = [await keyToScreen('join'), ...(await thinLink('join'))];
  const overSsh = [await keyToScreen('ssh'), ...(await thinLink('ssh'))];
  const header = ['', 'key to screen at 200 ms, ms', 'frames/s at 256 kbit/s', 'kbit/s among 16'];
  const row = (name: string, figures: number[]): string[] => [name, ...figures.map((n) => n.toFixed(1))];
  table('A player at 160×48', header, [row('join', own), row('ssh', overSsh)]);
  target('key to screen, in frames', own[0] / TICK, 'at most', 2);
  target('frames a second', Math.round(own[1]), 'at least', 60);
  target('sent to each of 16 moving players', own[2], 'at most', 64, ' kbit/s');
}

export async function benchCapacity(): Promise<void> {
  const host = await startNetHost({ dungeons: ROOMS });
  const stopBots = await startBots(ROOM * ROOMS, host.webPort);
  await sleep(WARM_UP);
  const before = await host.ask('report');
  await sleep(TIME);
  const after = await host.ask('report');
  stopBots();
  host.stop();
  const change = (key: keyof NetTotals): number => after[key] - before[key];
  const [rate, cost] = [(1000 * change('ticks')) / change('at'), change('cpu') / change('ticks')];
  const players = change('playerTicks') / change('ticks');
  const figures = [players, (100 * change('walked')) / change('playerTicks'), rate, cost];
  const header = ['', 'players', '% walking', 'ticks/s', 'ms of CPU a tick'];
  table('One core', header, [[`${ROOMS} dungeons`, ...figures.map((n) => n.toFixed(1))]]);
  target('ticks a second', Math.round(rate), 'at least', 60);
  target('moving players that one core holds at that cost', (players * TICK) / cost, 'at least', 500);
}

export async function benchAgreement(): Promise<void> {
  process.env.XDG_STATE_HOME = home;
  const server = await serve([parseMap(COURSE)], { port: 0, web: 0 });
  const link = { ...FAR };
  const proxy = await startProxy(server.webPort as number, link);
  const loop = new Loop(systemClock);
  const sessions = ['ann', 'bob', 'cy'].map((name) => {
    const session = new Session(loop, { columns: 80, rows: 24, frames: 0, bytes: 0, present() {}, forget() {} });
    const options = { url: `http://127.0.0.1:${proxy.port}/`, name, device: name.repeat(8), connect: connectSocket };
    session.start(new Client(session, options).firstScene);
    return session;
  });
  const players = sessions.map((session) => randomPlayer(session, random));
  for (let tick = 0; tick < 1800; tick++) {
    // A packet that is held up holds up all behind it, as in TCP.
    link.roundTrip = random.next() < 0.005 ? 2000 : 120 + 160 * random.next();
    for (const player of players) player.tick();
    await sleep(TICK);
  }
  for (const player of players) player.stop();
  link.roundTrip = FAR.roundTrip;
  const { game } = server.lobby.rooms.public[0].open();
  for (const { id } of game.entities.filter(({ health }) => health > 0)) game.api.hurt(id, 1000);
  await sleep(3 * TIME);
  const differing = sessions.filter(({ view }) => !isDeepStrictEqual(visibleState(view?.game), visibleState(game)));
  console.log(`\nAfter 30 s of delay, jitter and stalls, with ${game.editCount} blocks changed\n`);
  target('clients of 3 that differ from the server at rest', differing.length, 'at most', 0);
  await Promise.all(sessions.map((session) => session.end()));
  proxy.close();
  await server.close();
}

export async function benchNet(): Promise<void> {
  await benchLinks();
  await benchCapacity();
  await benchAgreement();
  rmSync(home, { recursive: true });
}
