// The inputs that the stored results were made from.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const digest = (data) => createHash('sha256').update(data).digest('hex').slice(0, 12);

/** A recording's input, tick by tick, as the library takes it. */
function inputsOf(name) {
  const runs = readFileSync(here(`recordings/${name}.rec`), 'utf8').match(/^\d.*/gm);
  return runs.flatMap((run) => {
    const [ticks, walk, strafe, turn, look, buttons] = run.split(' ').map(Number);
    const held = ['use', 'attack', 'jump', 'break', 'place', 'switch'].map((key, bit) => [
      key,
      !!((buttons >> bit) & 1),
    ]);
    const axes = { walk: walk / 100, strafe: strafe / 100, turn: turn / 233, look: look / 233 };
    return Array(ticks).fill({ ...axes, ...Object.fromEntries(held) });
  });
}

/** Aimless play with every button, after one idle tick. */
function roaming(seed, ticks) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const inputs = [{}];
  while (inputs.length < ticks) {
    const axis = (chance) => (random() < chance ? Math.round(random() * 20 - 10) / 10 : 0);
    const input = { walk: random() < 0.7 ? 1 : axis(0.5), strafe: axis(0.3), turn: axis(0.6), look: axis(0.1) / 2 };
    const chances = { use: 0.3, attack: 0.4, jump: 0.1, break: 0.06, place: 0.06, switch: 0.05 };
    for (const [button, chance] of Object.entries(chances)) input[button] = random() < chance;
    inputs.push(...Array(1 + Math.floor(random() * 30)).fill(input));
  }
  return inputs.slice(0, ticks);
}

const fishing = () =>
  [
    [{ walk: 1 }, 60],
    [{ walk: -1 }, 10],
    ...Array(12)
      .fill([
        [{ attack: true }, 1],
        [{}, 230],
      ])
      .flat(),
  ].flatMap(([input, ticks]) => Array(ticks).fill(input));

const yard = here('maps/yard.txt');
const generated = (name) => here(`generated/${name}.txt`);

/** By name: the map, the options of `createGame`, and the input of each tick. */
export const GAMES = {
  dungeon: ['dungeon', {}, () => inputsOf('dungeon')],
  tower: ['tower', {}, () => inputsOf('tower')],
  town: ['town', { seed: 3 }, () => roaming(1, 5000)],
  peaceful: ['dungeon', { peaceful: true, seed: 9 }, () => roaming(2, 2000)],
  fishing: [
    yard,
    { peaceful: true, at: { x: 6.5, y: 2.5, angle: 270 } },
    () => [...fishing().slice(0, 30), ...Array(77).fill({ turn: 1 }), ...fishing().slice(70)],
  ],
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((seed) => [`yard-${seed}`, [yard, { seed }, () => roaming(seed, 4000)]]),
  ),
  cave: [generated('cave-7'), { seed: 1 }, () => roaming(7, 3000)],
  crypt: [generated('dungeon-7'), { seed: 2 }, () => roaming(8, 3000)],
  village: [generated('town-7'), {}, () => roaming(9, 3000)],
  'saved-yard': [here('saves/yard.txt'), {}, () => roaming(10, 600)],
  'saved-world': [here('saves/world.txt'), {}, () => roaming(11, 1500)],
};

/** One line for each half second of a game: how it stands, and a digest of its frame. */
export function trace({ createGame, loadMap, renderFrame }, name) {
  const [map, options, inputs] = GAMES[name];
  const game = createGame(loadMap(map), options);
  return inputs().flatMap((input) => {
    const { ticks, outcome, score, keys, player } = game.step(input);
    if (ticks % 30 !== 0) return [];
    const frame = digest(renderFrame(game, { columns: 64, rows: 16 }).ansi());
    return [[ticks, outcome, score, keys.join('+') || '-', digest(JSON.stringify(player)), frame].join(' ')];
  });
}

/** By name: the game, how many of its ticks are played, and the options of `renderFrame`. */
export const FRAMES = {
  ...Object.fromEntries(
    ['dungeon', 'tower', 'town'].flatMap((game) =>
      ['truecolor', '256', '16', 'ascii'].map((colors) => [`${game}-${colors}`, [game, 0, { colors }]]),
    ),
  ),
  large: ['dungeon', 900, { columns: 160, rows: 48 }],
  smallest: ['town', 0, { columns: 32, rows: 10 }],
  'too-small': ['town', 0, { columns: 20, rows: 6 }],
  'view-only': ['tower', 1500, { viewOnly: true, columns: 21, rows: 7 }],
  flat: ['dungeon', 300, { flat: true }],
  'flat-outdoors': ['town', 600, { flat: true, colors: '256' }],
  wide: ['tower', 3000, { fov: 120 }],
  narrow: ['dungeon', 2000, { fov: 30 }],
  'full-map': ['dungeon', 9000, { minimap: 'full' }],
  'full-map-ascii': ['tower', 6000, { minimap: 'full', colors: 'ascii' }],
  'no-map': ['dungeon', 5000, { minimap: 'off' }],
  elsewhere: ['yard-1', 200, { at: { x: 8.5, y: 5.5, angle: 200, z: 1.5, pitch: -20 } }],
  fight: ['dungeon', 3500, {}],
  'fight-16': ['tower', 4500, { colors: '16' }],
  won: ['dungeon', Infinity, {}],
  'won-ascii': ['tower', Infinity, { colors: 'ascii' }],
  fishing: ['fishing', 200, {}],
  building: ['yard-3', 2500, {}],
  cave: ['cave', 400, {}],
  village: ['village', 400, { colors: '256' }],
  'saved-yard': ['saved-yard', 0, {}],
  'saved-world': ['saved-world', 0, { columns: 120, rows: 36 }],
};

export function frame({ createGame, loadMap, renderFrame }, name) {
  const [played, ticks, view] = FRAMES[name];
  const [map, options, inputs] = GAMES[played];
  const game = createGame(loadMap(map), options);
  for (const input of inputs().slice(0, ticks)) game.step(input);
  return renderFrame(game, view);
}

/** By file: the arguments of `generate`. */
export const GENERATED = Object.fromEntries(
  ['dungeon', 'cave', 'maze', 'town'].flatMap((kind) => [
    [`${kind}-7`, [kind, '--seed', '7']],
    [`${kind}-small`, [kind, '--size', '25x17']],
  ]),
);

export const RECORDINGS = ['dungeon', 'tower', 'building', 'exploring', 'first-jump', 'restart'];
