import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import * as library from '../../src/api/index.ts';
import { unpackMap } from '../../src/app/content.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { folderWith, located, parseMap, png, withToml } from '../support/maps.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const GREEN = png(2, 2, () => 0x00c000);
const MURAL = withToml('legend.a.wall = "art/wall.png"', '@.a');
const frameOf = (map) => library.renderFrame(map).ansi();

test('raycast-term/core bundles for a browser, and runs with nothing of Node', () => {
  const { outputFiles, warnings } = buildSync({
    stdin: { contents: "export * from 'raycast-term/core'", resolveDir: root },
    bundle: true,
    write: false,
    platform: 'browser',
    globalName: 'core',
  });
  expect(warnings).toEqual([]);
  const core = runInNewContext(`${outputFiles[0].text}; core`, {
    TextEncoder,
    TextDecoder,
    atob,
    btoa,
    structuredClone,
  });
  const files = { 'art/wall.png': GREEN };
  expect(core.renderFrame(core.loadMap('dungeon')).ansi()).toBe(frameOf(library.loadMap('dungeon')));
  const frame = core.renderFrame(core.parseMap(MURAL, { files }));
  expect(frame.ansi()).toBe(frameOf(library.loadMap(folderWith({ ...files, map: MURAL })('map'))));
  expect([...frame.png().subarray(1, 4)]).toEqual([...Buffer.from('PNG')]);
  expect(core.parseMap('"a,b",1\n0,0', { file: 'a.csv' }).width).toBe(2);
});

test.each(['esm', 'cjs'])("the main entry works from a user's %s bundle for Node", (format) => {
  const path = folderWith({ 'art/wall.png': GREEN, 'map.txt': MURAL });
  const outfile = path(format === 'esm' ? 'app.mjs' : 'app.cjs');
  const contents = `import { loadMap, play, renderFrame, serve } from 'raycast-term';
    for (const name of ['town', 'map.txt']) process.stdout.write(renderFrame(loadMap(name)).ansi());
    const [, , job] = process.argv;
    const tell = ({ message }) => console.log(message);
    if (job === 'play') play(loadMap('town'), { input: process.stdin, output: process.stdout }).catch(tell);
    else if (job) serve(loadMap('town'), { port: 0, hostKey: 'key', web: job === 'web' ? 0 : undefined }).then((server) => server.close(), tell);`;
  buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'error',
  });
  const env = { XDG_STATE_HOME: path('.'), XDG_CONFIG_HOME: path('.') };
  const run = (...args) =>
    execFileSync(process.execPath, [outfile, ...args], { cwd: path('.'), encoding: 'utf8', env });
  const expected = frameOf(library.loadMap('town')) + frameOf(library.loadMap(path('map.txt')));
  expect(run()).toBe(expected);
  // Playing and hosting load packages that cannot be bundled, from wherever they are installed.
  mkdirSync(path('node_modules'));
  const install = (name) => symlinkSync(`${root}node_modules/${name}`, path(`node_modules/${name}`));
  install('ssh2');
  for (const job of ['play', 'serve'])
    expect(run(job).replace(expected, '')).toMatch(/^Cannot find module 'terminal-kit'[\n -~]*$/);
  install('terminal-kit');
  expect(run('serve')).toBe(expected);
  expect(run('web')).toContain('leave raycast-term out of the bundle');
});

test("a map's id is the SHA-256 of its walls and its text, whatever the line endings", () => {
  const id = createHash('sha256').update('#\n#é@\n###').digest('hex').slice(0, 16);
  expect(parseMap('\ufeff#é@\r\n###\r\n', { walls: '#' }).id).toBe(id);
});

test('a pack holds all that a map was made from, and nothing of where that was', () => {
  const path = folderWith({
    'manifests/manifest.json': '[{ "name": "ivy", "src_directory": "art", "frame_src_files": ["a.png"] }]',
    'art/a.png': GREEN,
    'levels/walls.csv': 'ivy,,ivy',
    'levels/floors.csv': 'sand,sand,sand',
  });
  const map = loadMap(path('levels/walls.csv'));
  const json = JSON.stringify(packMap(map));
  expect(json).not.toContain('raycast-maps');
  const copy = unpackMap(JSON.parse(json));
  expect([copy.id, copy.problems]).toEqual([map.id, []]);
  expect(new World(copy).materialAt(0, 0, 0).faces[0].mean).toBe(0x00c000);
  expect(new World(copy).materialAt(1, 0, -1).name).toBe('sand');
  for (const each of [loadMap('tower'), parseMap('#$@', { walls: '$' })])
    expect(unpackMap(packMap(each)).id).toBe(each.id);
});

test('a file that a map names by an absolute path is warned of', () => {
  const path = folderWith({ 'wall.png': GREEN });
  const file = JSON.stringify(path('wall.png'));
  const warnings = (toml) => located(parseMap(withToml(toml, '@a'), { file: path('a.txt') }).problems);
  for (const key of ['legend.a.wall', 'legend.a.sprite', 'textures.x', 'sprites.x', 'next'])
    expect(warnings(`${key} = ${file}`)).toEqual([expect.stringMatching(/^2:\d+: .* is an absolute path/)]);
  expect(warnings('legend.a.wall = "wall.png"')).toEqual([]);
});
