#!/usr/bin/env node
// Runs the bundled command, from the bytecode that the build left for this very Node if there is any.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = require.resolve('../dist/cli/bundle.cjs');
const cache = `${filename}.${process.version}-${process.arch}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(require, filename);
