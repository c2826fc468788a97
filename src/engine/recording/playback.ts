import { resumeGame } from '../game.ts';
import { headline, quote, type Where } from '../maps/problems.ts';
import type { GameEvent } from '../sim/events.ts';
import type { Game, Rule } from '../sim/game.ts';
import { IDLE, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { Outcome } from '../sim/state.ts';
import { step } from '../sim/step.ts';
import { progressHash } from './format.ts';
import type { RecordedLevel, Recording } from './reader.ts';
import { gameFrom } from './start.ts';

/** How a game stands. */
export interface Standing {
  readonly map: string;
  readonly ticks: number;
  readonly outcome: Outcome;
  readonly kills: number;
  readonly secrets: number;
  readonly score: number;
}

/** How the last game stands, with the ticks of them all. */
export interface Summary extends Standing {
  readonly mapChanged: boolean;
  /** The second of the recording by whose end play had gone another way, if it has. */
  readonly divergedAt: number | null;
  readonly levels: readonly Standing[];
}

const standing = ({ map, ticks, outcome, kills, secrets, score }: Game): Standing => ({
  map: map.name,
  ticks,
  outcome,
  kills,
  secrets,
  score,
});

const warning = (where: Where, message: string): string => headline({ ...where(), severity: 'warning', message });

/** A recording being played again, a tick at a time. */
export class Playback {
  game: Game;
  /** Ticks so far, of all games. */
  ticks = 0;
  /** Located reasons, known from the start, why play may differ. */
  readonly warnings: readonly string[];
  /** The first hash that did not match: in which second of the recording, and a located message. */
  divergence?: { readonly second: number; readonly message: string };
  private readonly recording: Recording;
  private readonly rules: readonly Rule[];
  private readonly finished: Standing[] = [];
  /** The index of the level's current run, and the ticks of it that have been played. */
  private run = 0;
  private held = 0;

  /** `rules` are those that the games had besides the built-in ones. */
  constructor(recording: Recording, rules: readonly Rule[] = []) {
    this.recording = recording;
    this.rules = rules;
    this.game = this.begin(recording.levels[0]);
    const missing = (level: RecordedLevel): string | undefined =>
      level.rules?.find((id) => !rules.some((rule) => rule.id === id));
    const level = recording.levels.find(missing);
    const lack =
      level &&
      `this game had the rule ${quote(missing(level) ?? '')}, which a recording cannot hold, so play may differ`;
    const { changedMaps, unchecked } = recording;
    this.warnings = [
      ...changedMaps,
      ...(lack ? [warning(level.where, lack)] : []),
      ...(unchecked
        ? [warning(unchecked, 'over a second passes here with no hash, so this file has been edited')]
        : []),
    ];
  }

  /** Plays one tick and returns its events, or nothing at the end. */
  step(): readonly GameEvent[] | undefined {
    const { finished } = this;
    const { levels } = this.recording;
    while (this.run === levels[finished.length].runs.length) {
      if (finished.length === levels.length - 1) return undefined;
      finished.push(standing(this.game));
      this.game = this.begin(levels[finished.length]);
      this.run = 0;
    }
    const { game } = this;
    const { ticks, intents, check, state } = levels[finished.length].runs[this.run];
    const events = step(game, new Map(game.players.map(({ id }, i) => [id, intents[i] ?? IDLE])));
    this.ticks++;
    this.held = (this.held + 1) % ticks;
    if (this.held > 0) return events;
    this.run++;
    if (check && !this.divergence && check.hash !== progressHash(game)) {
      const second = Math.ceil(this.ticks / TICKS_PER_SECOND);
      const message = `the game went another way at second ${second}: from there on, this is not what was played`;
      this.divergence = { second, message: headline({ ...check.where(), severity: 'error', message }) };
    }
    if (state) this.game = resumeGame(game.map, state, this.rules);
    return events;
  }

  /** Plays on until `ticks` have passed in all, or to the end. */
  seek(ticks: number): this {
    while (this.ticks < ticks && this.step());
    return this;
  }

  get summary(): Summary {
    const last = standing(this.game);
    return {
      ...last,
      ticks: this.ticks,
      mapChanged: this.recording.changedMaps.length > 0,
      divergedAt: this.divergence?.second ?? null,
      levels: [...this.finished, last],
    };
  }

  private begin({ map, start, state }: RecordedLevel): Game {
    return state ? resumeGame(map, state, this.rules) : gameFrom(map, start, this.rules);
  }
}

export const summarize = (recording: Recording): Summary => new Playback(recording).seek(Infinity).summary;
