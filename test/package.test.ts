import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { spawnInPty } from './support/pty.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'raycast-term-user-'));
const write = (name, text) => writeFileSync(join(project, name), text);
const bin = (name) => join(project, 'node_modules/.bin', name);
const run = (file, args, env = {}) =>
  execFileSync(file, args, { cwd: project, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } });

const manual = ['library', 'rules', 'api'].map((page) => readFileSync(join(root, `docs/${page}.md`), 'utf8')).join('');
const examples = (fence) =>
  [...manual.matchAll(new RegExp(`\`\`\`${fence}\n([^]*?)\`\`\``, 'g'))].map(([, code]) => code);

beforeAll(() => {
  // Other tests are running from dist/, so it is packed as it is and not built again.
  const [{ filename }] = JSON.parse(run('npm', ['pack', '--json', '--ignore-scripts', root]));
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const tools = ['vitest', 'typescript'].map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
  write('package.json', '{ "type": "module" }');
  run('npm', ['install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund', `./${filename}`, ...tools]);
}, 240_000);

afterAll(() => rmSync(project, { recursive: true }));

test('the installed command plays the packaged dungeon', async () => {
  const { emulator, type, exited } = spawnInPty(bin('raycast-term'), ['maps/dungeon.txt'], { cwd: project });
  await expect.poll(() => emulator.text, { timeout: 30_000 }).toContain('? help');
  type('\x03');
  expect(await exited).toBe(0);
});

test('the package ships its changelog, and no module or declaration that its entries do not lead to', () => {
  const installed = join(project, 'node_modules/raycast-term');
  const read = (path) => readFileSync(join(installed, path), 'utf8');
  const { version, bin, exports } = JSON.parse(read('package.json'));
  expect(read('CHANGELOG.md')).toContain(`## ${version}\n`);
  const entries = [...Object.values(bin), ...Object.values(exports).flatMap(Object.values)];
  const reached = new Set(entries.map((path) => join(path)));
  for (const file of reached) {
    const paths = read(file).matchAll(/(?:from |import ?\(?|require\(|__filename\+)['"](?:\/\.)?(\.\.?\/.+?)['"]/g);
    for (const [, path] of paths) reached.add(join(dirname(file), path.replace(/\.ts$/, '.d.ts')));
  }
  const shipped = readdirSync(installed, { recursive: true }).filter((path) =>
    /^(bin|dist)\/(?!page).*\.c?[jt]s$/.test(path),
  );
  expect(shipped.sort()).toEqual([...reached].sort());
});

test('the manual’s examples run as written', () => {
  const outputs = examples('js').map((code) => {
    write('example.js', code);
    return run(process.execPath, ['example.js']);
  });
  expect(outputs).toEqual([
    run(bin('raycast-term'), ['render', 'dungeon']),
    'lost\n',
    'true false\n',
    expect.stringMatching(/^ssh -p \d+ /),
    '95\ntrue\n',
    'Use some charge?\ntrue\n',
    'true\n100\n',
  ]);
});

test('the manual’s snapshot test fails in CI until its snapshot is made', () => {
  write('door.test.js', examples('js test')[0]);
  expect(() => run(bin('vitest'), ['run'], { CI: 'true' })).toThrow(/is missing/);
  run(bin('vitest'), ['run', '-u']);
  expect(readdirSync(join(project, '__snapshots__/door.test.js.frames'))).toContainEqual(
    expect.stringMatching(/\.png$/),
  );
  expect(run(bin('vitest'), ['run'], { CI: 'true', NO_COLOR: '1' })).toContain('2 passed');
});

test('the manual’s test for node:test writes its picture, and then holds the frame to it', () => {
  const [code] = examples('js node-test');
  write('frame.js', code);
  expect(() => run(process.execPath, ['frame.js'], { CI: 'true' })).toThrow();
  for (const CI of ['', 'true']) expect(run(process.execPath, ['frame.js'], { CI })).toMatch(/pass 1/);
  write('frame.js', code.replace("loadMap('dungeon')", "loadMap('town')"));
  expect(() => run(process.execPath, ['frame.js'])).toThrow(
    expect.objectContaining({ stdout: expect.stringContaining('frames/dungeon.diff.png') }),
  );
});

test('the types accept the examples and refuse a mistake', () => {
  write('good.ts', examples('js test')[0]);
  write(
    'bad.ts',
    "import { loadMap, renderFrame } from 'raycast-term';\nrenderFrame(loadMap('town'), { colors: 'pink' });",
  );
  const check = (file) =>
    run(bin('tsc'), [
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--skipLibCheck',
      String(file === 'good.ts'),
      file,
    ]);
  expect(check('good.ts')).toBe('');
  expect(() => check('bad.ts')).toThrow(
    expect.objectContaining({ stdout: expect.stringMatching(/^bad.ts.*"pink".*\n$/) }),
  );
});

test('importing gives only what the manual describes, and loads no dependency', () => {
  write(
    'import.js',
    `import { createRequire } from 'node:module';
    const listeners = () => process.eventNames().map(String).join();
    const before = listeners();
    const library = await import('raycast-term');
    console.log(JSON.stringify([Object.keys(library), Object.keys(createRequire(import.meta.url).cache), listeners() === before]));`,
  );
  expect(JSON.parse(run(process.execPath, ['import.js']))).toEqual([
    `ATTACK_TICKS Canvas EYE FULL_HEALTH MAX_AMMO MAX_ARMOR NEVER PLAYER_COLORS Random TICKS_PER_SECOND TURN_RATE Texture
    art computeFov createFrameWriter createGame defineGame generateMap hash isPlayer loadMap math parseMap play renderFrame replay serve terrain`.split(
      /\s+/,
    ),
    [],
    true,
  ]);
});
