import type { Random } from 'raycast-term/core';
import { type Draft, type Generator, inset } from './draft.ts';
import { spanningTree } from './spanning-tree.ts';

/** A hedge maze with exactly one way between any two places, and nothing to fear. */
export const MAZE: Generator = {
  settings: 'sky = "day"\nfloor = "path"',
  legend: {
    '#': '{ wall = "hedge" }',
    I: '{ wall = "pillar", height = 2, above = "runes" }',
    T: '{ wall = "hedge", above = ["log", "leaves"] }',
    s: '{ thing = "statue" }',
    '*': '{ thing = "flowers" }',
  },
  draw,
};

function draw(draft: Draft, random: Random): void {
  const { cells } = draft;
  // Junctions are on odd rows and columns, so a side of even length ends in a double hedge.
  const across = (draft.width - 1) >> 1;
  const down = (draft.height - 1) >> 1;
  const cellOf = (node: number): number => draft.at(2 * (node % across) + 1, 2 * Math.floor(node / across) + 1);
  for (const link of spanningTree(across, down, 0.08, random)) {
    const [from, to] = link.map(cellOf);
    cells[from] = cells[(from + to) / 2] = cells[to] = '.';
  }
  // The farthest cell is a dead end, so nothing lies behind the exit.
  const open = draft.flood(cellOf(0), '.');
  cells[open[0]] = '@';
  cells[open[open.length - 1]] = '>';

  // Dead ends are rewarded, and posts that show over the hedges tell one part from another.
  draft.each(inset(draft.bounds, 1), (cell, x, y) => {
    if (cells[cell] === '.' && draft.count(cell, draft.sides, '#') === 3) cells[cell] = random.pick([...'**s$']);
    else if (x % 2 === 0 && y % 2 === 0 && random.next() < 0.06) cells[cell] = random.pick([...'ITT']);
  });
}
