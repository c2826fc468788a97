// DESCENT_SEEDS=50 has the bot play that many descents, at about two seconds each.

import { describe, expect, it } from 'vitest';
import { perform, playThrough } from '../scripts/bot/bot.ts';
import { Pilot } from '../scripts/bot/pilot.ts';
import { dailySeed, loadMap } from '../src/app/content.ts';
import { createGame } from '../src/engine/game.ts';
import { findWarnings } from '../src/engine/maps/check/inspect.ts';
import { loadNext } from '../src/engine/maps/load.ts';
import { addPlayer } from '../src/engine/sim/calls/players.ts';
import { carryOver, healthToCarry } from '../src/engine/sim/carry.ts';
import { toolOf } from '../src/engine/sim/game.ts';
import { IDLE } from '../src/engine/sim/intent.ts';
import { isKillable } from '../src/engine/sim/kinds.ts';
import { stepAlone } from '../src/engine/sim/step.ts';

const SLOW = { timeout: 60_000 };
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

function play(map, last) {
  const game = createGame(map, { carried: last && carryOver(last) });
  const pilot = new Pilot(game, addPlayer(game, 'you', undefined, last && healthToCarry(last, last.players[0])));
  perform(pilot, playThrough(pilot));
  return game;
}

it.each(upTo(Number(process.env.DESCENT_SEEDS ?? 4)))('the bot finishes three floors of descent %i', SLOW, (seed) => {
  let game: ReturnType<typeof play> | undefined;
  for (let floor = 1, map = loadMap(`descent-${seed}`); floor <= 3; floor++, map = loadNext(map)) {
    game = play(map, game);
    expect([map.name, game.outcome]).toEqual([`Floor ${floor} of descent ${seed}`, 'won']);
  }
});

it('the lich holds the exit of the fifth floor', SLOW, () => {
  const map = loadMap('descent-1-5');
  expect(map.things.filter(({ kind }) => kind.exit)).toEqual([]);
  const game = createGame(map, { difficulty: 'easy', carried: { tools: ['wand', 'bomb'] } });
  const pilot = new Pilot(game, addPlayer(game, 'you'));
  perform(pilot, playThrough(pilot));
  expect([game.outcome, game.entities.find(({ traits: kind }) => kind.name === 'lich').health]).toEqual(['won', 0]);
});

describe('names', () => {
  it("today's seed is the date in Greenwich, wherever the player is", () => {
    expect(dailySeed(new Date('2026-03-01T00:30:00+02:00'))).toBe(20260228);
    expect(loadMap('descent').name).toBe(`Floor 1 of descent ${dailySeed()}`);
  });

  it('a floor is the same for everyone: this hash changes only with a new name for the descent', () => {
    expect(loadMap('Descent-20260101-3').id).toBe('40113c4f1bda503d');
  });

  it.each(['descent-', 'descent-x', 'descent-1-0', 'descent-1-2-3', 'descent-1234567890'])('%s is no map', (name) => {
    expect(() => loadMap(name)).toThrow('no such file');
  });
});

it('floors have no warnings, and grow harder without end', SLOW, () => {
  for (const seed of upTo(5)) {
    const threats = [1, 2, 4, 6, 12, 31, 1001, 999_999_998].map((floor) => {
      const map = loadMap(`descent-${seed}-${floor}`);
      expect([...map.problems, ...findWarnings(map)], map.name).toEqual([]);
      return map.things.reduce((sum, { kind }) => sum + (isKillable(kind) ? kind.health * kind.damage : 0), 0);
    });
    expect(threats).toEqual(threats.toSorted((a, b) => a - b));
  }
});

it('a player can read the rewards in peace', SLOW, () => {
  for (const name of upTo(20).flatMap((seed) => [`descent-${seed}-1`, `descent-${seed}-9`])) {
    const game = createGame(loadMap(name));
    const player = addPlayer(game, 'you');
    const isInside = ({ kind, x }) => isKillable(kind) && x < 10;
    for (let tick = 0; tick < 180; tick++) stepAlone(game, IDLE);
    expect([game.entities.filter(isInside), player.health], name).toEqual([[], 100]);
  }
});

it('taking one reward removes the others and opens the gate', () => {
  const game = createGame(loadMap('descent-1'));
  const player = addPlayer(game, 'you');
  const rewards = () => game.entities.filter(({ traits: kind }) => kind.item).map(({ traits: kind }) => kind.name);
  expect(rewards()).toEqual(['wand +1', 'sword +1', 'bomb +1']);
  for (let tick = 0; tick < 200; tick++) stepAlone(game, { ...IDLE, walk: 100 });
  expect([rewards(), game.tools, toolOf(game, 'sword').weapon.damage]).toEqual([[], ['sword'], 24]);
  expect(player.x).toBeGreaterThan(10);
});
