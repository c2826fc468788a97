// Compiles maps/ into a module, so that the packaged maps need no disk: in a browser, or in a user's bundle.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const folder = new URL('../maps/', import.meta.url);
const names = readdirSync(folder).filter((name) => /\.(?:txt|toml)$/.test(name));
const texts = Object.fromEntries(names.sort().map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]));
writeFileSync(
  new URL('../src/game/maps.generated.ts', import.meta.url),
  `// Written by scripts/embed-maps.ts.\nexport const PACKAGED: Readonly<Record<string, string>> = ${JSON.stringify(texts, null, 2)};\n`,
);

/** As vitest's global set-up, this module has done its work by being imported. */
export function setup(): void {}
