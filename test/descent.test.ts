// DESCENT_SEEDS=50 has the bot play that many descents, at about two seconds each.

import { describe, expect, it } from 'vitest';
import { perform, playThrough } from '../scripts/bot/bot.ts';
import { Pilot } from '../scripts/bot/pilot.ts';
import * as library from '../src/api/index.ts';
import { dailySeed, loadMap } from '../src/app/content.ts';
import { createGame } from '../src/engine/game.ts';
import { carryOver, healthToCarry } from '../src/engine/maps/carry.ts';
import { findWarnings } from '../src/engine/maps/check/inspect.ts';
import { loadNext } from '../src/engine/maps/load.ts';
import { addPlayer } from '../src/engine/sim/calls/players.ts';
import { hashValue } from '../src/engine/sim/hash.ts';
import { IDLE } from '../src/engine/sim/intent.ts';
import { isKillable } from '../src/engine/sim/kinds.ts';
import { stepAlone } from '../src/engine/sim/step.ts';
import { regionOf } from '../src/game/descent/regions.ts';

const SLOW = { timeout: 60_000 };
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

const offerOf = (game) => game.things.flatMap(({ traits, name }) => (traits.base === 'perk' ? name : []));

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

  it('a floor is the same for everyone: this hash changes only with a release that keeps the old floors', () => {
    expect(hashValue(loadMap('Descent-20260101-3').source)).toBe('51061fae9a1a1186');
  });

  it.each(['descent-', 'descent-x', 'descent-1-0', 'descent-1-2-3', 'descent-1234567890'])('%s is no map', (name) => {
    expect(() => loadMap(name)).toThrow('no such file');
  });
});

it('floors have no warnings, however deep', SLOW, () => {
  for (const seed of upTo(Number(process.env.DESCENT_SEEDS ?? 3))) {
    for (const floor of [...upTo(10), 31, 999_999_998]) {
      const map = loadMap(`descent-${seed}-${floor}`);
      expect([...map.problems, ...findWarnings(map)], map.name).toEqual([]);
    }
  }
});

it('deeper down, monsters hit harder and take more blows', () => {
  const wounds = (floor) => {
    const game = library.createGame(library.loadMap(`descent-1-${floor}`));
    const skeleton = game.things.find(({ kind }) => kind === 'skeleton');
    game.update(game.player.id, { armor: 0 });
    game.hurt(game.player.id, 20, skeleton.id);
    game.hurt(skeleton.id, 30, game.player.id);
    return [100 - game.player.health, skeleton.health - game.find(skeleton.id).health];
  };
  expect([wounds(1), wounds(11)]).toEqual([
    [20, 30],
    [30, 20],
  ]);
});

it('a player can read the perks in peace', SLOW, () => {
  for (const name of upTo(20).flatMap((seed) => [`descent-${seed}-1`, `descent-${seed}-9`])) {
    const game = createGame(loadMap(name));
    const player = addPlayer(game, 'you');
    const isInside = ({ kind, x }) => isKillable(kind) && x < 11;
    for (let tick = 0; tick < 180; tick++) stepAlone(game, IDLE);
    expect([game.entities.filter(isInside), player.health], name).toEqual([[], 100]);
  }
});

it('taking one perk removes the others and opens the gate', () => {
  const game = library.createGame(library.loadMap('descent-1'));
  expect(new Set(offerOf(game)).size).toBe(3);
  const [, middle] = offerOf(game);
  expect(game.step({}, 6).hud.perk).toContain(middle);
  game.step({ walk: 1 }, 240);
  expect([offerOf(game), game.hud.perk, game.player.x > 11]).toEqual([[], undefined, true]);
});

it('no perk is offered to one who has it, and after the twelfth there is health', SLOW, () => {
  const taken = [];
  for (let game = library.createGame(library.loadMap('descent-3')); taken.length < 13; game = game.next()) {
    const { name, x, y } = game.things.find(({ traits }) => traits.base === 'perk');
    taken.push(name);
    game.move(game.player.id, { x, y });
    game.step().end('won');
  }
  expect([new Set(taken).size, taken.at(-1)]).toEqual([13, 'Full health']);
});

it('ten floors have nine regions, and two seeds meet them in different orders', () => {
  const order = (seed) => upTo(10).map((floor) => regionOf({ seed, floor }).name);
  expect([new Set(order(1)).size, new Set(order(2)).size]).toEqual([9, 9]);
  expect(order(1)).not.toEqual(order(2));
});

describe('perks', () => {
  /** A player at x = 3.5 who faces east, among dummies that stand still: `d` has 500 health, and `w` has 10. */
  function range(perks, row, tool) {
    const dummy = (health) => `{ sprite = "ogre", health = ${health}, damage = 0, cooldown = 60 }`;
    const legend = `d = ${dummy(500)}\nw = ${dummy(10)}\nj = { thing = "mage", speed = 0, health = 500 }`;
    const wide = '.'.repeat(20);
    const grid = [wide, wide, ...row.split('/'), wide, wide].join('\n');
    const game = library.createGame(
      library.parseMap(`+++\nsky = true\nangle = 0\ntools = ["${tool}"]\n[legend]\n${legend}\n+++\n${grid}`),
    );
    game.memory('builtin:descent', { perks, landings: 1, floor: 1, kills: 0 });
    return game;
  }
  const wounds = (game) => game.things.flatMap(({ traits, health }) => (traits.health ? traits.health - health : []));
  const afterOneUse = (...args) =>
    wounds(
      range(...args)
        .step({ attack: true })
        .step({}, 150),
    );

  // The wand does 12 and the sword 20.
  it.each([
    [[], '...@..d.d.d', 'wand', [12, 0, 0]],
    [['piercing'], '...@..d.d.d', 'wand', [12, 12, 12]],
    [['storm'], '...@..d.d.d', 'wand', [12, 6, 0]],
    [['piercing', 'storm'], '...@..d.d..d', 'wand', [18, 24, 12]],
    [['fork'], '.......d/...@...d/.......d', 'wand', [8, 12, 8]],
    [[], '..d@d', 'sword', [0, 20]],
    [['whirlwind'], '..d@d', 'sword', [20, 20]],
    // Its sparks would be outside the map.
    [['whirlwind'], `${'.'.repeat(18)}d@`, 'sword', [20]],
    [['wildfire'], '...@....wwd', 'wand', [10, 10, 22 + 31]],
    [['ambush'], '...@...........d', 'wand', [36]],
  ])('%j: %s with the %s', (perks, row, tool, expected) => {
    expect(afterOneUse(perks, row, tool)).toEqual(expected);
  });

  it('bounce bursts a bomb three times, and fork makes that nine', () => {
    const blasts = (perks) =>
      range(perks, '...@', 'bomb')
        .step({ attack: true })
        .step({}, 200)
        .events.filter(({ sound }) => sound === 'blast').length;
    expect([[], ['bounce'], ['bounce', 'fork']].map(blasts)).toEqual([1, 3, 9]);
  });

  it('vampire heals for each kill, those of wildfire too, which spares the player', () => {
    const game = range(['vampire', 'wildfire'], '...@www', 'sword');
    game.hurt(game.player.id, 50);
    expect(game.step({ attack: true }).step({}, 60).player.health).toBe(62);
  });

  it('frenzy doubles the blows after a kill', () => {
    const blows = (perks) =>
      range(perks, '...@w', 'sword')
        .step({ attack: true }, 96)
        .events.filter(({ type }) => type === 'attack').length;
    expect([blows([]), blows(['frenzy'])]).toEqual([4, 8]);
  });

  it('frost keeps a mage from casting for two seconds', () => {
    const shots = (perks) =>
      range(perks, '...@j', 'sword')
        .step({ attack: true })
        .step({}, 115)
        .events.filter(({ type }) => type === 'shoot').length;
    expect([shots([]), shots(['frost'])]).toEqual([1, 0]);
  });

  it('salamander takes nothing from a fireball, and parry sends it back', () => {
    const duel = (perks) => range(perks, '...@.....j', 'sword').step({ attack: true }, 200);
    const [plain, salamander, parry] = [[], ['salamander'], ['parry']].map(duel);
    expect([plain, salamander, parry].map(({ player }) => player.health)).toEqual([91, 100, 100]);
    expect(wounds(parry)).toEqual([40]);
  });
});
