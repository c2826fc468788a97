// The fishing and versus folders are copied, as they are, into a project that has only the package as it ships.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { folderWith } from '../support/maps.ts';

const root = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const MAIN = `
import { createGame, type Game, loadMap, parseMap, type Rule } from 'raycast-term/core';
import { fishing } from './fishing/fishing.ts';
import { versus } from './versus/versus.ts';

declare const console: { log(text: string): void };

const POND = '+++\\nangle = 0\\ntools = ["rod"]\\n[legend]\\n"~" = { floor = "water" }\\n+++\\n#@.~~~~#';

function fish(rules: Rule[]): Game {
  const game = createGame(parseMap(POND, { rules })).step({ attack: true });
  while (!game.messages.join().includes('A bite') && game.ticks < 600) game.step();
  return game.step({ attack: true });
}

const fight = (rules: Rule[]): Game => createGame(loadMap('arena'), { rules }).step({}, 1800);

const results = ([[fish, fishing], [fight, versus]] as const).map(([play, rule]) => {
  const [builtin, copy, without] = [[], [rule], [{ id: rule.id, tools: rule.tools, tick() {} }]].map(play);
  const scores = copy.players.map(({ own }) => own?.score ?? copy.score);
  return { scores, isSame: copy.hash() === builtin.hash(), playsWithout: without.hash() === builtin.hash() };
});
console.log(JSON.stringify(results));
`;

test('the fishing and versus folders compile in another project, and play as the built-in ones do', () => {
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    lib: ['es2023'],
    types: [],
    rewriteRelativeImportExtensions: true,
    rootDir: '.',
    outDir: 'out',
  };
  const path = folderWith({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': MAIN,
  });
  for (const file of ['package.json', 'dist/library', 'dist/types']) {
    cpSync(root(file), path(`node_modules/raycast-term/${file}`), { recursive: true });
  }
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(root(`node_modules/${name}`), path(`node_modules/${name}`));
  }
  for (const folder of ['fishing', 'versus']) cpSync(root(`src/game/${folder}`), path(folder), { recursive: true });

  const run = (file, ...args) => execFileSync(file, args, { cwd: path('.'), encoding: 'utf8' });
  expect(run(root('node_modules/.bin/tsc'))).toBe('');
  const [fishing, versus] = JSON.parse(run(process.execPath, 'out/main.js'));
  expect([fishing, versus]).toMatchObject(Array(2).fill({ isSame: true, playsWithout: false }));
  expect(fishing.scores[0]).toBeGreaterThan(0);
  expect(versus.scores).toHaveLength(4);
  expect(Math.max(...versus.scores)).toBeGreaterThan(0);
});
