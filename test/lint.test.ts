import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from './support/maps.ts';

const root = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// Without a parser for TypeScript, dependency-cruiser finds nothing and passes.
test('the check of imports reads TypeScript, and refuses all that is not listed', () => {
  const path = folderWith({
    'src/engine/world/a.ts': "import type { B } from './b.ts';\nexport type A = B[];",
    'src/engine/world/b.ts': "import type { A } from './a.ts';\nexport interface B { readonly a: A }",
    'src/engine/world/disk.ts': "export { readFileSync } from 'node:fs';",
    'src/engine/sim/calls/change.ts': 'export const set = (): void => {};',
    'src/app/allowed.ts': "export { set } from '../engine/sim/calls/change.ts';",
    'src/engine/render/writes.ts': "export { set } from '../sim/calls/change.ts';",
    'src/unlisted/new.ts': "export type { A } from '../engine/world/a.ts';",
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
    'no-cycle: src/engine/world/a.ts',
    'not-in-allowed: src/engine/world/disk.ts',
    'not-in-allowed: src/unlisted/new.ts',
    'only-reads-the-game: src/engine/render/writes.ts',
  ]);
});

test('no two types in the source share a name', () => {
  const files = readdirSync(root('src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const declared = files.flatMap(
    (file) =>
      readFileSync(root(`src/${file}`), 'utf8').match(/(?<=^(export )?(abstract )?(interface|class|type) )\w+/gm) ?? [],
  );
  expect(declared).toContain('Game');
  expect(declared.filter((name, i) => declared.indexOf(name) !== i)).toEqual([]);
});
