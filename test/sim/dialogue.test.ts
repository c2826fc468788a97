import { describe, expect, it } from 'vitest';
import { perform, playThrough } from '../../scripts/bot/bot.ts';
import { Pilot } from '../../scripts/bot/pilot.ts';
import { createGame, replay } from '../../src/api/core.ts';
import { parseMap } from '../../src/app/content.ts';
import { findWarnings } from '../../src/engine/maps/check/inspect.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { simulationOf } from '../../src/engine/sim/game.ts';
import { IDLE, USE } from '../../src/engine/sim/intent.ts';
import { step } from '../../src/engine/sim/step.ts';
import { errorsOf, withToml } from '../support/maps.ts';

/** The player faces K, a wall, and the way on is to the south. */
const mapWith = (actions: string, more = '') =>
  parseMap(
    withToml(
      `[legend]\n"@" = { start = true, angle = 0 }\nX = { door = true, locked = true }\nK = { wall = "lever", on-use = [${actions}] }\n${more}`,
      ...['###', '#@K', '#.#', '#X#', '#>#', '###'],
    ),
  );
const use = (game) => game.step({ use: true }).step();
const isOpen = (game) => game.step({}, 60).door(1, 3).open;

const GUARD = `{ ask = "Well?", choices = [
  { text = "Pay", needs = "coins", at-least = 2, do = [{ open = "X" }] },
  { text = "Work", again = true, do = [{ count = "coins" }, { say = "You have {coins}." }] },
  "Bye",
] }, { count = "talks" }`;

describe('dialogue', () => {
  it('offers the choices whose conditions hold, runs one, and goes on', () => {
    const game = use(createGame(mapWith(GUARD), { recorded: true }));
    expect(game.player.question).toMatchObject({ text: 'Well?', choices: ['Work', 'Bye'] });
    // An answer acts once, however long the step.
    game.step({ answer: 0 }, 5);
    expect(game.player.question.text).toBe('You have 1.\nWell?');
    game.step({ answer: 0 });
    expect(game.player.question.choices).toEqual(['Pay', 'Work', 'Bye']);
    const copy = createGame(game.map, { from: JSON.parse(JSON.stringify(game.snapshot())) });
    expect(isOpen(copy.step({ answer: 2 }))).toBe(false);
    expect(isOpen(game.step({ answer: 0 }))).toBe(true);
    for (const each of [game, copy])
      expect([each.counters, each.player.question]).toEqual([{ coins: 2, talks: 1 }, undefined]);
    expect(replay(game.recording()).hash()).toBe(game.hash());
  });

  it('comes out of a nested question to the actions that follow each', () => {
    const inner =
      '{ ask = "B?", choices = [{ text = "x", do = { count = "x" } }, { text = "y", do = { count = "y" } }] }';
    const outer = `{ ask = "A?", choices = [{ text = "a", do = [${inner}, { count = "a" }] }, { text = "b", do = { count = "b" } }] }`;
    const game = use(createGame(mapWith(`${outer}, { count = "end" }`)));
    expect(game.step({ answer: 0 }).step({ answer: 0 }).counters).toEqual({ x: 1, a: 1, end: 1 });
  });

  it('is a conversation of their own for each player, which a death ends', () => {
    const game = simulationOf(createGame(mapWith(GUARD)));
    const [first, second] = [game.players[0], addPlayer(game, 'b')];
    for (const { id } of game.players) step(game, new Map([[id, { ...IDLE, buttons: USE }]]));
    step(game, new Map([[second.id, { ...IDLE, answer: 1 }]]));
    expect([first.question?.text, second.question]).toEqual(['Well?', undefined]);
    hurt(game, first, 100);
    expect([first.question, game.ruleData.triggers.asked]).toEqual([undefined, {}]);
  });

  it.each([
    ['{ ask = "A?" }', /"ask" needs "choices"/],
    ['{ ask = "A?", choices = [{ do = [] }] }', /must be a choice/],
    ['{ ask = "A?", choices = [{ text = "a", again = true }] }', /may never end/],
    ['{ keypad = "12a" }', /a code of 1 to 9 digits/],
    ['{ say = "a", choices = ["b"] }', /goes with "ask"/],
    ['{ checkpoint = false }', /true, or a name/],
  ])('refuses %s', (actions, message) => {
    expect(String(errorsOf(() => mapWith(actions)))).toMatch(message);
  });
});

it.each(['{ keypad = "0451" }, { once = true }', '{ once = true }, { keypad = "0451" }'])(
  'a keypad can be tried until it has its code, and then asks no more: %s',
  (actions) => {
    const game = createGame(mapWith(`${actions}, { open = "X" }`));
    expect(use(game).player.question).toMatchObject({ digits: 4, choices: [] });
    expect(game.step({ answer: -1 }).messages).toEqual([]);
    expect(use(game).step({ answer: 4510 }).messages).toEqual(['Wrong code.']);
    expect(isOpen(game)).toBe(false);
    expect(isOpen(use(game).step({ answer: 451 }))).toBe(true);
    expect(use(game).player.question).toBeUndefined();
  },
);

it('lets code hear a signal, and run a question on a map with no actions', () => {
  const heard = [];
  const rules = [{ id: 'ear', on: (event) => event.type === 'signal' && heard.push([event.name, event.player]) }];
  const { id } = use(createGame(mapWith('{ signal = "Alarm" }'), { rules })).player;
  const bare = createGame(parseMap('#@.#'), { rules });
  bare.run([{ ask: 'Ring?', choices: [{ text: 'Yes', do: [{ signal: 'bell' }] }] }]);
  bare.step({ answer: 0 });
  expect(heard).toEqual([
    ['Alarm', id],
    ['bell', undefined],
  ]);
});

it('brings the dead of a shared world back at the checkpoint, with two seconds of grace', () => {
  const game = createGame(mapWith('{ say = "a" }'));
  Object.assign(simulationOf(game), { respawn: true });
  const { id } = game.player;
  game.move(id, { x: 1.5, y: 2.5 });
  game.run([{ checkpoint: true }], id);
  game.move(id, { x: 1.5, y: 1.5 });
  game.hurt(id, 100);
  game.step({}, 180 + 119).hurt(id, 10);
  expect(game.player).toMatchObject({ y: 2.5, health: 100 });
  game.step().hurt(id, 10);
  expect(game.player.health).toBe(90);
});

describe('check and the bot', () => {
  const warnings = (actions) => String(findWarnings(mapWith(actions)).map(({ message }) => message));
  const KEYPAD = '{ keypad = 1234 }, { open = "X" }';

  it.each([GUARD, KEYPAD, '{ signal = "open" }'])('finds the way past %s', (actions) => {
    expect(warnings(actions)).toBe('');
  });

  it('finds that a choice can never be offered', () => {
    const found = warnings('{ ask = "A?", choices = ["No", { text = "Pay", needs = "coin", do = { open = "X" } }] }');
    expect(found).toMatch(/"needs" names "coin", which nothing gives/);
    expect(found).toMatch(/exit cannot be reached/);
  });

  it.each([KEYPAD, '{ ask = "A?", choices = ["No", "Never", { text = "Yes", do = { open = "X" } }] }'])(
    'wins past %s',
    (actions) => {
      const game = simulationOf(createGame(mapWith(actions)));
      const pilot = new Pilot(game, game.players[0]);
      perform(pilot, playThrough(pilot));
      expect(game.outcome).toBe('won');
    },
  );
});
