import type { Random } from 'raycast-term/core';
import { type Draft, type Generator, inset, spans } from './draft.ts';
import { valueNoise } from './noise.ts';

/** Caverns grown by a cellular automaton, with pools, crystals and bats. */
export const CAVE: Generator = {
  settings: 'floor = "dirt"\nceiling = "rock"\n\n[light]\ncolor = "#b8c0e8"\nminimum = 0.65',
  legend: {
    '#': '{ wall = "rock", height = 3 }',
    E: '{ wall = "ice" }',
    ',': '{ wall = "rock", headroom = 2 }',
    _: '{ floor = "sand" }',
    '~': '{ floor = "water" }',
    '*': '{ thing = "crystal", light-radius = 6 }',
    u: '{ thing = "mushroom", light-radius = 4 }',
    v: '{ thing = "bat" }',
  },
  draw,
};

const FLOORS = '.,_';
const WALLS = '#E';

function draw(draft: Draft, random: Random): void {
  const { cells } = draft;
  const inside = inset(draft.bounds, 1);
  draft.each(inside, (cell) => {
    if (random.next() < 0.55) cells[cell] = '.';
  });
  for (let round = 0; round < 4; round++) smooth(draft);
  const start = draft.at(2, 2);
  tunnel(draft, random);

  const open = draft.flood(start, '.');
  cells.fill('#');
  for (const cell of open) cells[cell] = '.';
  cells[start] = '@';
  cells[open[open.length - 1]] = '>';

  const wetness = valueNoise(random.between(0, 0xffffffff), 0, 6);
  draft.each(inside, (cell, x, y) => {
    const wet = wetness(x, y);
    const walls = draft.count(cell, draft.ring, WALLS);
    if (cells[cell] === '#' && wet < 0.25 && walls < 8) cells[cell] = 'E';
    else if (cells[cell] === '.') cells[cell] = walls > 0 ? ',' : wet > 0.62 ? '~' : wet > 0.52 ? '_' : '.';
  });

  // Stocking each part by itself spreads the light evenly.
  const isClear = (cell: number): boolean => draft.isOutOfTheWay(cell, `${FLOORS}~`, WALLS);
  for (const [y0, y1] of spans(inside.y0, inside.y1, 7)) {
    for (const [x0, x1] of spans(inside.x0, inside.x1, 7)) {
      const part = { x0, y0, x1, y1 };
      draft.put(random, part, random.pick([...'**u']), FLOORS, isClear);
      draft.put(random, part, random.pick([...'uugg$bh']), FLOORS);
      if (x0 + y0 > 14 && random.next() < 0.4) draft.put(random, part, random.pick([...'vvvm']), FLOORS);
    }
  }
}

/** Each cell becomes what most of the nine about it are. */
function smooth(draft: Draft): void {
  const next = [...draft.cells];
  const block = [0, ...draft.ring];
  draft.each(inset(draft.bounds, 1), (cell) => {
    next[cell] = draft.count(cell, block, '#') >= 5 ? '#' : '.';
  });
  Object.assign(draft.cells, next);
}

/** Digs a wandering way from corner to corner, which joins the caverns that it meets. */
function tunnel(draft: Draft, random: Random): void {
  let [x, y] = [2, 2];
  draft.fill({ x0: 1, y0: 1, x1: 4, y1: 4 }, '.');
  for (let east = draft.width - 5, south = draft.height - 5; east + south > 0; ) {
    if (random.next() * (east + south) < east) [x, east] = [x + 1, east - 1];
    else [y, south] = [y + 1, south - 1];
    draft.fill({ x0: x - 1, y0: y - 1, x1: x + random.between(0, 1), y1: y + random.between(0, 1) }, '.');
  }
}
