import type { Random } from 'raycast-term/core';

/**
 * Joins the nodes of a lattice (y × across + x) into a tree rooted at node 0, by the growing-tree algorithm.
 * With `branching` 0 it makes long winding paths, and with 1 many short ones.
 * Returns each link as [parent, child], in the order made.
 */
export function spanningTree(across: number, down: number, branching: number, random: Random): [number, number][] {
  const links: [number, number][] = [];
  const joined = new Uint8Array(across * down).fill(1, 0, 1);
  const growing = [0];
  while (growing.length > 0) {
    const index = random.next() < branching ? random.between(0, growing.length - 1) : growing.length - 1;
    const node = growing[index];
    const x = node % across;
    const beside = [x > 0 ? node - 1 : -1, x < across - 1 ? node + 1 : -1, node - across, node + across];
    const fresh = beside.filter((other) => joined[other] === 0);
    if (fresh.length === 0) {
      growing[index] = growing[growing.length - 1];
      growing.pop();
      continue;
    }
    const child = random.pick(fresh);
    joined[child] = 1;
    growing.push(child);
    links.push([node, child]);
  }
  return links;
}
