import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from './support/maps.ts';

const root = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// Without a parser for TypeScript, dependency-cruiser finds nothing and passes.
test('the check of imports reads TypeScript, and refuses all that is not listed', () => {
  const path = folderWith({
    'src/core/world/a.ts': "import type { B } from './b.ts';\nexport type A = B[];",
    'src/core/world/b.ts': "import type { A } from './a.ts';\nexport interface B { readonly a: A }",
    'src/core/world/disk.ts': "export { readFileSync } from 'node:fs';",
    'src/core/sim/calls/change.ts': 'export const set = (): void => {};',
    'src/core/rules/allowed.ts': "export { set } from '../sim/calls/change.ts';",
    'src/core/render/writes.ts': "export { set } from '../sim/calls/change.ts';",
    'src/core/unlisted/new.ts': "export type { A } from '../world/a.ts';",
  });
  const args = [
    root('node_modules/dependency-cruiser/bin/dependency-cruise.mjs'),
    '-c',
    root('.dependency-cruiser.cjs'),
    'src',
  ];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: path('.'),
    env: { NO_COLOR: '1' },
    encoding: 'utf8',
  });
  expect(status).toBe(4);
  expect(stdout.match(/(?<=error )\S+: \S+/g).sort()).toEqual([
    'no-cycle: src/core/world/a.ts',
    'not-in-allowed: src/core/render/writes.ts',
    'not-in-allowed: src/core/unlisted/new.ts',
    'not-in-allowed: src/core/world/disk.ts',
  ]);
});

test('fishing is its folder and its row, apart from the maps that use it and a key of the map format', () => {
  const naming = readdirSync(root('src'), { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.startsWith('core/rules/fishing/') && !file.includes('.generated.'))
    .flatMap((file) =>
      (
        readFileSync(root(`src/${file}`), 'utf8').match(
          /.*(fish|bobber|tether|foam|hand-rod|(?<!shape.*)["']rod["']).*/gi,
        ) ?? []
      ).map((line) => `${file}: ${line.trim()}`),
    );
  expect(naming.sort()).toEqual([
    `core/maps/generate/town.ts: r: '{ thing = "rod" }',`,
    'core/rules/index.ts: fishing,',
    "core/rules/index.ts: import { fishing } from './fishing/fishing.ts';",
    "core/world/material.ts: export const WATER_KEY = 'fish';",
  ]);
});
