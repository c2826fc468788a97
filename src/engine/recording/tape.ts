// Recording a game that a program steps, and may change between steps.

import type { LoadedMap } from '../maps/load.ts';
import { UsageError } from '../schema/check.ts';
import { checkMemories, ownMemories } from '../sim/calls/memory.ts';
import type { Simulation } from '../sim/game.ts';
import { hashValue } from '../sim/hash.ts';
import type { Intent } from '../sim/intent.ts';
import { step } from '../sim/step.ts';

/** What `recordInMemory` gives. */
export interface Tape {
  readonly writer: {
    started(game: Simulation, map: LoadedMap): void;
    ticked(game: Simulation, intents: ReadonlyMap<number, Intent>): void;
    changed(game: Simulation): void;
  };
  text(): string;
}

/** `mark` is that of the game as the tape has it. */
const recorded = new WeakMap<Simulation, { readonly tape: Tape; mark: string }>();

/** Differs after any call that changes a game, and any write to a memory. */
const markOf = (game: Simulation): string => `${game.revision + game.draws} ${hashValue(ownMemories(game))}`;

export const tapeOf = (game: Simulation): Tape | undefined => recorded.get(game)?.tape;

export function record(game: Simulation, tape: Tape): void {
  recorded.set(game, { tape, mark: markOf(game) });
  tape.writer.started(game, game.map as LoadedMap);
}

function catchUp(game: Simulation): Tape | undefined {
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
export function stepRecorded(game: Simulation, intent: Intent, ticks: number, between: () => void): void {
  const tape = catchUp(game);
  const { actions, answer, ...held } = intent;
  for (let tick = 0; tick < ticks; tick++) {
    if (tick > 0) between();
    const intents = new Map([[game.players[0].id, tick === 0 ? intent : held]]);
    step(game, intents);
    tape?.writer.ticked(game, intents);
  }
  if (tape) recorded.set(game, { tape, mark: markOf(game) });
}

export function recordingOf(game: Simulation): string {
  const tape = catchUp(game);
  if (!tape) throw new UsageError('to be recorded, a game must be made with { recorded: true }');
  return tape.text();
}
