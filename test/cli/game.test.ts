import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { createGame, parseMap, TICKS_PER_SECOND } from '../../src/api/index.ts';
import { simulationOf } from '../../src/engine/sim/game.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { folderWith, png } from '../support/maps.ts';
import { need } from '../support/programs.ts';
import { BIN, runInPty } from '../support/pty.ts';

const LEVEL = '+++\nname = "Deck"\nangle = 0\nminimap = false\n[legend]\nd = { thing = "drone" }\n+++\n#@$.....d.>#';
const RULE = `{
  id: 'torch',
  keys: { torch: 'l' },
  kinds: { drone: { sprite: 'bat', think: (game, drone) => game.walk(drone.id, game.player, 0.1) } },
  on(event, game) {
    if (event.type === 'key') game.addScore(TICKS_PER_SECOND + Math.floor(9 * game.random()));
    if (event.type === 'key') game.memory('torch', { uses: 0 }).uses++;
  },
  start: (game) => game.memory('torch', { uses: 0 }),
  draw: (game, player, ui) => ui.text(2, 8, 'Uses ' + game.memory('torch').uses + ' </script><!--<script>'),
}`;
const source = (more = '') => `import { defineGame, type Rule } from 'raycast-term';
import { TICKS_PER_SECOND } from 'raycast-term/core';
const torch: Rule = ${RULE};
export default defineGame({ map: 'maps/deck.txt', rules: [torch], ${more} });`;

const project = (code = source(), files = {}) => folderWith({ 'game.ts': code, 'maps/deck.txt': LEVEL, ...files });
const run = (path, ...args) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd: path('.'), encoding: 'utf8', env: { HOME: path('home') } });

function play(path, ...args) {
  const terminal = runInPty(args, { cwd: path('.'), env: { HOME: path('home') } });
  const sees = (text) => expect.poll(() => terminal.emulator.text, { timeout: 30_000 }).toContain(text);
  return { ...terminal, sees };
}

test('render and check use the rules, and paths lead from the game’s file', () => {
  const path = project();
  expect(run(path, 'render', '--game', 'game.ts', '--format', 'text').stdout).toContain('Uses 0');
  expect(run(project(), 'check', '--game', path('game.ts'))).toMatchObject({ status: 0, stderr: '' });
  expect(run(path, 'check', 'maps/deck.txt').stderr).toContain('drone');
  expect(run(path, 'render', '--game', 'game.ts', '--out', 'game.ts').status).not.toBe(0);
  expect(run(path, 'render', 'dungeon', '--game', 'game.ts').status).toBe(2);
});

test('a file that is given as a map is never run', () => {
  const path = folderWith({ 'game.js': "require('node:fs').writeFileSync('ran', '');" });
  run(path, 'check', 'game.js');
  expect(existsSync(path('ran'))).toBe(false);
});

test.each([
  ['export default {\n  map: = 1 }', 'game.ts:2:8: Unexpected "="'],
  ["import './rules.ts';", 'rules.ts:2:7: early'],
  [source().replace('start: (game) =>', 'start: (game) => game.nothing() &&'), 'game.ts:11:25: game.nothing is not'],
  [source().replace('start: (game) =>', "start: (game) => game.spawn('nobody', game.map.start) &&"), 'game.ts:11:25: '],
  ['export const game = {};', 'game.ts: it has no default export'],
  [source("titel: 'x'"), 'did you mean "title"'],
  [source().replace('start:', 'strat:'), 'game.ts: the rule "torch"'],
  [source("image: 'none.png'"), 'its image none.png cannot be read'],
  ["export default { map: 'maps/campaign.toml' };", 'its map maps/campaign.toml does not exist'],
])('a mistake is shown with its place, and no stack: %#', (code, message) => {
  const path = project(code, { 'rules.ts': "// A comment\nthrow new Error('early');" });
  const { status, stderr } = run(path, message.includes('image') ? 'check' : 'render', '--game', 'game.ts');
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('without esbuild, it says what to install', () => {
  const path = project();
  for (const part of ['bin', 'dist/cli', 'package.json'])
    cpSync(new URL(`../../${part}`, import.meta.url), path(`engine/${part}`), { recursive: true });
  const args = [path('engine/bin/raycast-term.js'), 'render', '--game', path('game.ts')];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8', env: {} }).stderr).toMatch(/npm install .*esbuild\n$/);
});

test('export warns of rules that it leaves out, and refuses code that a page cannot run', () => {
  const path = project(`import 'node:fs';\n${source()}`, { 'maps/plain.txt': '#@.#' });
  expect(run(path, 'export', 'maps/plain.txt', '--out', 'a.html')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: .*leaves out the rules .*--game game\.ts/),
  });
  expect(run(path, 'export', '--game', 'game.ts', '--out', 'a.html').stderr).toMatch(/^game.ts:1:8: .*node:fs/);
});

test('a game has its own title and keys, and its run and recording open only with its rules', async () => {
  const path = project(source("title: 'Night Shift', subtitle: 'Nobody is on duty', about: 'Made at night.'"));
  const first = play(path, '--game', 'game.ts');
  await first.sees('New game');
  expect(first.emulator.text).toMatch(/Nobody is on duty[\s\S]*Night Shift[\s\S]*About/);
  expect(first.emulator.text).not.toMatch(/raycast|t {2}e {2}r {2}m|descent|Records/);
  first.type('\x1b[B\x1b[B\r');
  await first.sees('Keys…');
  first.type('\x1b[B\r');
  await first.sees('Torch');
  first.type('\x1b[F');
  await first.sees('Undo all');
  expect(first.emulator.text).not.toMatch(/block|built|Chat|Attack|Map/);
  first.type('\x03');
  await first.exited;

  const second = play(path, '--game', 'game.ts', '--record', 'run.rec', '--at', '2.5,0.5,0');
  await second.sees('Uses 0');
  second.type('l');
  await second.sees('Uses 1');
  second.type('\x03');
  expect(await second.exited).toBe(0);
  expect(second.emulator.text).toContain('raycast-term --game game.ts --continue');

  const bare = play(path, '--continue');
  expect(await bare.exited).toBe(1);
  expect(bare.emulator.text.replaceAll('\n', '')).toMatch(/Night Shift.*--game/);
  await play(path, '--game', 'game.ts', '--continue').sees('Uses 1');
  writeFileSync(path('game.ts'), source().replace("id: 'torch'", "id: 'lamp'"));
  const changed = play(path, '--game', 'game.ts', '--continue');
  expect(await changed.exited).toBe(1);

  writeFileSync(path('game.ts'), source());
  expect(readFileSync(path('run.rec'), 'utf8')).not.toContain('game.ts');
  expect(run(path, 'replay', 'run.rec')).toMatchObject({ status: 1, stderr: expect.stringContaining('--game') });
  expect(JSON.parse(run(path, 'replay', 'run.rec', '--game', 'game.ts', '--json').stdout).divergedAt).toBeNull();
});

test('--watch reloads the map with the rules, and a rule that throws gives the terminal back', async () => {
  const path = project(
    source().replace("if (event.type === 'key')", "if (event.type === 'key') throw new Error('flat');\n$&"),
  );
  const { sees, type, exited, emulator } = play(path, '--game', 'game.ts', '--watch');
  await sees('Uses 0');
  writeFileSync(path('maps/deck.txt'), LEVEL.replace('angle = 0', 'goal = "Find the fuse"'));
  await sees('Find the fuse');
  type('l');
  expect(await exited).toBe(1);
  expect(emulator.text).toMatch(/game.ts:8:\d+: flat/);
});

test('a server plays the rules under the game’s title, and shows the place of a crash', async () => {
  const path = project(source("title: 'A <b> game'").replace('start:', "tick() { throw new Error('late'); },\nstart:"));
  const args = [BIN, 'serve', '--game', 'game.ts', '--port', '0', '--web', '0'];
  const server = spawn(process.execPath, args, { cwd: path('.'), env: { HOME: path('home') } });
  onTestFinished(() => void server.kill());
  const closed = once(server, 'close');
  let output = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (data) => {
      output += data;
    });
  await expect.poll(() => output, { timeout: 30_000 }).toContain('Ctrl-C');
  const [url] = /http:\S+/.exec(output);
  expect(await (await fetch(url)).text()).toContain('<title>A &lt;b> game</title>');
  play(path, 'join', url);
  expect((await closed)[0]).toBe(1);
  expect(output).toMatch(/game.ts:11:\d+: late/);
  expect(output).not.toMatch(/^\s+at /m);
});

test('the page has the title, one engine, and the same hash as Node', async () => {
  const executablePath = need('chromium');
  const path = project(source("title: 'Night Shift', image: 'title.png'"), { 'title.png': png(8, 2, () => 0xff0000) });
  expect(run(path, 'export', '--game', 'game.ts', '--out', 'game.html').stderr).toBe('');
  const html = readFileSync(path('game.html'), 'utf8');
  expect(html).not.toContain(path('.'));
  expect(JSON.parse(/"application\/json">(.*?)<\/script>/.exec(html)[1]).game.code.length).toBeLessThan(2000);

  const rule = new Function('TICKS_PER_SECOND', `return ${RULE}`)(TICKS_PER_SECOND);
  const game = createGame(parseMap(LEVEL, { rules: [rule], file: 'deck.txt' }), { recorded: true });
  game.step({ actions: ['torch'], walk: 1 }, 70);

  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path('game.html')).href);
  await page.getByRole('button', { name: 'New game' }).click();
  expect(await page.title()).toBe('Night Shift');
  await page.waitForFunction(() => globalThis.raycastTerm.now()?.ticks > 0);
  expect(await page.evaluate((text) => globalThis.raycastTerm.replay(text), game.recording())).toMatchObject({
    hash: hashGame(simulationOf(game)),
    score: game.score,
    divergedAt: null,
  });
});
