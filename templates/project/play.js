#!/usr/bin/env node
// The command of the packed game: raycast-term, with this game named.
import { fileURLToPath } from 'node:url';

process.argv.push('--game', fileURLToPath(new URL('game.ts', import.meta.url)));
await import('raycast-term/command');
