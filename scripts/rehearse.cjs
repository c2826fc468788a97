// Plays the bundled command for one frame, until its empty input ends, and keeps the bytecode that V8 made on the way.
// Bytecode for all of it would take longer to load than it saves.
const { readFileSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = require.resolve('../dist/cli/bundle.cjs');
const script = new Script(readFileSync(filename, 'utf8'), { filename });
process.stdin.isTTY = process.stdout.isTTY = true;
process.env = { COLORTERM: 'truecolor' };
process.on('exit', () => {
  writeFileSync(`${filename}.${process.version}-${process.arch}.cache`, script.createCachedData());
});
script.runInThisContext()(require, filename);
