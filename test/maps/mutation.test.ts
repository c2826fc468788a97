import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findWarnings, summarize } from '../../src/engine/maps/check/inspect.ts';
import { MapError, showProblem } from '../../src/engine/maps/problems.ts';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { folderWith, png } from '../support/maps.ts';

const FILES = {
  'native.txt': `+++
name = "A"
sky = { zenith = "#123" }
changes = [[1, 1, 0, "air"]]
[light]
radius = 9
[textures]
t = { file = "a.png", tile = [1, 0], size = 2, frames = 2 }
[sprites]
s = { file = "a.png", views = 2, frames = 2, walk = [1] }
[legend]
T = { wall = { sides = "t", top = "#fff" }, height = 1.5, above = ["roof"] }
"=" = { thin = true, levels = [0, 1] }
L = { door = true, key = "gold", headroom = 2 }
s = { sprite = "s", health = 3, says = ["a"], lift = 2 }
+++
#T##=#
#@kL>s
+++ level 2
 ..$`,
  'plain.txt': 'Level one\n5 3\n#####\n#P >#\n#####',
  'numbers.txt': '4 3\n1 12 1 1\n1 0 0 1\n1 1 1 1',
  'array.txt': 'map = [\n  [1, 1, 1], // top\n  [1, 0, 1],\n  [1, 1, 1]]',
  'strings.txt': '["####", "#@>#", "####"]',
  'walls.csv': 'keep,keep,"keep"\nkeep,,pond\nkeep,keep,keep',
  'floors.csv': 'keep;keep;keep\n;keep;pond\nkeep',
  'manifest.json':
    '{ "data": [{ "name": "keep", "src_directory": ".", "frame_src_files": ["a.png"], "frame_duration": 1, "collision_mode": "0b010" }] }',
  'scene.cub': 'NO a.xpm\nSO a.png\nWE a.png\nEA a.xpm\nS a.png\nF 1,2,3\nC 4,5,6\n\n11111\n1N2D1\n11111',
  'a.xpm': '/* XPM */\nstatic char *a[] = {\n"2 2 2 1",\n"  c None",\n". c #123456",\n" .",\n". "};',
  'a.png': png(4, 4, (x, y) => x * 60 + y),
  'a.tmx': `<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2">
<tileset firstgid="1" source="a.tsx"/><group name="walls"><layer width="3" height="2"><data encoding="csv">1,2,1,0,0,0</data></layer></group>
<objectgroup><object gid="3" x="2" y="4" width="2" height="2"><properties><property name="on-use" value="[{open='door'}]"/></properties></object></objectgroup></map>`,
  'a.tsx':
    '<tileset tilewidth="2" tileheight="2" columns="2"><image source="a.png"/><tile id="1" type="door"/></tileset>',
  ...Object.fromEntries(
    [
      'tiled.tmj',
      'tiled-base64-zlib.tmx',
      'level.ldtk',
      'white-walls.png',
      'flat-string.json',
      'donjon.tsv',
      'sokoban.xsb',
    ].map((name) => [name, readFileSync(new URL(`kinds/${name}`, import.meta.url))]),
  ),
};
const READ_BY = {
  'floors.csv': 'walls.csv',
  'manifest.json': 'walls.csv',
  'a.xpm': 'scene.cub',
  'a.tsx': 'a.tmx',
  'a.png': 'native.txt',
};

const PIECES = [
  ...'\n\t ,;"\'[]{}=#@.019-D\\\x1b\xff',
  '',
  '',
  '+++',
  '\n\n',
  '1e9',
  'nan',
  'false',
  'null',
  '__proto__',
  'constructor',
];
const edits = fc.array(
  fc.tuple(fc.nat(9999), fc.constantFrom(0, 0, 1, 1, 2, 5, 20, 9999), fc.constantFrom(...PIECES)),
  { minLength: 1, maxLength: 3 },
);

test.each(Object.keys(FILES))(
  'any damage to %s gives a map or a located error',
  (name) => {
    const path = folderWith(FILES);
    const file = path(READ_BY[name] ?? name);
    expect(loadMap(file).walls).toBeGreaterThan(0);
    const original = Buffer.from(FILES[name]).toString('latin1');
    const survives = (changes) => {
      const damaged = changes.reduce((text, [place, length, piece]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + piece + text.slice(at + length);
      }, original);
      writeFileSync(path(name), damaged, 'latin1');
      let problems = [];
      try {
        const map = loadMap(file);
        const world = new World(map);
        expect(world.contains(map.start.x, map.start.y)).toBe(true);
        for (const { kind } of map.things) if (kind.sprite) spriteOf({ map, content: map.content }, kind.sprite);
        expect(summarize(map, 0)).not.toMatch(/[^\P{Cc}\n]/u);
        problems = findWarnings(map);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        expect(error.problems.length).toBeGreaterThan(0);
        problems = error.problems;
      }
      for (const problem of problems) {
        expect(
          problem.line >= 1 && problem.column >= 1 && problem.column <= problem.text.length + 1,
          showProblem(problem),
        ).toBe(true);
        expect(showProblem(problem)).not.toMatch(/[^\P{Cc}\n]|undefined|NaN/u);
      }
    };
    fc.assert(fc.property(edits, survives), { seed: 5, numRuns: 100 });
  },
  60_000,
);
