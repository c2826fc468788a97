// tsc has made the library. This makes what bin/raycast-term.js runs: the command as one function, and its bytecode.

import { execFileSync } from 'node:child_process';
import { bundle } from './bundle.ts';

const BUNDLE = 'dist/cli/bundle.cjs';
bundle("import './src/cli/main.ts'", BUNDLE, ['(function (require, __filename) {', '})']);
execFileSync(process.execPath, ['scripts/rehearse.cjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
