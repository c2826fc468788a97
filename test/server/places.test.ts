import { expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { ambientOf } from '../../src/engine/sim/atmosphere.ts';
import { set } from '../../src/engine/sim/calls/change.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { HALL, named, open, openPrivate, YARD } from './lobby-support.ts';

test('a player whose link is cut comes back as they were, even before the server has noticed; one who quits does not', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const ann = join('ann');
  ann.press('down', 'enter');
  const before = ann.wander();
  ann.connection.silent = true;
  const again = join('ann');
  expect([again.session.name, again.state(), ann.session.running]).toEqual(['ann', before, false]);
  again.connection.end('no answer');
  const stranger = join('ann', { network: 'elsewhere' });
  expect(stranger.session.view).toBeUndefined();
  stranger.press('ctrl-c');
  const third = join('ann');
  expect(third.state()).toEqual(before);
  third.press('ctrl-c');
  const fresh = join('ann');
  fresh.press('down', 'enter');
  expect(fresh.state()).toMatchObject({ x: 1.5, health: 100 });
});

test('in versus, a cut link costs neither place, health nor score, until the round is over', () => {
  const { join, run } = open({ maps: [loadMap('arena')] });
  const ann = join('ann');
  const { game, player } = ann.session.view;
  set(game, player, 'own', { tools: ['sword', 'wand'], score: 4 });
  set(game, player, 'health', 55);
  const before = ann.state();
  join('bob');
  ann.connection.end('no answer');
  const again = join('ann');
  expect([again.state(), again.session.view.player.own]).toEqual([before, player.own]);
  again.connection.end('no answer');
  game.ruleData.versus.roundEndsAt = game.ticks + 1;
  run(11 * 60);
  expect(join('ann').session.view.player).toMatchObject({ health: 100, own: { score: 0 } });
});

test('a browser takes its own place at once, also when its name had a number', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [namesake, first] = [join('web'), join('web', { device: 'd' })];
  first.press('down', 'enter');
  const before = first.wander();
  const second = join('web', { device: 'd' });
  expect([second.session.name, second.state(), first.session.running]).toEqual(['web-2', before, false]);
  namesake.press('ctrl-c');
  expect(join('web', { device: 'd' }).state()).toEqual(before);
});

test('in versus, a trip to the lobby gives no safety and does not shorten the wait after a death', () => {
  const { join, run } = open({ maps: [named('Pit', 'mode = "versus"'), YARD] });
  const [ann, ...others] = ['ann', 'bo', 'cy', 'di'].map((name) => join(name));
  for (const player of [ann, ...others]) player.press('enter');
  run(3 * 60);
  const trip = () => {
    ann.say('/lobby');
    ann.press('enter');
  };
  trip();
  hurt(ann.session.view.game, ann.session.view.player, 100);
  expect(ann.state().health).toBe(0);
  trip();
  run(2 * 60);
  expect(ann.state().health).toBe(0);
  run(60);
  expect(ann.session.view.player).toMatchObject({ health: 100, own: { score: -1 } });
});

test('while a link is silent its keys are up and its body is out of play, and then it goes on as it was', async () => {
  const options = { store: memoryStore(), persistent: true };
  const { join, run, lobby } = open(options);
  const [ann, bob] = [join('ann'), join('bob')];
  ann.wander();
  ann.session.input({ type: 'key', key: 's', base: 's', ctrl: false, phase: 'press' });
  run(5);
  const before = ann.state();
  ann.connection.silent = true;
  run(120);
  expect(bob.session.view.game.players.map(({ name }) => name)).toEqual(['bob (guest)']);
  await lobby.save();
  const restarted = open(options);
  expect([restarted.join('ann').state(), restarted.log]).toEqual([before, []]);
  ann.connection.silent = false;
  run(60);
  expect([ann.state(), bob.session.view.game.players.length]).toEqual([before, 2]);
});

test('a player cannot be hurt while their connection is stalled', () => {
  const { join, run } = open();
  const ann = join('ann');
  const healthAfterWounds = (isStalled) => {
    ann.session.presenter.isStalled = () => isStalled;
    run(10);
    for (let tick = 0; tick < 30; tick++, run(1)) hurt(ann.session.view.game, ann.session.view.player, 1);
    return ann.state().health;
  };
  expect([true, false].map(healthAfterWounds)).toEqual([100, 70]);
});

test('a silent link keeps its private room and its line of chat, and misses no restart', async () => {
  const { join, run, lobby } = open({ maps: [HALL, YARD] });
  const ann = join('ann');
  openPrivate(ann);
  const { room } = lobby.find('ann');
  ann.wander();
  ann.press('t');
  ann.connection.silent = true;
  run();
  await lobby.save();
  room.restart();
  expect(ann.text()).toContain('Say:');
  ann.connection.silent = false;
  ann.type('back');
  expect([ann.heard(), ann.state().health]).toEqual(['ann: back', 100]);
  expect(room.live.game.players).toEqual([ann.session.view.player]);
});

test('a player comes back to their own light, unless everyone’s has changed since', () => {
  const { join, run } = open();
  const [ann] = [join('ann'), join('bob')];
  const { game, player } = ann.session.view;
  game.api.run([{ light: { minimum: 0.1 }, for: 'player' }], player.id);
  const lightAfterSilence = (meanwhile) => {
    ann.connection.silent = true;
    run(2);
    meanwhile();
    ann.connection.silent = false;
    run(2);
    return ambientOf(game, ann.session.view.player).minimum;
  };
  expect([() => {}, () => game.api.run([{ light: { minimum: 0.9 } }])].map(lightAfterSilence)).toEqual([0.1, 0.9]);
});
