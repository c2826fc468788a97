import { describe, expect, test } from 'vitest';
import { ATTACK } from '../../src/engine/sim/intent.ts';
import { sounds, startGame } from '../support/games.ts';

const STRIKE = { buttons: ATTACK };
const LEGEND = `[legend]
n = { thing = "knight", angle = 180 }
N = { thing = "knight", angle = 0, speed = 0 }
p = { thing = "puffball" }
P = { thing = "puffball", speed = 0 }
L = { thing = "lich", speed = 0 }
d = { thing = "ogre", speed = 0, damage = 0 }`;

function armed(tool, grid, options = {}) {
  const started = startGame(grid, LEGEND, options);
  started.game.tools = [tool];
  return started;
}

describe('a knight', () => {
  test('turns every bolt as it comes, but not a blow from behind', () => {
    const front = armed('wand', '@......n');
    expect(sounds(front.run(150, STRIKE))).toContain('clang');
    expect(front.things('knight')[0].health).toBe(60);
    const behind = armed('sword', '@N');
    behind.run(1, STRIKE);
    expect(behind.things('knight')[0].health).toBe(40);
  });

  test('lands three blows on someone who stands and holds F', () => {
    const { game, player, run } = armed('sword', '@..n');
    run(900, STRIKE);
    expect([game.kills, player.health]).toEqual([1, 100 - 3 * 16]);
  });

  test('lands none on someone who steps back as it swings', () => {
    const { game, player, run, things } = armed('sword', '............@..n');
    const [knight] = things('knight');
    while (knight.health > 0 && game.ticks < 900) {
      const swings = knight.action === 'attack';
      const isOpen = swings && game.ticks > knight.since + 20;
      run(1, isOpen ? { ...STRIKE, walk: knight.x - player.x > 1.4 ? 100 : 0 } : { walk: swings ? -100 : 0 });
    }
    expect([game.kills, player.health]).toEqual([1, 100]);
  });
});

describe('a puffball', () => {
  test.each([
    ['sword', true],
    ['wand', false],
  ])('killed with the %s hurts its killer: %s', (tool, hurts) => {
    const { game, player, run } = armed(tool, '@.....p');
    expect(sounds(run(300, STRIKE)).filter((sound) => sound === 'blast')).toHaveLength(1);
    expect([game.kills, player.health < 100]).toEqual([1, hurts]);
  });

  test.each(['easy', 'normal', 'hard'])('that is let near bursts by itself, on %s', (difficulty) => {
    const { game, player, run } = armed('sword', '@...p', { difficulty });
    run(300);
    expect([game.kills, player.health < 100]).toEqual([1, true]);
  });

  test('sets off the next, wounds by distance, spares whoever is behind a wall, and leaves no flash', () => {
    const { game, run, things } = armed('wand', '@....PPPd\n#########\n######d##');
    run(1, STRIKE);
    run(120);
    expect(game.kills).toBe(3);
    // 40 at the centre and 20 at two cells: the first ogre is one and two cells from the last two.
    expect(things('ogre').map(({ health }) => 140 - health)).toEqual([30 + 20, 0]);
    expect(things('blast')).toEqual([]);
  });
});

describe('a bomb', () => {
  test('rises, passes under a roof one level high, and lands about seven cells off', () => {
    const { run, things } = armed('bomb', '@............');
    const heights = [];
    run(1, STRIKE);
    const events = run(90, {}, () => heights.push(...things('grenade').map(({ z }) => z)));
    expect(Math.max(...heights) - heights[0]).toBeGreaterThan(0.2);
    expect(events.find(({ sound }) => sound === 'blast').x - 0.5).toBeCloseTo(7, 0);
  });

  test('goes round shields, and wounds a crowd', () => {
    const { player, run, things } = armed('bomb', '@....n\n.....n');
    run(1, STRIKE);
    run(60);
    expect([player.health, ...things('knight').map(({ health }) => health < 35)]).toEqual([100, true, true]);
  });

  test('thrown at a near wall wounds the thrower', () => {
    const { player, run } = armed('bomb', '@.#');
    run(1, STRIKE);
    run(30);
    expect(player.health).toBeLessThan(80);
  });
});

test('the lich fires a fan, whose middle shot is aimed', () => {
  const shots = armed('sword', '@.....L')
    .run(100)
    .filter(({ type }) => type === 'shoot');
  expect(shots.map(({ dx, dy }) => Math.round((Math.atan(dy / dx) * 180) / Math.PI) + 0)).toEqual([-16, 0, 16]);
});
