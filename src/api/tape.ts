// Recording a game that a program steps, and may change between steps.

import type { LoadedMap } from '../core/maps/load.ts';
import type { recordInMemory } from '../core/recording/writer.ts';
import type { Game } from '../core/sim/game.ts';
import type { Intent } from '../core/sim/intent.ts';
import { step } from '../core/sim/step.ts';
import { UsageError } from './checks.ts';
import { checkMemories } from './memory.ts';

export type Tape = ReturnType<typeof recordInMemory>;

/** `mark` is that of the game as the tape has it. */
const recorded = new WeakMap<Game, { readonly tape: Tape; mark: string }>();

/** Differs after any call that changes a game, and any write to a memory. */
const markOf = (game: Game): string => `${game.revision + game.draws} ${checkMemories(game)}`;

export const tapeOf = (game: Game): Tape | undefined => recorded.get(game)?.tape;

export function record(game: Game, tape: Tape): void {
  recorded.set(game, { tape, mark: markOf(game) });
  tape.writer.started(game, game.map as LoadedMap);
}

function catchUp(game: Game): Tape | undefined {
  const entry = recorded.get(game);
  if (entry && entry.mark !== markOf(game)) {
    entry.tape.writer.changed(game);
    entry.mark = markOf(game);
  }
  return entry?.tape;
}

/** One tick of a game of one player, recorded if the game is. */
export function stepRecorded(game: Game, intent: Intent): Game['events'] {
  catchUp(game);
  const intents = new Map([[game.players[0].id, intent]]);
  const events = step(game, intents);
  const entry = recorded.get(game);
  if (entry) {
    entry.tape.writer.ticked(game, intents);
    entry.mark = markOf(game);
  }
  return events;
}

export function recordingOf(game: Game): string {
  const tape = catchUp(game);
  if (!tape) throw new UsageError('to be recorded, a game must be made with { recorded: true }');
  return tape.text();
}
