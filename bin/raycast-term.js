#!/usr/bin/env node
// From Node 22.8, what one run has compiled is kept for the next.
require('node:module').enableCompileCache?.();
require('../dist/cli/bundle.cjs');
