import { expect, test } from 'vitest';
import { renderFrame } from '../../src/api/index.ts';
import { CONTENT } from '../../src/app/content.ts';
import { packLevel } from '../../src/app/net/level.ts';
import { GRID, named } from '../server/lobby-support.ts';
import { visibleState } from './agreement.ts';
import { openServer } from './support.ts';

/** A client at a round trip of 200 ms. `row` takes the place of the start and the cells east of it. */
function play(head: string, row = '@') {
  const server = openServer({ maps: [named('Pit', head, GRID.replace('@'.padEnd(row.length, '.'), row))] });
  const ann = server.connect('ann', { delay: () => 6 });
  server.run(30);
  return { ...server, ann };
}

const frameOf = ({ game }) => renderFrame(game.api).ansi();

test('a digit chooses a weapon, and the status line follows ammunition and armour', () => {
  const pistol =
    'legend.p = { sprite = "wand", tool = "pistol", weapon = { damage = 10, reach = 20, uses = "cells" } }';
  const { ann, run } = play(`tools = ["sword", "pistol"]\nammo = { cells = 5 }\narmor = 15\n${pistol}`);
  ann.press('2');
  run(30);
  ann.hold('f');
  run();
  ann.release('f');
  ann.real.game.api.hurt(ann.real.player.id, 20);
  run(60);
  for (const text of ['Cells 4', 'Armour 5']) expect(ann.text().split('\n')[23]).toContain(text);
  ann.press('1');
  run(30);
  expect([ann.real.player.tool, ann.drawn.player.tool]).toEqual([0, 0]);
});

test('a client that has sent nothing for half a second cannot be hurt, until it is heard again', () => {
  const { ann, run } = play('');
  const { remote } = ann.wire;
  const healthAfterWound = (receive) => {
    remote.receive = receive;
    run(45);
    ann.real.game.api.hurt(ann.real.player.id, 20);
    return ann.real.player.health;
  };
  expect([() => {}, remote.receive].map(healthAfterWound)).toEqual([100, 80]);
});

test('a client does not get a keypad’s code, and can still type it', () => {
  const { ann, run } = play('legend.K = { wall = "lever", on-use = [{ keypad = "4071" }, { score = 9 }] }', '@K');
  expect(ann.client.room.map.source).toContain('keypad = "1111"');
  ann.hold(' ');
  run(3);
  ann.release(' ');
  run(60);
  ann.type('4071');
  run(60);
  expect(ann.real.game.score).toBe(9);
});

test.each([
  '{ keypad = 4071 }',
  '"value":"[{ keypad = \\"4071\\" }]"',
  'value="[{ keypad = &quot;4071&quot; }]"',
  '{"keypad": "4071"}',
  '<property name="keypad" value="4071"/>',
])('nor does it get a code that is written as %s', (field) => {
  const { map } = packLevel(named('Pit', `# ${field}`), CONTENT);
  expect(map.files['Pit.txt']).toContain(field.replace('4071', '1111'));
});

test('a client shows a boss’s bar, and then its debris', () => {
  const { ann, run } = play(
    'legend.L = { thing = "lich", boss = true, health = 100, damage = 0, debris = "bone" }',
    '@...L',
  );
  const { game } = ann.real;
  const [{ id }] = game.entities;
  game.api.hurt(id, 75);
  run(20);
  expect(ann.text()).toMatch(/Lich \S{16}/);
  game.api.hurt(id, 25);
  run(180);
  expect(ann.text()).not.toMatch(/Lich \S{16}/);
  expect(game.entities.filter(({ name }) => name === 'debris')).not.toEqual([]);
  expect(visibleState(ann.drawn.game)).toEqual(visibleState(game));
});

test('a client draws the flashlight and fog as the server would, and follows the music', () => {
  const { ann, run } = play('flashlight = true\nfog = true\n[sounds]\ntune = "harp: c4 e4"');
  const frames = new Set([frameOf(ann.drawn)]);
  for (const action of [{ flashlight: false }, { fog: { color: '#803010', distance: 4 } }]) {
    ann.real.game.api.run([action]);
    run(300);
    expect(frameOf(ann.drawn)).toBe(frameOf(ann.real));
    frames.add(frameOf(ann.drawn));
  }
  expect(frames.size).toBe(3);
  ann.real.game.api.run([{ music: 'tune' }]);
  run(20);
  expect(ann.drawn.game.music).toBe('tune');
});

test('a hidden page leaves the game after three seconds, and comes back as it was', () => {
  const { ann, run } = play('');
  const { game, player } = ann.real;
  game.api.hurt(player.id, 20);
  const playersAfter = (hidden, ticks) => {
    ann.client.send({ type: 'hidden', hidden });
    run(ticks);
    return game.players.length;
  };
  expect([playersAfter(true, 150), playersAfter(true, 210), playersAfter(false, 40)]).toEqual([1, 0, 1]);
  expect([ann.drawn.player.id, ann.drawn.player.health]).toEqual([game.players[0].id, 80]);
});

test('a light for one player reaches their client alone', () => {
  const { ann, connect, run } = play('');
  const bob = connect('bob');
  ann.real.game.api.run([{ light: { minimum: 0.1 }, for: 'player' }], ann.real.player.id);
  run(30);
  expect([ann, bob].map(({ drawn }) => drawn.player.ownLight?.to.minimum)).toEqual([0.1, undefined]);
});
