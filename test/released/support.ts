import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const storedText = (path) => readFileSync(here(path), 'utf8');
export const storedJson = (path) => JSON.parse(storedText(path));

/** Runs the built command, and gives what it prints. */
export const run = (...args) => execFileSync(process.execPath, [BIN, ...args], { encoding: 'utf8', stdio: 'pipe' });

/** A scratch copy of a stored folder, since opening may migrate it. Gives a function that makes paths in the copy. */
export function copyOf(folder) {
  const path = folderWith({});
  cpSync(here(folder), path('.'), { recursive: true });
  return path;
}

export const shows = (emulator, text) => until(() => expect(emulator.text).toMatch(text));

/**
 * How many cells a player has explored. The library has no call for this, so it is the one place where these tests read
 * today's layout of a snapshot: change it when that changes.
 */
export function exploredCells(game, index = 0) {
  const { memory } = game.snapshot().state.players[index].vision;
  return Object.values(memory).flat().filter(Boolean).length;
}

/** What the documented library tells of a game, in the form of the stored `*.expected.json` files. */
export function factsOf(game) {
  const { name, ticks, outcome, score, kills, keys, tools, counters } = game;
  const players = game.players.map(({ name, x, y, z, angle, health }) => ({ name, x, y, z, angle, health }));
  const things = game.things.map(({ kind, x, y, health }) => [kind, x, y, health]);
  return { name, ticks, outcome, score, kills, keys, tools, counters, explored: exploredCells(game), players, things };
}
