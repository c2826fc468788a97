// Built-in rules that have changed since a release still play its stored games as it did.

import { expect, test } from 'vitest';
import { startGame } from '../support/games.ts';

test.each([
  [2, true],
  [3, false],
])('under rules version %i, that a monster with no damage attacks is %s', (rulesVersion, attacks) => {
  const { run, things } = startGame('@d', '[legend]\nd = { thing = "ogre", speed = 0, damage = 0 }', { rulesVersion });
  const actions = new Set();
  run(120, {}, () => actions.add(things('ogre')[0].action));
  expect(actions.has('attack')).toBe(attacks);
});
