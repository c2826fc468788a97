// tsc has made the library. This makes what bin/raycast-term.js runs: the command as one function, and its bytecode.

import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { bundle } from './bundle.ts';

const BUNDLE = 'dist/cli/bundle.cjs';
bundle("import './src/cli/main.ts'", BUNDLE, ['(function (require, __filename) {', '})']);

// V8 compiles a function when it is first called, unless told otherwise. It refuses bytecode made under other flags.
setFlagsFromString('--no-lazy');
const script = new Script(readFileSync(BUNDLE, 'utf8'));
setFlagsFromString('--lazy');
writeFileSync(`${BUNDLE}.${process.version}-${process.arch}.cache`, script.createCachedData());
