import { expect, test } from 'vitest';
import { renderFrame } from '../../src/api/index.ts';
import { exploreMap, parseMap } from '../../src/app/content.ts';
import { withRules } from '../../src/engine/maps/content.ts';
import { moveTo } from '../../src/engine/sim/calls/motion.ts';
import { placePlayer } from '../../src/engine/sim/calls/players.ts';
import { Random } from '../../src/engine/world/random.ts';
import { rivalsOf } from '../../src/game/versus/versus.ts';
import { named } from '../server/lobby-support.ts';
import { fixedText } from '../support/fixed-maps.ts';
import { COURSE, randomPlayer, visibleState } from './agreement.ts';
import { openServer } from './support.ts';

/** A round trip of 200 ms. */
const FAR = { delay: () => 6 };
/** Cells a tick: 3 cells a second. */
const STRIDE = 0.05;
const LONG_HALL = named(
  'Long',
  '',
  ['#'.repeat(60), `#@${'.'.repeat(57)}#`, `#${'.'.repeat(58)}#`, '#'.repeat(60)].join('\n'),
);

/** Runs some ticks, and gives how much `read` changed in each. */
function steps(run, ticks: number, read: () => number) {
  return Array.from({ length: ticks }, () => {
    const before = read();
    run();
    return read() - before;
  });
}

test('a key moves its player in the next tick, at an even pace, long before the server knows', () => {
  const { connect, run } = openServer({ maps: [LONG_HALL] });
  const ann = connect('ann', FAR);
  run(60);
  ann.hold('w');
  run();
  expect([ann.drawn.player.x, ann.real.player.x]).toEqual([expect.closeTo(1.5 + STRIDE), 1.5]);
  for (const step of steps(run, 120, () => ann.drawn.player.x)) expect(step).toBeCloseTo(STRIDE, 9);
  ann.release('w');
  run(40);
  expect(ann.real.player.x).toBeCloseTo(1.5 + 121 * STRIDE, 9);
  expect(ann.drawn.player.x).toBe(ann.real.player.x);
});

test('running is predicted with no correction, also through a stall', () => {
  const { connect, run, loop } = openServer({ maps: [LONG_HALL] });
  let stalledUntil = 0;
  const ann = connect('ann', { delay: () => Math.max((stalledUntil - loop.clock.now()) * 0.06, 6) });
  run(60);
  ann.press('r');
  ann.hold('w');
  stalledUntil = loop.clock.now() + 500;
  for (const step of steps(run, 150, () => ann.drawn.player.x)) expect(step).toBeCloseTo(1.7 * STRIDE, 9);
  ann.release('w');
  expect(steps(run, 60, () => ann.drawn.player.x).filter(Boolean)).toEqual([]);
  expect(ann.real.player.x).toBe(ann.drawn.player.x);
});

test('knock-back slides a client the whole way, with no jump and no step back', () => {
  const ogre = 'legend.O = { thing = "ogre", damage = 1, knockback = 2, cooldown = 30, speed = 0.01 }';
  const { connect, run } = openServer({ maps: [named('Ring', ogre, '#########\n#O@.....#\n#########')] });
  const ann = connect('ann', FAR);
  run(15);
  const moves = steps(run, 240, () => ann.drawn.player.x);
  expect([Math.min(...moves) > -1e-9, Math.max(...moves) < 0.3]).toEqual([true, true]);
  expect([ann.drawn.player.x, ann.drawn.player.x]).toEqual([ann.real.player.x, expect.closeTo(4.5, 1)]);
});

test('a correction is eased away, and a teleport is not', () => {
  const { connect, run } = openServer({ maps: [LONG_HALL] });
  const ann = connect('ann', FAR);
  run(60);
  const push = (cells: number) => {
    const { game, player } = ann.real;
    moveTo(game, player, player.x + cells, player.y, player.z);
    return steps(run, 60, () => ann.drawn.player.x);
  };
  expect(Math.max(...push(1))).toBeCloseTo(0.2);
  expect(ann.drawn.player.x).toBe(2.5);
  expect(push(10).filter(Boolean)).toEqual([10]);
});

test('another player glides at an even pace between updates', () => {
  const { connect, run } = openServer({ maps: [LONG_HALL] });
  const [ann, bob] = [connect('ann', FAR), connect('bob', FAR)];
  run(120);
  bob.hold('w');
  run(60);
  for (const step of steps(run, 60, () => ann.drawn.game.players[1].x))
    expect(Math.abs(step - STRIDE)).toBeLessThan(0.008);
});

test('a ride on a lift is predicted, so the eye rises evenly', () => {
  const { connect, run } = openServer({
    maps: [named('Lift', 'sky = "day"\n[legend]\nL = { lift = 3 }', '####\n#@L#\n####')],
  });
  const ann = connect('ann', FAR);
  run(30);
  ann.hold('w');
  run(20);
  ann.release('w');
  for (let n = 0; n < 300 && ann.drawn.player.z < 1.2; n++) run();
  for (const step of steps(run, 40, () => ann.drawn.player.z)) expect(step).toBeCloseTo(1 / 32, 2);
});

const hallWith = (...rules) => ({ ...LONG_HALL, content: withRules(LONG_HALL.content, rules) });

test.each([
  ['the built-in game', LONG_HALL],
  ['a game with a rule that steers only bots', hallWith({ id: 'bots', control: () => undefined })],
])('a stall of a second is made up for, with no step lost and none gained, in %s', (_, map) => {
  const { connect, run, loop } = openServer({ maps: [map] });
  let stalledUntil = 0;
  const ann = connect('ann', { delay: () => Math.max((stalledUntil - loop.clock.now()) * 0.06, 2) });
  run(30);
  ann.hold('w');
  run(30);
  stalledUntil = loop.clock.now() + 1000;
  for (const step of steps(run, 180, () => ann.drawn.player.x)) expect(step).toBeCloseTo(STRIDE, 9);
  expect(ann.drawn.player.x - ann.real.player.x).toBeLessThan(12 * STRIDE);
});

test('a player whom a rule holds still gains no step from a stall', () => {
  const { connect, run, loop } = openServer({ maps: [hallWith({ id: 'frozen', control: () => ({}) })] });
  let stalledUntil = 0;
  const ann = connect('ann', { delay: () => Math.max((stalledUntil - loop.clock.now()) * 0.06, 2) });
  run(30);
  ann.hold('w');
  stalledUntil = loop.clock.now() + 1000;
  run(180);
  expect(ann.real.player.x).toBe(1.5);
});

test('a client that sends more than 60 intents a second walks no faster', () => {
  const { connect, run } = openServer({ maps: [LONG_HALL] });
  const eve = connect('eve');
  run(6);
  eve.client.room.leave();
  const { wire, real } = eve;
  for (let tick = 0; tick < 600; tick++) {
    wire.remote.receive(JSON.stringify({ type: 'input', seen: 0, intents: Array(3).fill({ walk: 100 }) }));
    run();
  }
  expect(real.player.x - 1.5).toBeGreaterThan(599 * STRIDE);
  expect(real.player.x - 1.5).toBeLessThan(612 * STRIDE);
});

test('versus judges a blow by where the target was on the attacker’s screen', () => {
  const seen = [];
  const spy = {
    id: 'spy',
    on: (event, game) => event.type === 'attack' && seen.push(...rivalsOf(game, game.find(event.player))),
  };
  const { connect, run } = openServer({ maps: [LONG_HALL], rules: { mode: 'versus', rules: [spy] } });
  const [ann, bob] = [connect('ann', FAR), connect('bob')];
  run(120);
  const { game, player } = bob.real;
  placePlayer(game, player, { x: 10.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
  for (const each of [ann, bob]) each.hold(each === bob ? 'w' : 'd');
  run(60);
  const onScreen = ann.drawn.game.players.find(({ name }) => name === 'bob').x;
  seen.length = 0;
  ann.hold('f');
  run();
  const { angle } = ann.drawn.player;
  const judged = () => seen.find(({ target, from }) => target.name === 'bob' && from.name === 'ann');
  while (!judged() && game.ticks < 400) run();
  expect(Math.abs(judged().at.x - onScreen)).toBeLessThan(STRIDE);
  expect(player.x - onScreen).toBeGreaterThan(15 * STRIDE);
  expect(judged().from.angle).toBe(angle);
});

test.each([1, 2])('after a run with delay, jitter and stalls, client and server agree at rest: seed %d', (seed) => {
  const random = new Random(seed);
  const happened = new Set();
  const spy = { id: 'spy', on: (event) => void happened.add(event.sound ?? event.type) };
  const { connect, run } = openServer({ maps: [parseMap(COURSE)], rules: { respawn: true, rules: [spy] } });
  let isRough = true;
  const delay = () => (!isRough ? 3 : random.next() < 0.004 ? 90 : 3 + random.next() * 8);
  const clients = ['ann', 'bob', 'cy'].map((name) => connect(name, { delay }));
  const players = clients.map(({ session }) => randomPlayer(session, random));
  for (let tick = 0; tick < 3600; tick++) {
    for (const player of players) player.tick();
    if (tick === 1800) clients.push(connect('late', { delay }));
    run();
  }
  for (const player of players) player.stop();
  isRough = false;
  const { game } = clients[0].real;
  for (const { id } of game.entities.filter(({ health }) => health > 0)) game.api.hurt(id, 1000);
  run(900);
  expect([...happened]).toEqual(expect.arrayContaining(['door', 'lift', 'teleport', 'place', 'break']));
  for (const { drawn } of clients) expect(visibleState(drawn.game)).toEqual(visibleState(game));
});

test.each([
  ['the open world', () => exploreMap(3)],
  ['a dungeon', () => parseMap(fixedText('dungeon'))],
])('in %s a client draws the frame that the server would', (_, load) => {
  const { connect, run } = openServer({ maps: [load()], rules: { peaceful: true, respawn: true } });
  const ann = connect('ann', FAR);
  run(30);
  if (!ann.session.top.view) ann.press('escape');
  ann.hold('w');
  run(60);
  ann.release('w');
  run(600);
  const [drawn, real] = [ann.drawn, ann.real].map(({ game }) => renderFrame(game.api, { flat: true }).text());
  expect(drawn).toBe(real);
});
