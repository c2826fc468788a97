// Remakes the README's pictures and its animation with the built command.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { pack } from '../dist/engine/cells/pack.js';
import { cellGeometry, Picture } from '../dist/engine/cells/picture.js';
import { encodePng } from '../dist/engine/cells/png.js';
import { rasterize } from '../dist/engine/cells/raster.js';
import { Screen } from '../dist/engine/ui/screen.js';
import { readRecording } from '../dist/hosts/node/recorder.js';
import { playBack } from '../src/app/content.ts';

const FOLDER = 'docs/pictures';
const MOST_BYTES = 2_000_000;

const COMMANDS = {
  'dungeon.png': 'render dungeon --size 160x48 --scale 5',
  'tower.png': 'render tower --size 120x36 --scale 4',
  'town.png': 'render town --size 120x36 --scale 4',
  'half.png': 'render dungeon --view-only --scale 6',
  'sextant.png': 'render dungeon --view-only --scale 6 --detail sextant',
  'octant.png': 'render dungeon --view-only --scale 6 --detail octant',
  // The same window at 6×12 pixels a cell.
  'pixels.png': 'render dungeon --view-only --size 480x144',
  'play.gif': 'replay test/walkthroughs/dungeon.rec --from 6.5 --to 16 --size 120x36 --scale 4',
};

// The README's one block of plain text is a frame.
const TEXT_FRAME = 'render dungeon --at 24.9,28.5,22 --size 80x20 --view-only --format text';
const text = execFileSync(process.execPath, ['bin/raycast-term.js', ...TEXT_FRAME.split(' ')], { encoding: 'utf8' });
const block = `\`\`\`text\n${text.replace(/ +$/gm, '').replace(/^\n+|\n+$/g, '')}\n\`\`\``;
writeFileSync(
  'README.md',
  readFileSync('README.md', 'utf8').replace(/```text\n[^`]*```/, () => block),
);

mkdirSync(FOLDER, { recursive: true });
for (const [name, command] of Object.entries(COMMANDS)) {
  const file = `${FOLDER}/${name}`;
  execFileSync(process.execPath, ['bin/raycast-term.js', ...command.split(' '), '--out', file], { stdio: 'inherit' });
  const { size } = statSync(file);
  if (size >= MOST_BYTES) throw new Error(`${file} has ${size} bytes, which is too many for a README`);
  console.log(`${file}: ${Math.round(size / 1000)} KB`);
}

// No command draws the map of a game in progress.
const walkthrough = readRecording('test/walkthroughs/dungeon.rec');
const { game } = playBack(walkthrough).seek(Math.round(0.62 * walkthrough.ticks));
const map = new Picture(cellGeometry(110, 44));
new Screen().draw(map, game, game.players[0], { minimap: 'full', paused: true }, game.ticks);
writeFileSync(`${FOLDER}/map.png`, encodePng(rasterize(pack(map), { colors: 'truecolor', blocks: 'both' }, 6)));
