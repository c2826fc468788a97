// tsc has made the library. This makes what bin/raycast-term.js runs: the command as one function, and its bytecode.

import { spawnSync } from 'node:child_process';
import { bundle } from './bundle.ts';

const BUNDLE = 'dist/cli/bundle.cjs';
bundle("import './src/cli/main.ts'", BUNDLE, ['(function (require, __filename) {', '})']);
// The command runs without bytecode too, so a failure here does not fail an install. A test looks for the result.
spawnSync(process.execPath, ['scripts/rehearse.cjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
