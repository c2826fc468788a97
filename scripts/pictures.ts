// Remakes the pictures of the README and the docs, with the built command and ImageMagick.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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
  'station.png': 'render --game examples/station/game.ts --size 160x48 --scale 4',
  'half.png': 'render dungeon --view-only --scale 6',
  'sextant.png': 'render dungeon --view-only --scale 6 --detail sextant',
  'octant.png': 'render dungeon --view-only --scale 6 --detail octant',
  // The same window at 6×12 pixels a cell.
  'pixels.png': 'render dungeon --view-only --size 480x144',
  'play.gif': 'replay test/walkthroughs/dungeon.rec --from 0 --to 9.5 --size 120x36 --scale 4',
};

// The README's one block of plain text is a frame.
const TEXT_FRAME = 'render test/fixed-maps/dungeon.txt --at 24.9,28.5,22 --size 80x20 --view-only --format text';
const text = execFileSync(process.execPath, ['bin/raycast-term.js', ...TEXT_FRAME.split(' ')], { encoding: 'utf8' });
const block = `\`\`\`text\n${text.replace(/ +$/gm, '').replace(/^\n+|\n+$/g, '')}\n\`\`\``;
writeFileSync(
  'README.md',
  readFileSync('README.md', 'utf8').replace(/```text\n[^`]*```/, () => block),
);

mkdirSync(FOLDER, { recursive: true });
for (const [name, command] of Object.entries(COMMANDS)) {
  const file = `${FOLDER}/${name}`;
  // The command would keep a picture from another checkout as a backup.
  rmSync(file, { force: true });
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

// The layout of a sprite sheet: the station's suit, with its columns and rows labelled.
const VIEWS = ['0 front', '1', '2 facing left', '3', '4 back', '5', '6 facing right', '7'];
const ROWS = ['stand = [0]', 'walk = [1]', 'attack = [2]'];
const labels = [
  ...VIEWS.map((label, i) => `text ${116 + 128 * i},22 '${label}'`),
  ...ROWS.map((label, i) => `text 8,${100 + 128 * i} '${label}'`),
];
const boxes = ROWS.flatMap((_, y) =>
  VIEWS.map((_, x) => `rectangle ${110 + 128 * x},${32 + 128 * y} ${238 + 128 * x},${160 + 128 * y}`),
);
execFileSync('convert', [
  ...'examples/station/art/suit.png -sample 200% -background #303844 -extent 1142x424-110-32 -alpha remove'.split(' '),
  ...['-font', 'DejaVu-Sans', '-pointsize', '15', '-fill', 'white', '-draw', labels.join(' ')],
  ...['-fill', 'none', '-stroke', '#8090a0', '-draw', boxes.join(' '), '-strip', `${FOLDER}/sprite-sheet.png`],
]);
