import type { Random } from 'raycast-term/core';
import { type Draft, type Generator, inset, type Rect, spans } from './draft.ts';

/** Streets round plots: houses to enter, ponds, gardens, orchards and squares. */
export const TOWN: Generator = {
  settings: 'sky = "day"\nfloor = "grass"\nangle = 330',
  legend: {
    '#': '{ wall = "hedge" }',
    H: '{ wall = "plaster", above = "roof" }',
    W: '{ wall = "plaster-window", above = "roof" }',
    ',': '{ floor = "boards", ceiling = "beams", above = ["roof", "roof"] }',
    Q: '{ wall = "brick", above = "roof-blue" }',
    V: '{ wall = "window", above = "roof-blue" }',
    ';': '{ floor = "tiles", ceiling = "beams", above = ["roof-blue", "roof-blue"] }',
    '=': '{ wall = "fence", thin = true }',
    ':': '{ floor = "path" }',
    _: '{ floor = "flagstone" }',
    '"': '{ floor = "meadow" }',
    '`': '{ floor = "sand" }',
    '~': '{ floor = "water" }',
    Y: '{ thing = "tree" }',
    '%': '{ thing = "bush" }',
    '*': '{ thing = "flowers" }',
    O: '{ thing = "well" }',
    L: '{ thing = "lamp" }',
    T: '{ thing = "table" }',
    o: '{ thing = "barrel" }',
    r: '{ thing = "rod" }',
    a: '{ thing = "farmer" }',
    d: '{ thing = "baker" }',
    e: '{ thing = "elder" }',
    i: '{ thing = "child" }',
  },
  draw,
};

const STREET = 2;
const OUTDOORS = '.:_"`~';
const PEOPLE = [...'adei'];

const HOUSES = [
  { wall: 'H', window: 'W', floor: ',' },
  { wall: 'Q', window: 'V', floor: ';' },
];

/** Builds on a plot, and leaves its outermost cells open so that nothing is walled in. */
type Build = (draft: Draft, random: Random, plot: Rect) => void;

function draw(draft: Draft, random: Random): void {
  const town = inset(draft.bounds, 1);
  draft.fill(town, ':');
  // Each plot has a street to its west and south.
  const rows = spans(town.y0, town.y1, 9).reverse();
  const plots = rows.flatMap(([y0, y1]) =>
    spans(town.x0, town.x1, 10).map(([x0, x1]) => ({ x0: x0 + STREET, y0, x1, y1: y1 - STREET })),
  );
  // The start looks across a pond at houses, with no tree in the way; after those, chance decides.
  const first = plots.length > 1 ? [pond, house, house, square] : [house];
  const gate = rows[rows.length - 1][1];
  draft.cells[draft.at(town.x0 + 1, town.y1)] = '@';
  draft.cells[draft.at(town.x1, gate)] = '>';
  plots.forEach((plot, index) => {
    draft.fill(plot, '.');
    const build =
      first[index] ?? random.pick([house, house, house, house, house, house, garden, garden, orchard, pond, square]);
    build(draft, random, plot);
    const planted = index === 0 ? { ...plot, y1: plot.y0 + 2 } : plot;
    for (const plant of 'YYY%') putSolid(draft, random, planted, plant, '.');
    for (const plant of '**') draft.put(random, plot, plant, '.');
    draft.put(random, { ...plot, y0: plot.y1 + 1, y1: plot.y1 + 1 }, random.pick(PEOPLE), ':');
  });
}

function putSolid(draft: Draft, random: Random, rect: Rect, symbol: string, floor: string): void {
  draft.put(random, rect, symbol, floor, (cell) => draft.isOutOfTheWay(cell, OUTDOORS + floor, '#HWQV='));
}

const house: Build = (draft, random, plot) => {
  const { wall, window, floor } = random.pick([HOUSES[0], ...HOUSES]);
  const most = inset(plot, 1);
  const trim = (span: number): number => random.between(0, Math.max(span - 4, 0));
  const walls = { ...most, x1: most.x1 - trim(most.x1 - most.x0), y0: most.y0 + trim(most.y1 - most.y0) };
  const room = inset(walls, 1);
  const doorX = (walls.x0 + walls.x1) >> 1;
  draft.each(walls, (cell, x, y) => {
    const isWindow = x >= room.x0 && x <= room.x1 ? (x - doorX) % 2 === 0 : y === (walls.y0 + walls.y1) >> 1;
    draft.cells[cell] = isWindow ? window : wall;
  });
  draft.fill(room, floor);
  draft.cells[draft.at(doorX, walls.y1)] = 'D';
  draft.cells[draft.at(doorX, plot.y1)] = ':';
  for (const furniture of 'LTo') putSolid(draft, random, room, furniture, floor);
  draft.put(random, room, random.pick([...'ff$c']), floor, (cell) => draft.count(cell, draft.sides, floor) > 1);
};

const pond: Build = (draft, random, plot) => {
  const [wide, high] = [plot.x1 - plot.x0 + 1, plot.y1 - plot.y0 + 1];
  draft.each(plot, (cell, x, y) => {
    const u = (2 * x - plot.x0 - plot.x1) / wide;
    const v = (2 * y - plot.y0 - plot.y1) / high;
    const squared = u * u + v * v + 0.15 * random.next();
    if (squared < 1) draft.cells[cell] = squared < 0.62 ? '~' : '`';
  });
  draft.put(random, plot, 'r', '`');
};

const garden: Build = (draft, random, plot) => {
  const fence = inset(plot, 1);
  draft.fill(fence, '=');
  draft.fill(inset(fence, 1), '"');
  const gate = (fence.x0 + fence.x1) >> 1;
  draft.fill({ x0: gate, y0: fence.y1, x1: gate, y1: plot.y1 }, ':');
  for (const plant of '***f') draft.put(random, fence, plant, '"');
};

const orchard: Build = (draft, random, plot) => {
  draft.fill(inset(plot, 1), '"');
  for (const tree of 'YYYYY') putSolid(draft, random, plot, tree, '"');
};

const square: Build = (draft, random, plot) => {
  draft.fill(plot, '_');
  draft.cells[draft.at((plot.x0 + plot.x1) >> 1, (plot.y0 + plot.y1) >> 1)] = 'O';
  for (const prop of 'Too') putSolid(draft, random, plot, prop, '_');
  draft.put(random, plot, random.pick(PEOPLE), '_');
};
