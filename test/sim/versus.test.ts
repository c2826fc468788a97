import { describe, expect, test } from 'vitest';
import { loadMap, parseMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { addPlayer, placePlayer, removePlayer } from '../../src/engine/sim/calls/players.ts';
import { ATTACK, IDLE, SWITCH } from '../../src/engine/sim/intent.ts';
import { step } from '../../src/engine/sim/step.ts';
import { widgetsOf } from '../../src/engine/ui/widgets.ts';

const SECOND = 60;
const board = (game) => widgetsOf(game, game.players[0]).find(({ type }) => type === 'table')?.rows;
const FIELD = ['@.......w...', ...Array(10).fill('............')].join('\n');

/** Four people, so that no bot comes, past their first moments of safety. Two stand aside, and two a cell apart. */
function duel(mode = 'versus') {
  const game = createGame(parseMap(`+++\nsky = true\n[legend]\nw = { thing = "wand" }\n+++\n${FIELD}`), { mode });
  const [ann, bo, ...others] = ['Ann', 'Bo', 'Cy', 'Di'].map((name) => addPlayer(game, name));
  const put = (player, x, y, angle = 0) => placePlayer(game, player, { x, y, z: 0, angle, pitch: 0 });
  const run = (ticks, ofAnn = {}, ofBo = {}) => {
    const intents = new Map([
      [ann.id, { ...IDLE, ...ofAnn }],
      [bo.id, { ...IDLE, ...ofBo }],
    ]);
    for (let i = 0; i < ticks; i++) step(game, intents);
  };
  for (const other of others) put(other, 0.5, 10.5);
  put(ann, 4.5, 4.5);
  put(bo, 5.5, 4.5, 90);
  run(3 * SECOND);
  return { game, ann, bo, put, run };
}

test('three swings are a point, and the fallen come back far off and safe for a moment', () => {
  const { game, ann, bo, run } = duel();
  run(1, { buttons: ATTACK });
  expect(bo.health).toBe(60);
  run(50, { buttons: ATTACK });
  expect([bo.health, ann.own.score, bo.own.score, game.outcome]).toEqual([0, 1, 0, 'playing']);
  expect([ann, bo].map(({ messages }) => messages.at(-1).text)).toEqual([
    'Bo has fallen to you.',
    'You have fallen to Ann.',
  ]);
  run(3 * SECOND);
  hurt(game, bo, 10, ann);
  expect([bo.health, Math.hypot(bo.x - ann.x, bo.y - ann.y) >= 8]).toEqual([100, true]);
  run(2 * SECOND);
  hurt(game, bo, 10, ann);
  expect(bo.health).toBe(80);
});

test('on one side, players do not hurt each other', () => {
  const { game, bo, run } = duel('coop');
  game.tools.push('sword');
  run(50, { buttons: ATTACK });
  expect(bo.health).toBe(100);
});

test('a weapon is its finder’s alone, strikes a rival from afar, and comes back after 20 seconds', () => {
  const { game, ann, bo, put, run } = duel();
  const wands = () => game.entities.filter(({ traits }) => traits.tool === 'wand').length;
  put(ann, 8.5, 0.5, 90);
  put(bo, 8.5, 6.5);
  run(1);
  run(SECOND, { buttons: ATTACK }, { buttons: SWITCH });
  expect([ann.own.tools, bo.own.tools, bo.tool, bo.health, wands()]).toEqual([['sword', 'wand'], ['sword'], 0, 76, 0]);
  run(19 * SECOND - 1);
  expect(wands()).toBe(0);
  run(2);
  expect(wands()).toBe(1);
});

describe('a blow at a rival who has run past', () => {
  // Bo runs south, a twentieth of a cell a tick. The sword's cone at that distance ends within 24 ticks of running.
  const healthAfter = (ticksRun, lag) => {
    const { bo, run } = duel();
    run(ticksRun, {}, { walk: 100 });
    run(1, { buttons: ATTACK, lag }, { walk: 100 });
    return bo.health;
  };
  test.each([
    ['misses with no lag', 26, 0, 100],
    ['lands if 150 ms ago it would have', 26, 9, 60],
    ['is judged no further back than 250 ms', 45, 40, 100],
    ['is judged that far back', 32, 40, 60],
  ])('%s', (_, ticksRun, lag, health) => expect(healthAfter(ticksRun, lag)).toBe(health));
});

test('a round ends in a scoreboard and a truce, and the next begins level', () => {
  const { game, ann, bo, run } = duel();
  hurt(game, bo, 50, ann);
  run(180 * SECOND);
  hurt(game, ann, 50, bo);
  expect([...board(game).slice(1, 3), ann.health]).toEqual([
    ['> 1. Ann', '1', '0', '1'],
    ['  2. Bo', '0', '1', '0'],
    100,
  ]);
  expect(bo.messages.at(-1).text).toBe('Winner of the round: Ann.');
  run(13 * SECOND);
  expect([game.hud, board(game), ann.own.score]).toEqual([{ clock: '3:00 · Most kills wins' }, undefined, 0]);
});

test.each(['arena', 'crucible'])('%s counts down, with bots at rest and a wand in every hand', (name) => {
  const game = createGame(loadMap(name));
  const ann = addPlayer(game, 'Ann');
  const run = (ticks) => Array.from({ length: ticks }, () => step(game, new Map())).flat();
  const shown = [1, SECOND, SECOND].map((ticks) => {
    expect(run(ticks).filter(({ type }) => type === 'attack')).toEqual([]);
    hurt(game, ann, 10);
    return widgetsOf(game, ann).find(({ type }) => type === 'sprite').name;
  });
  expect([shown, ann.health]).toEqual([['countdown-3', 'countdown-2', 'countdown-1'], 100]);
  expect(game.players.map(({ own, tool }) => own.tools[tool])).toEqual(Array(4).fill('wand'));
  run(SECOND);
  expect(ann.messages.at(-1).text).toBe('Fight!');
});

test.each(['arena', 'crucible'])('bots fill %s, fight all over it, and leave as people come', (name) => {
  const game = createGame(loadMap(name));
  const person = addPlayer(game, 'Ann');
  const events = Array.from({ length: 90 * SECOND }, () => step(game, new Map())).flat();
  const deaths = events.filter(({ type }) => type === 'death');
  expect(game.players).toHaveLength(4);
  expect(new Set(deaths.filter(({ by }) => by).map(({ target }) => target)).size).toBe(4);
  expect(new Set(events.filter(({ type }) => type === 'enter').map(({ z }) => z))).toEqual(new Set([0, 1]));
  const other = addPlayer(game, 'Bo');
  step(game, new Map());
  expect(game.players).toHaveLength(4);
  for (const each of [person, other]) removePlayer(game, each);
  step(game, new Map());
  expect(game.players).toEqual([]);
});

test('the clock tells the aim until somebody leads', () => {
  const { game, run } = duel();
  expect(game.hud.clock).toBe('3:00 · Most kills wins');
  run(SECOND, { buttons: ATTACK });
  expect(game.hud.clock).toBe('2:59 · In the lead: Ann, with 1');
});

test.each(['town', 'dungeon', 'arena', 'crucible'])(
  'players come into %s apart, even more of them than flags',
  (name) => {
    const game = createGame(loadMap(name), { mode: 'versus' });
    const players = Array.from({ length: 16 }, (_, i) => addPlayer(game, `p${i}`));
    for (const [i, { x, y, z }] of players.entries()) {
      for (const other of players.slice(0, i))
        expect(Math.hypot(x - other.x, y - other.y, z - other.z)).toBeGreaterThan(0.9);
    }
  },
);

test('a player who is not on the scoreboard is told their place', () => {
  const { game, run } = duel();
  const [, last] = ['Ed', 'Flo'].map((name) => addPlayer(game, name));
  run(180 * SECOND);
  expect(last.messages.at(-1).text).toBe('Your place: 6 of 6, with 0.');
});
