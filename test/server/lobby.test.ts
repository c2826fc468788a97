import { expect, test } from 'vitest';
import { exploreMap, loadMap } from '../../src/app/content.ts';
import { HALL, open, YARD } from './lobby-support.ts';

test('with several maps, the lobby shows who is where, and a player can go in and come back to the same place', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [ann, bob] = [join('ann'), join('bob')];
  expect(ann.text()).toMatch(/Also here: bob.*Hall +empty.*Yard +empty/s);
  bob.press('down', 'enter');
  expect(ann.text()).toMatch(/Hall +empty.*Yard +bob/s);
  const before = bob.wander();
  bob.press('p');
  bob.click('Lobby');
  expect(ann.text()).toMatch(/Yard +empty/);
  bob.click('Yard');
  expect(bob.state()).toEqual(before);
  expect(before).toMatchObject({ health: 70, x: expect.toSatisfy((x) => x > 1.6) });
});

test('an empty room stands still', () => {
  const { join, lobby, run } = open({ maps: [HALL, YARD] });
  join('ann').press('enter');
  run(30);
  expect(lobby.rooms.public.map(({ live }) => live.game.ticks > 0)).toEqual([true, false]);
});

test.each(['dungeon', 'town', 'explore'])('players come into %s apart, and unhurt', (name) => {
  const map = name === 'explore' ? exploreMap(0) : loadMap(name);
  const { join, run } = open({ maps: [map], rules: { respawn: true, peaceful: true } });
  const players = Array.from({ length: 12 }, (_, i) => join(`p${i}`));
  run(30);
  const places = players.map(({ state }) => state());
  expect(places[0]).toMatchObject({ x: map.start.x, y: map.start.y });
  for (const [i, { x, y, health }] of places.entries()) {
    expect(health).toBe(100);
    for (const other of places.slice(0, i)) expect(Math.hypot(x - other.x, y - other.y)).toBeGreaterThan(0.9);
  }
});

test('a room’s list of wide names is cut by columns, and still counts the rest', () => {
  const { join, run } = open({ maps: [HALL, YARD] });
  for (const name of ['一', '二', '三', '四']) join(name.repeat(6)).press('enter');
  const { text } = join('ann');
  run(1);
  expect(text()).toMatch(/Hall .* \+2 /);
});
