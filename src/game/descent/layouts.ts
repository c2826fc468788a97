// The plans that only the descent uses. Each leaves `@` by the west wall, and `>` as far from it as one can walk.
// `.` is floor, `:` a path, `~` water or lava, `I` a pillar and `N` a broken wall.

import type { Random } from 'raycast-term/core';
import { type Draft, inset, type Rect, spans } from '../generate/draft.ts';
import { spanningTree } from '../generate/spanning-tree.ts';

const FLOORS = '.:';

/** Divides a plan into parts of at least `side` cells each way, row by row. */
function partsOf(draft: Draft, side: number): Rect[] {
  const { x0, y0, x1, y1 } = inset(draft.bounds, 1);
  return spans(y0, y1, side).flatMap(([top, bottom]) =>
    spans(x0, x1, side).map(([left, right]) => ({ x0: left, y0: top, x1: right, y1: bottom })),
  );
}

/** Pairs of neighbouring parts of a square plan: enough to join them all, and that share of the rest. */
function linksOf(parts: readonly Rect[], loops: number, random: Random): Rect[][] {
  const across = Math.round(Math.sqrt(parts.length));
  const links: number[][] = spanningTree(across, across, 0.3, random);
  for (let i = 0; i < parts.length; i++) {
    if ((i + 1) % across > 0 && random.next() < loops) links.push([i, i + 1]);
    if (i + across < parts.length && random.next() < loops) links.push([i, i + across]);
  }
  return links.map(([a, b]) => [parts[Math.min(a, b)], parts[Math.max(a, b)]]);
}

const middleOf = ({ x0, y0, x1, y1 }: Rect): [number, number] => [(x0 + x1) >> 1, (y0 + y1) >> 1];

/** Sets the start on a row, and the exit, and stocks each part with lamps (`F`), a prop (`s`) and treasure. */
function finish(draft: Draft, random: Random, row: number): void {
  const { cells } = draft;
  const start = draft.at(1, row);
  for (let x = 1; x < 4; x++) cells[draft.at(x, row)] = ':';
  cells[draft.flood(start, FLOORS).at(-1) as number] = '>';
  cells[start] = '@';
  const isClear = (cell: number): boolean =>
    (cell < start || cell > start + 8) && draft.isOutOfTheWay(cell, FLOORS, '#HN~');
  for (const part of partsOf(draft, 6)) {
    draft.put(random, part, 'F', '.', isClear);
    if (random.next() < 0.5) draft.put(random, part, 's', '.', isClear);
    draft.put(random, part, random.pick([...'$$gfbb']), '.');
  }
}

/** Islands joined by bridges. */
export function islands(draft: Draft, random: Random): void {
  const parts = partsOf(draft, 8);
  draft.fill(inset(draft.bounds, 1), '~');
  for (const [from, to] of linksOf(parts, 0.3, random)) {
    const [[x0, y0], [x1, y1]] = [middleOf(from), middleOf(to)];
    draft.fill({ x0, y0, x1: x1 + 1, y1: y1 + 1 }, ':');
  }
  for (const part of parts) {
    const island = inset(part, 1);
    draft.fill(island, '.');
    for (const x of [island.x0, island.x1]) {
      for (const y of [island.y0, island.y1]) draft.cells[draft.at(x, y)] = random.pick([...'~~I^']);
    }
  }
  finish(draft, random, middleOf(parts[0])[1]);
}

/** Walks three cells wide between hedges, with loops to run round and a few ponds. */
export function garden(draft: Draft, random: Random): void {
  const parts = partsOf(draft, 4);
  for (const [from, to] of linksOf(parts, 0.22, random)) {
    draft.fill({ x0: from.x0, y0: from.y0, x1: to.x1 - 1, y1: to.y1 - 1 }, '.');
  }
  for (const { x1, y1 } of parts) {
    const post = draft.at(x1, y1);
    if (draft.count(post, draft.ring, '.') === 8) draft.cells[post] = random.pick([...'~~H']);
    else if (random.next() < 0.25) draft.cells[post] = random.pick([...'HHI']);
  }
  finish(draft, random, 2);
}

/** What is left of houses, in the open. Each has a gap in every wall. */
export function ruins(draft: Draft, random: Random): void {
  draft.fill(inset(draft.bounds, 1), '.');
  const parts = partsOf(draft, 8);
  for (const part of parts) {
    const house = inset(part, 1);
    const [middleX, middleY] = middleOf(house);
    if (random.next() < 0.2) {
      draft.fill(inset(house, 1), '~');
      continue;
    }
    draft.each(house, (cell, x, y) => {
      const isCorner = (x === house.x0 || x === house.x1) && (y === house.y0 || y === house.y1);
      draft.cells[cell] = isCorner ? 'I' : x === middleX || y === middleY ? ':' : random.pick([...'##HN:']);
    });
    draft.fill(inset(house, 1), ':');
  }
  finish(draft, random, middleOf(random.pick(parts))[1]);
}

/** One great hall of pillars, with pools between its aisles. */
export function hall(draft: Draft, random: Random): void {
  draft.each(draft.bounds, (cell, x, y) => {
    if ((x + y) % 4 === 0) draft.cells[cell] = 'H';
  });
  draft.fill(inset(draft.bounds, 1), '.');
  for (const part of partsOf(draft, 7)) {
    const bay = inset(part, 1);
    draft.fill(random.next() < 0.3 ? inset(bay, 1) : bay, random.pick([...'~~~#.']));
    for (const x of [bay.x0, bay.x1]) for (const y of [bay.y0, bay.y1]) draft.cells[draft.at(x, y)] = 'I';
  }
  const row = random.pick(partsOf(draft, 7).filter(({ y0 }) => y0 > 1)).y0;
  draft.fill({ x0: 1, y0: row - 1, x1: draft.width - 2, y1: row }, ':');
  finish(draft, random, row);
}
