// Copies of the dungeon, the tower and the town that never change, so that a change to a packaged level moves no
// benchmark figure and breaks no test of the engine.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// The path leads through the package's root, so that it also holds in a benchmark's bundle.
export const fixedPath = (name) => fileURLToPath(new URL(`../../test/fixed-maps/${name}.txt`, import.meta.url));
export const fixedText = (name) => readFileSync(fixedPath(name), 'utf8');
