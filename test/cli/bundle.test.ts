import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { expect, test } from 'vitest';

const BUNDLE = 'dist/cli/bundle.cjs';
const bundle = readFileSync(BUNDLE, 'utf8');
/** Long lines are folded, also inside strings. */
const unfolded = bundle.replaceAll('\\\n', '');

test('V8 accepts the bytecode that the build left', () => {
  const cachedData = readFileSync(`${BUNDLE}.${process.version}-${process.arch}.cache`);
  expect(new Script(bundle, { cachedData }).cachedDataRejected).toBe(false);
});

test('every dependency in the bundle has its licence there', () => {
  const inside = new Set([...unfolded.matchAll(/"node_modules\/([^/]+)\//g)].map(([, name]) => name));
  expect(inside).toContain('commander');
  for (const name of inside) expect(bundle.includes(readFileSync(`node_modules/${name}/LICENSE`, 'utf8'))).toBe(true);
});

test('only what loads ssh2 is wrapped to run later, which would slow the engine', () => {
  const wrapped = [...unfolded.matchAll(/"src\/([^"]+)"\(/g)].map(([, file]) => file);
  expect(wrapped).toContain('ssh/connection.ts');
  expect(wrapped.filter((file) => !/^ssh\/|^play\/names|^world\/text/.test(file))).toEqual([]);
});
