#!/usr/bin/env node
import { play } from 'raycast-term';
import { campaign, rules } from './game.ts';

const { name, outcome, score } = await play(campaign, { rules, watch: process.argv.includes('--watch') });
console.log(`${name}: ${outcome === 'won' ? 'finished' : 'left'} with ${score} points.`);
