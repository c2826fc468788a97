import { expect, test } from 'vitest';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { FILES, sit } from './run-support.ts';

test('the best time is kept and shown, and a finished run is not', async () => {
  const texts = new Map();
  for (const dawdle of [180, 60, 300]) {
    const player = sit(texts).begin('/short.txt');
    player.run(dawdle);
    player.hold('w', 70);
    if (dawdle === 60) expect(player.text()).toContain('A new best time! It was 0:03.');
    await player.quit();
  }
  const { click, text } = sit(texts).title();
  expect(text()).not.toContain('Continue');
  click('Records');
  expect(text()).toMatch(/Hall +0:01/);
});

test('a fish that is caught is counted', async () => {
  const pond = '+++\n[legend]\nr = { thing = "rod" }\n"~" = { floor = "water", fish = true }\n+++\n@r~~~~~~';
  const player = sit(undefined, { files: { ...FILES, '/pond.txt': pond } }).begin('/pond.txt');
  player.hold('w', 10);
  player.press('f');
  for (let n = 0; n < 2000 && !player.session.view.player.messages.some(({ text }) => /bite/.test(text)); n++)
    player.run();
  player.hold('f', 3);
  player.press('p');
  player.click('Records');
  expect(player.text()).toMatch(/> [A-Z][a-z ]+ {2,}1 /);
  expect(player.text()).toContain('Caught with the rod.');
});

test('damaged records are reported, and not written over', async () => {
  const player = sit(new Map([['records.json', '{"times"']])).begin('/short.txt');
  player.hold('w', 70);
  await player.quit();
  expect([player.texts.get('records.json'), player.session.problems.size]).toEqual(['{"times"', 1]);
});

test('the deepest floor is kept, if it was reached from the top', async () => {
  const texts = new Map();
  for (const name of ['descent-7-9', 'descent']) {
    const player = sit(texts).begin(name);
    player.run();
    end(player.game, 'won');
    player.run(70);
    player.hold(' ', 3);
    await player.quit();
  }
  const { click, text, session } = sit(texts).title();
  click('The descent');
  click('Continue');
  expect(session.view.game.map.name).toMatch(/^Floor 2 /);
  session.top.commands.menu();
  click('Records');
  expect(text()).toMatch(/The descent +floor 2 [\s\S]*Today's descent +floor 2 /);
});

test('a death ends the descent: it is summed up, its save is gone, and the next begins at the top', async () => {
  const texts = new Map();
  const player = sit(texts).begin('descent-7');
  player.run();
  end(player.game, 'won');
  player.run(70);
  player.hold(' ', 3);
  player.hold('w', 130);
  const { game } = player;
  hurt(
    game,
    game.players[0],
    1000,
    game.entities.find(({ kind }) => kind === 'mage'),
  );
  player.run(70);
  expect(player.text()).toMatch(/Seed 7 .*Perks: \w+.*I fell to a mage on floor 2\..*npx raycast-term descent-7 /s);
  expect(player.text()).not.toMatch(/Restart|Back to/);
  await player.home.progress.idle;
  expect(player.home.savedRuns()).toEqual([]);
  player.click('Descend again');
  const { map, ruleData } = player.session.view.game;
  expect([map.name, ruleData.descent.perks]).toEqual(['Floor 1 of descent 7', []]);
});

test('a tally may have a name that every object has', async () => {
  const { progress } = sit().home;
  for (const name of ['smith', 'constructor', 'constructor']) progress.tally('Met', name);
  await progress.idle;
  expect(progress.records?.tallies).toEqual({ Met: { smith: 1, constructor: 2 } });
});
