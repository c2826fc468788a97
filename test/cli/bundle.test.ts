import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { expect, test } from 'vitest';

const BUNDLE = 'dist/cli/bundle.cjs';

test('V8 accepts the bytecode that the build left', () => {
  const cachedData = readFileSync(`${BUNDLE}.${process.version}-${process.arch}.cache`);
  expect(new Script(readFileSync(BUNDLE, 'utf8'), { cachedData }).cachedDataRejected).toBe(false);
});

test('every dependency in the bundle has its licence there', () => {
  const bundle = readFileSync(BUNDLE, 'utf8');
  const inside = new Set([...bundle.matchAll(/"node_modules\/([^/]+)\//g)].map(([, name]) => name));
  expect(inside).toContain('commander');
  for (const name of inside) expect(bundle.includes(readFileSync(`node_modules/${name}/LICENSE`, 'utf8'))).toBe(true);
});
