import type { Random } from 'raycast-term/core';
import { type Draft, type Generator, inset, type Rect, spans } from './draft.ts';
import { spanningTree } from './spanning-tree.ts';

/** Rooms on a lattice, with up to three locked doors between the start and the exit. */
export const DUNGEON: Generator = {
  settings: '[light]\ncolor = "#d0d4f0"\nminimum = 0.55',
  legend: {
    '#': '{ wall = "stone", height = 2 }',
    H: '{ wall = "banner", above = "stone" }',
    M: '{ wall = "marble" }',
    W: '{ wall = "marble", above = "stained-glass" }',
    P: '{ wall = "wood" }',
    K: '{ wall = "books" }',
    N: '{ wall = "moss" }',
    Q: '{ wall = "brick" }',
    Z: '{ wall = "sandstone" }',
    U: '{ wall = "runes", above = "sandstone" }',
    I: '{ wall = "pillar" }',
    R: '{ door = true, key = "red" }',
    B: '{ door = true, key = "blue" }',
    G: '{ door = true, key = "gold" }',
    ';': '{ wall = "stone", headroom = 1 }',
    ',': '{ floor = "carpet" }',
    ':': '{ floor = "boards", ceiling = "beams" }',
    _: '{ floor = "tiles" }',
    '-': '{ floor = "dirt" }',
    '`': '{ floor = "sand" }',
    '~': '{ floor = "water" }',
    F: '{ thing = "brazier" }',
    L: '{ thing = "lamp" }',
    '*': '{ thing = "crystal" }',
    T: '{ thing = "table" }',
    o: '{ thing = "barrel" }',
    s: '{ thing = "statue" }',
    r: '{ thing = "red-key" }',
    l: '{ thing = "blue-key" }',
    v: '{ thing = "bat" }',
    j: '{ thing = "mage" }',
    O: '{ thing = "ogre" }',
  },
  draw,
};

/** Symbols for a kind of room. `accent` hangs on its walls, `middle` is its floor away from them. */
type Theme = Readonly<Record<'wall' | 'accent' | 'floor' | 'middle' | 'lamp' | 'props' | 'monsters', string>>;

const THEMES: readonly Theme[] = [
  { wall: '#', accent: 'H', floor: '.', middle: ',', lamp: 'F', props: 's', monsters: 'm' },
  { wall: 'M', accent: 'W', floor: '_', middle: '~', lamp: '*', props: 's', monsters: 'mj' },
  { wall: 'K', accent: 'P', floor: ':', middle: ':', lamp: 'L', props: 'T', monsters: 'j' },
  { wall: 'N', accent: 'N', floor: '-', middle: '~', lamp: 'u', props: 'bo', monsters: 'v' },
  { wall: 'Q', accent: 'Q', floor: '.', middle: '_', lamp: 't', props: 'oT', monsters: 'mv' },
  { wall: 'Z', accent: 'U', floor: '`', middle: '`', lamp: 'F', props: 'bI', monsters: 'm' },
];

/** In the order met. */
const LOCKS = [
  { door: 'R', key: 'r' },
  { door: 'B', key: 'l' },
  { door: 'G', key: 'k' },
];

interface Chamber {
  readonly floor: Rect;
  /** The cell that its corridors line up with. */
  readonly hub: number;
  readonly theme: Theme;
  parent?: Chamber;
  /** How many rooms, and how many locked doors, lie between the start and here. */
  depth: number;
  zone: number;
}

function draw(draft: Draft, random: Random): void {
  const { cells } = draft;
  const columns = lanes(draft.width, random);
  const rows = lanes(draft.height, random);
  // The first room is a hall of banners, and no room is like the one before it.
  let theme = 0;
  const rooms = rows.flatMap((row) =>
    columns.map((column) => {
      const room = digRoom(draft, random, column, row, THEMES[theme]);
      theme = (theme + random.between(1, THEMES.length - 1)) % THEMES.length;
      return room;
    }),
  );
  const links = spanningTree(columns.length, rows.length, 0.4, random).map((link) => link.map((node) => rooms[node]));
  for (const [parent, room] of links) Object.assign(room, { parent, depth: parent.depth + 1 });

  const last = deepest(rooms);
  const route: Chamber[] = [];
  for (let room: Chamber | undefined = last; room; room = room.parent) route.unshift(room);
  const locks = LOCKS.slice(0, route.length >> 1);
  const locked = locks.map((_, index) => route[Math.floor(((index + 1) * (route.length - 1)) / locks.length)]);
  for (const [parent, room] of links) {
    room.zone = parent.zone + (locked.includes(room) ? 1 : 0);
    const entrance = parent.depth > 0 && random.next() < 0.7 ? 'D' : ';';
    join(draft, parent, room, room.zone > parent.zone ? locks[parent.zone].door : entrance);
  }
  // Loops save walking back, but never lead round a lock.
  rooms.forEach((room, index) => {
    const below = rooms[index + columns.length];
    const isApart = below?.parent !== room && room.parent !== below;
    if (below?.zone === room.zone && isApart && random.next() < 0.4) join(draft, room, below, 'D');
  });

  // The start is at the back of its room, in line with the first way out.
  const { floor, hub } = rooms[0];
  const leadsSouth = links.length > 0 && links[0][1].hub - hub >= draft.width;
  cells[leadsSouth ? draft.at(columns[0].hub, floor.y0) : draft.at(floor.x0, rows[0].hub)] = '@';
  cells[last.hub] = '>';
  locks.forEach(({ key }, zone) => {
    const open = rooms.filter((room) => room.zone === zone);
    const aside = open.filter((room) => !route.includes(room));
    cells[deepest(aside.length > 0 ? aside : open).hub] = key;
  });
  for (const room of rooms) furnish(draft, random, room, room === last);
}

const deepest = (rooms: readonly Chamber[]): Chamber =>
  rooms.reduce((best, room) => (room.depth > best.depth ? room : best));

/** A row or column of the lattice: the cells it spans, walls included, and the line that its corridors follow. */
type Lane = Readonly<Record<'from' | 'to' | 'hub', number>>;

function lanes(size: number, random: Random): Lane[] {
  return spans(0, size - 1, size < 30 ? 7 : 10).map(([from, to]) => ({
    from,
    to,
    hub: random.between(from + 3, to - 3),
  }));
}

function digRoom(draft: Draft, random: Random, column: Lane, row: Lane, theme: Theme): Chamber {
  // The wider of two tries, so that halls outnumber closets.
  const reach = (most: number): number => Math.max(random.between(1, most), random.between(2, most));
  const floor = {
    x0: column.hub - reach(column.hub - column.from - 1),
    y0: row.hub - reach(row.hub - row.from - 1),
    x1: column.hub + reach(column.to - column.hub - 1),
    y1: row.hub + reach(row.to - row.hub - 1),
  };
  draft.each(inset(floor, -1), (cell, x, y) => {
    draft.cells[cell] = (x + y) % 3 === 0 ? theme.accent : theme.wall;
  });
  draft.fill(floor, theme.floor);
  draft.fill(inset(floor, 2), theme.middle);
  return { floor, hub: draft.at(column.hub, row.hub), theme, depth: 0, zone: 0 };
}

/** Digs a straight corridor between two neighbours, with `door` in the first one's wall. */
function join(draft: Draft, from: Chamber, to: Chamber, door: string): void {
  const { cells, width } = draft;
  const step = Math.sign(to.hub - from.hub) * (Math.abs(to.hub - from.hub) < width ? 1 : width);
  const isFloor = (cell: number, { theme }: Chamber): boolean => (theme.floor + theme.middle).includes(cells[cell]);
  let cell = from.hub;
  while (isFloor(cell, from)) cell += step;
  cells[cell] = door;
  for (cell += step; !isFloor(cell, to); cell += step) cells[cell] = ';';
}

function furnish(draft: Draft, random: Random, { floor, theme, depth }: Chamber, isLast: boolean): void {
  const floors = theme.floor + theme.middle;
  const walls = theme.wall + theme.accent;
  const put = (symbols: string, suits?: (cell: number) => boolean): void =>
    draft.put(random, floor, random.pick([...symbols]), floors.replace('~', ''), suits);
  const isByWall = (cell: number): boolean =>
    draft.count(cell, draft.sides, walls) > 0 && draft.isOutOfTheWay(cell, floors, walls);
  const size = Math.ceil(((floor.x1 - floor.x0 + 1) * (floor.y1 - floor.y0 + 1)) / 25);
  for (let i = 0; i < size; i++) put(theme.lamp, isByWall);
  for (let i = 0; i < size; i++) put(theme.props, isByWall);
  put(isLast ? 'c' : '$$gfh', (cell) => draft.count(cell, draft.ring, '@') === 0);
  // The first room is safe.
  if (depth === 0) return;
  if (isLast && depth > 3) put('O');
  for (let i = random.between(0, Math.min(size, depth)); i > 0; i--) put(theme.monsters);
}
