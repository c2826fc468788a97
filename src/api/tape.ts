// Recording a game that a program steps, and may change between steps.

import type { LoadedMap } from '../engine/maps/load.ts';
import type { recordInMemory } from '../engine/recording/writer.ts';
import { UsageError } from '../engine/schema/check.ts';
import type { Game } from '../engine/sim/game.ts';
import { hashValue } from '../engine/sim/hash.ts';
import type { Intent } from '../engine/sim/intent.ts';
import { step } from '../engine/sim/step.ts';
import { checkMemories, ownMemories } from './memory.ts';

export type Tape = ReturnType<typeof recordInMemory>;

/** `mark` is that of the game as the tape has it. */
const recorded = new WeakMap<Game, { readonly tape: Tape; mark: string }>();

/** Differs after any call that changes a game, and any write to a memory. */
const markOf = (game: Game): string => `${game.revision + game.draws} ${hashValue(ownMemories(game))}`;

export const tapeOf = (game: Game): Tape | undefined => recorded.get(game)?.tape;

export function record(game: Game, tape: Tape): void {
  recorded.set(game, { tape, mark: markOf(game) });
  tape.writer.started(game, game.map as LoadedMap);
}

function catchUp(game: Game): Tape | undefined {
  const entry = recorded.get(game);
  if (!entry) return undefined;
  const mark = markOf(game);
  if (mark !== entry.mark) {
    checkMemories(game);
    entry.tape.writer.changed(game);
    entry.mark = mark;
  }
  return entry.tape;
}

/** Some ticks of a game of one player, recorded if the game is. `between` is called before each but the first. */
export function stepRecorded(game: Game, intent: Intent, ticks: number, between: () => void): void {
  const tape = catchUp(game);
  for (let tick = 0; tick < ticks; tick++) {
    if (tick > 0) between();
    const intents = new Map([[game.players[0].id, intent]]);
    step(game, intents);
    tape?.writer.ticked(game, intents);
  }
  if (tape) recorded.set(game, { tape, mark: markOf(game) });
}

export function recordingOf(game: Game): string {
  const tape = catchUp(game);
  if (!tape) throw new UsageError('to be recorded, a game must be made with { recorded: true }');
  return tape.text();
}
