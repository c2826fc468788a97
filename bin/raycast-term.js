#!/usr/bin/env node
// From Node 22.8, what one run has compiled is kept for the next.
module.constructor.enableCompileCache?.();
// A file's name alone, or nothing, needs no parser and no other command, and starts sooner without them.
const words = process.argv.slice(2);
if (words.length <= 1 && words.every((word) => /^(?!-).*[./]/.test(word))) require('../dist/cli/play.cjs');
else require('../dist/cli/bundle.cjs');
