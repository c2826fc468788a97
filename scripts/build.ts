// tsc has made the library. This makes what bin/raycast-term.js runs: the command as one function, and its bytecode.

import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { bundle } from './bundle.ts';

const BUNDLE = 'dist/cli/bundle.cjs';
bundle("import './src/cli/main.ts'", BUNDLE, ['(function (require, __filename) {', '})']);
// V8 would take old bytecode for new source of the same length.
for (const file of readdirSync('dist/cli')) if (file.endsWith('.cache')) rmSync(`dist/cli/${file}`);
// The command runs without bytecode too, so a failure here does not fail an install. A test looks for the result.
spawnSync(process.execPath, ['scripts/rehearse.cjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
