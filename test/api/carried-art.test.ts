import { expect, test } from 'vitest';
import { createGame, loadMap, renderFrame, replay } from '../../src/api/index.ts';
import { simulationOf } from '../../src/engine/sim/game.ts';
import { hashValue } from '../../src/engine/sim/hash.ts';
import { soundOf } from '../../src/engine/sim/map.ts';

const picture = (angle) =>
  renderFrame(loadMap('town'), { columns: 16, rows: 8, viewOnly: true, at: { ...loadMap('town').start, angle } }).png();

const GUN = `tools = ["gun"]
[sounds]
zap = "sine: c5"
[legend]
p = { sprite = "wand", tool = "gun", weapon = { hand = "Hand.png", sound = "zap", shoots = { sprite = "shot.png", speed = 2 } } }`;
const level = (next, more = '') =>
  `+++\nname = "hall"\nangle = 0\nnext = "${next}"\ncarry = ["tools"]\n${more}\n+++\n#@......#`;
const files = {
  'one.txt': level('two', GUN),
  'two.txt': level('three'),
  'three.txt': level('one'),
  'Hand.png': picture(0),
  'shot.png': picture(90),
};

function onward(game) {
  game.end('won');
  return game.next();
}

const fired = (game) => renderFrame(game.step({ attack: true }).step({}, 40)).hash;

test('a weapon keeps its own sprites and sound on later maps that lack them, in snapshots and recordings too', () => {
  const first = createGame(loadMap('one.txt', { files }), { recorded: true });
  const expected = fired(first.clone());
  const third = onward(onward(first));
  const from = JSON.parse(JSON.stringify(third.snapshot()));
  const resumed = createGame(loadMap('three.txt', { files: { 'three.txt': files['three.txt'] } }), { from });
  expect([fired(third), fired(resumed), renderFrame(replay(third.recording())).hash]).toEqual(Array(3).fill(expected));
  expect(resumed.step({ attack: true }).events).toContainEqual(expect.objectContaining({ sound: 'zap' }));
  expect(soundOf(simulationOf(resumed), 'zap').data).toBe('sine: c5');
  // The first map has them itself.
  expect(onward(third).snapshot().state.carried.art).toBeUndefined();
});

test('a weapon that release 0.2 carried without its sprites gets built-in ones for another try', () => {
  const second = onward(createGame(loadMap('one.txt', { files })));
  const from = second.snapshot();
  delete from.state.carried.art;
  from.state.rulesVersion = 2;
  from.hash = hashValue(from.state);
  const { gun } = createGame(second.map, { from }).snapshot().state.carried.ownTools;
  expect([gun.hand, gun.weapon.shoots.sprite]).toEqual(['hand-wand', 'bolt']);
});
