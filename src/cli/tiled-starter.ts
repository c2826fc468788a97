// A Tiled map to start from, with the built-in textures and things as its tileset.

import { CONTENT } from '../app/content.ts';
import { encodePng } from '../engine/cells/png.ts';
import { blue, green, red } from '../engine/world/color.ts';
import { mipStart, type Texture } from '../engine/world/texture.ts';

const BITS = 5;
const SIDE = 1 << BITS;
const COLUMNS = 12;

type Properties = Readonly<Record<string, string | number | boolean>>;

interface StarterTile {
  readonly name: string;
  readonly picture?: Texture;
  readonly properties: Properties;
}

/** What a texture is usually for, besides a plain wall or floor. */
function usualKeys(name: string): Properties {
  const [, door, key] = /^(door)(?:-(red|blue|green|gold))?$/.exec(name) ?? [];
  if (door) return key ? { door: true, key } : { door: true };
  return name === 'bars' || name === 'fence' ? { thin: true } : {};
}

/** The pictures are for the editor: a tile's `texture` or `thing` makes the game use its own, which may move or glow. */
function listTiles(): StarterTile[] {
  const things = [...CONTENT.kinds].filter(([name, kind]) => kind.sprite && !CONTENT.shots.includes(name));
  return [
    ...CONTENT.textures.names.map((name) => ({
      name,
      picture: CONTENT.textures.get(name),
      properties: { texture: name, ...usualKeys(name) },
    })),
    ...things.map(([name, { sprite = name }]) => ({
      name: `thing ${name}`,
      picture: CONTENT.sprites.get(sprite)?.()?.texture('stand', 0),
      properties: { thing: name },
    })),
  ];
}

export function starterTileset(): Uint8Array {
  const tiles = listTiles();
  const [width, height] = [COLUMNS * SIDE, Math.ceil(tiles.length / COLUMNS) * SIDE];
  const rgba = new Uint8Array(4 * width * height);
  tiles.forEach(({ picture }, n) => {
    const bits = Math.min(picture?.bits ?? 0, BITS);
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [x, y] = [i % SIDE, i >> BITS];
      const texel = picture?.texels[mipStart(bits) + ((x >> (BITS - bits)) << bits) + (y >> (BITS - bits))];
      const at = (Math.floor(n / COLUMNS) * SIDE + y) * width + (n % COLUMNS) * SIDE + x;
      if (texel) rgba.set([red(texel), green(texel), blue(texel), 255], 4 * at);
    }
  });
  return encodePng({ width, height, rgba });
}

const PLAN = [
  '##############',
  '#......#,,,,,#',
  '#..~~..#,,,,,#',
  '#..~~..L,,,,,B',
  '#......#,,,,,#',
  '###D##=#######',
  '#......#######',
  '##############',
];
const WALLS: Properties = { '#': 'stone', B: 'brick', D: 'door', L: 'door-gold', '=': 'bars' };
const FLOORS: Properties = { '~': 'water', ',': 'carpet' };
/** Each thing with its cell. */
const THINGS = [
  ['torch', 5, 1],
  ['torch', 2, 6],
  ['key', 6, 6],
  ['brazier', 10, 1],
  ['chest', 12, 1],
  ['exit', 12, 3],
] as const;

const quoted = (value: unknown): string =>
  `"${String(value).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

function propertiesXml(properties: Properties): string {
  const type = (value: unknown): string => (typeof value === 'boolean' ? ' type="bool"' : '');
  const list = Object.entries(properties).map(
    ([name, value]) => `<property name="${name}"${type(value)} value=${quoted(value)}/>`,
  );
  return `<properties>${list.join('')}</properties>`;
}

/** `image` is the name of the tileset's PNG, beside the map. */
export function starterMap(image: string): string {
  const tiles = listTiles();
  const gid = (name: unknown): number => tiles.findIndex((tile) => tile.name === name) + 1;
  const size = `width="${PLAN[0].length}" height="${PLAN.length}"`;
  const layer = (id: number, name: string, tileOf: (mark: string) => unknown): string => {
    const rows = PLAN.map((row) => [...row].map((mark) => gid(tileOf(mark))).join());
    return ` <layer id="${id}" name="${name}" ${size}>\n  <data encoding="csv">\n${rows.join(',\n')}\n</data>\n </layer>`;
  };
  const square = `width="${SIDE}" height="${SIDE}"`;
  const things = THINGS.map(
    ([name, x, y], n) =>
      `  <object id="${n + 4}" gid="${gid(`thing ${name}`)}" x="${x * SIDE}" y="${(y + 1) * SIDE}" ${square}/>`,
  );
  const lever = { 'on-use': '[{ open = "gate" }, { say = "Something grinds." }]' };
  const cell = `tilewidth="${SIDE}" tileheight="${SIDE}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" ${size} ${cell} infinite="0" nextlayerid="4" nextobjectid="${things.length + 4}">
 ${propertiesXml({ name: 'My first map' })}
 <tileset firstgid="1" name="raycast-term" ${cell} tilecount="${tiles.length}" columns="${COLUMNS}">
  <image source=${quoted(image)} width="${COLUMNS * SIDE}" height="${Math.ceil(tiles.length / COLUMNS) * SIDE}"/>
${tiles.map(({ properties }, id) => `  <tile id="${id}">${propertiesXml(properties)}</tile>`).join('\n')}
 </tileset>
${layer(1, 'floor', (mark) => FLOORS[mark] ?? 'flagstone')}
${layer(2, 'walls', (mark) => WALLS[mark])}
 <objectgroup id="3" name="things">
  <object id="1" name="start" x="${1.5 * SIDE}" y="${3.5 * SIDE}"><point/></object>
  <object id="2" name="lever" gid="${gid('lever')}" x="${5 * SIDE}" y="${6 * SIDE}" ${square}>${propertiesXml(lever)}</object>
  <object id="3" name="gate" x="${3 * SIDE}" y="${5 * SIDE}" ${square}>${propertiesXml({ locked: true })}</object>
${things.join('\n')}
 </objectgroup>
</map>
`;
}
