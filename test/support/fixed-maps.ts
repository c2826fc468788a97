// Copies of the dungeon, the tower and the town that never change, so that a change to a packaged level moves no
// benchmark figure and breaks no test of the engine.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const fixedPath = (name) => fileURLToPath(new URL(`../fixed-maps/${name}.txt`, import.meta.url));
export const fixedText = (name) => readFileSync(fixedPath(name), 'utf8');
