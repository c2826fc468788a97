// The map's legend: the symbol for each kind of cell and thing, in colour and in ASCII.

import { roleOf } from '../../render/surfaces.ts';
import { PLAYER_COLORS, type PlayerState } from '../../sim/player.ts';
import type { ThingState } from '../../sim/things.ts';
import type { Color } from '../../world/color.ts';
import { DIM, GOLD, INK, PAPER } from '../draw.ts';
import { keySign } from '../status.ts';

export interface MapSymbol {
  /** What the legend calls it. */
  readonly label: string;
  /** The character that it has in a picture of blocks or pixels. With none, it is a plain patch of `background`. */
  readonly glyph: string | undefined;
  /** The character that it has in an ASCII picture, where there may be no colour to tell it by. */
  readonly ascii: string;
  readonly color: Color;
  readonly background: Color;
}

const BLACK = 0x000000;
const WHITE = 0xffffff;

const patch = (label: string, ascii: string, background: Color): MapSymbol => ({
  label,
  glyph: undefined,
  ascii,
  color: background,
  background,
});

const symbol = (label: string, glyph: string, color: Color, background = PAPER, ascii = glyph): MapSymbol => ({
  label,
  glyph,
  ascii,
  color,
  background,
});

export const UNEXPLORED = patch('', ' ', BLACK);
export const WALL = patch('wall', '#', 0xcccccc);
export const FLOOR = patch('floor', '.', 0x3e4458);
export const LOWER_FLOOR = patch('far below', ',', 0x262a38);
export const BARRIER = patch('barrier', '%', 0x7088a8);
export const STAIRS = symbol('stairs', '=', BLACK, 0x30c0c0);
export const WATER = symbol('water', '~', 0x5888e8, 0x1848b8);
export const DANGER = symbol('danger', '^', 0xf06828, 0xa01c08);
export const DOOR = symbol('door', '+', BLACK, 0xe08830);
export const LIFT = symbol('lift', 'L', BLACK, 0xd070f0);

// An open world is drawn in its own colours, as from the air. These are the typical ones.
export const LAND = patch('land', '.', 0x58983c);
export const LAKE = patch('water', '~', 0x2860d0);
export const OBSTACLE = patch('tree or cliff', '#', 0x285828);

/** In ASCII, the floor inside the field of view. It shows which way the player faces. */
export const ASCII_FLOOR_IN_VIEW = ':';
/** In ASCII, a character that covers two cells, of which only the upper or the lower is a wall. */
export const ASCII_UPPER_WALL = '"';
export const ASCII_LOWER_WALL = '_';

/** Green and gold share an initial, so gold is Y, for yellow. */
const LOCK_LETTERS = new Map(Object.entries({ red: 'R', blue: 'B', green: 'G', gold: 'Y' }));

/** A locked door has the colour and shape of its key. */
export function lockSymbol(key: string): MapSymbol {
  const [shape, color] = keySign(key);
  const letter = LOCK_LETTERS.get(key);
  return symbol(`${key} lock`, letter ? shape : 'X', BLACK, color, letter ?? 'X');
}

const ENEMY = symbol('enemy', 'M', WHITE, 0xd01818);
const EXIT = symbol('exit', '>', BLACK, 0x50f070);
const PERSON = symbol('person', 'p', INK);
const SIGN = symbol('sign', '?', INK);
const HEALTH = symbol('health', '♥', 0xff78a0, PAPER, '!');
const TREASURE = symbol('treasure', '$', GOLD);
export const SCENERY = symbol('obstacle', 'o', DIM);

/** Where two things share a character of the screen, the one whose role comes later here is shown. */
export const ROLES = ['scenery', 'sign', 'item', 'person', 'exit', 'enemy'];

/** Shots, the dead, and scenery that is not in the way have no symbol. */
export function thingSymbol(thing: ThingState): MapSymbol | undefined {
  const { traits, health, solid, action } = thing;
  const role = roleOf(thing);
  if (role === 'exit') return EXIT;
  if (traits.sprite === undefined || role === 'shot' || action === 'die') return undefined;
  if (role === 'enemy') return health > 0 ? ENEMY : undefined;
  if (role === 'person') return PERSON;
  if (role === 'sign') return SIGN;
  if (role !== 'item') return solid ? SCENERY : undefined;
  if (traits.key) return symbol(traits.name, 'k', keySign(traits.key)[1]);
  if (traits.tool) return symbol(traits.name, ')', 0x70e0ff);
  if (traits.heals) return HEALTH;
  if (traits.ammo) return symbol('ammo', '(', 0x70e0ff);
  if (traits.armor) return symbol('armour', '[', 0x70e0ff);
  return traits.score ? TREASURE : symbol(traits.name, '*', GOLD);
}

const ARROWS = '→↘↓↙←↖↑↗';
const arrowOf = ({ angle }: PlayerState): string => ARROWS[Math.round(angle / 45) & 7];

export const viewerSymbol = (viewer: PlayerState): MapSymbol => symbol('you', arrowOf(viewer), BLACK, WHITE, '@');

export const playerSymbol = (player: PlayerState): MapSymbol =>
  symbol('player', arrowOf(player), BLACK, PLAYER_COLORS[player.number % PLAYER_COLORS.length], 'P');
