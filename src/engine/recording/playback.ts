import { cloneGame, resumeGame } from '../game.ts';
import type { LoadedMap } from '../maps/load.ts';
import { type MapPack, unpackMap } from '../maps/pack.ts';
import { headline, quote } from '../maps/problems.ts';
import type { Content } from '../sim/content.ts';
import type { GameEvent } from '../sim/events.ts';
import type { Simulation } from '../sim/game.ts';
import { IDLE, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { MapData } from '../sim/map.ts';
import type { Rule } from '../sim/rule.ts';
import type { Outcome } from '../sim/state.ts';
import { step } from '../sim/step.ts';
import { progressHash } from './format.ts';
import type { JsonLine } from './lines.ts';
import type { RecordedLevel, Recording } from './reader.ts';
import { gameFrom } from './start.ts';

/** The result of one game, or of as much as has been played. */
export interface LevelSummary {
  readonly map: string;
  readonly ticks: number;
  readonly outcome: Outcome;
  readonly kills: number;
  readonly secrets: number;
  readonly score: number;
}

/** The result of the last game, but with the ticks of all games. */
export interface Summary extends LevelSummary {
  readonly mapChanged: boolean;
  /** The first second of the recording whose hash did not match. */
  readonly divergedAt: number | null;
  readonly cutShort: boolean;
  readonly levels: readonly LevelSummary[];
}

const summarizeLevel = ({ map, ticks, outcome, kills, secrets, score }: Simulation): LevelSummary => ({
  map: map.name,
  ticks,
  outcome,
  kills,
  secrets,
  score,
});

/** If a recorded game had a rule that is not among `rules`, a message that says so. */
function findMissingRule({ levels }: Recording, rules: readonly Rule[]): string | undefined {
  for (const level of levels) {
    const id = level.rules?.find((id) => !rules.some((rule) => rule.id === id));
    if (id === undefined) continue;
    const message = `this game had the rule ${quote(id)}, which a recording cannot hold, so its result is unknown; name its game with --game, or give the rule to the library's replay()`;
    return headline({ ...level.line.where(), severity: 'error', message });
  }
  return undefined;
}

/** Plays a recording, a tick at a time. It throws a `MapError` when it reaches a map or a snapshot that is damaged. */
export class Playback {
  readonly recording: Recording;
  game: Simulation;
  /** Ticks so far, of all games. */
  ticks = 0;
  /** A message, if the recording needs a rule that was not given. It can be played, but has no summary. */
  readonly missingRule?: string;
  /** The first hash that did not match: in which second of the recording, and a message with its place. */
  divergence?: { readonly second: number; readonly message: string };
  private readonly content: Content;
  private readonly finished: LevelSummary[] = [];
  /** Only the current level's map is kept loaded, for a restart to use again. */
  private loaded?: { readonly pack: MapPack; readonly map: LoadedMap };
  /** The index of the level's current run of input, and the ticks of it that have been played. */
  private run = 0;
  private ticksIntoRun = 0;

  /** `content` must have the rules that the games had. */
  constructor(recording: Recording, content: Content) {
    const rules = content.ownRules;
    this.recording = recording;
    this.content = content;
    this.missingRule = findMissingRule(recording, rules);
    try {
      this.game = this.startLevel(recording.levels[0]);
    } catch (error) {
      // A map that names the missing rule's kinds cannot be read, and the rule is the cause to tell.
      throw this.missingRule ? new Error(this.missingRule) : error;
    }
  }

  /** Plays one tick and returns its events, or nothing at the end. */
  step(): readonly GameEvent[] | undefined {
    const { finished } = this;
    const { levels } = this.recording;
    while (this.run === levels[finished.length].runs.length) {
      if (finished.length === levels.length - 1) return undefined;
      finished.push(summarizeLevel(this.game));
      this.game = this.startLevel(levels[finished.length]);
      this.run = 0;
    }
    const { game } = this;
    const { ticks, intents, check, state } = levels[finished.length].runs[this.run];
    const events = step(game, new Map(game.players.map(({ id }, i) => [id, intents[i] ?? IDLE])));
    this.ticks++;
    this.ticksIntoRun = (this.ticksIntoRun + 1) % ticks;
    if (this.ticksIntoRun > 0) return events;
    this.run++;
    if (check && !this.divergence && check.hash !== progressHash(game)) {
      const second = Math.ceil(this.ticks / TICKS_PER_SECOND);
      const message = `the replay diverged at second ${second}: from there on, this is not what was played`;
      this.divergence = { second, message: headline({ ...check.where(), severity: 'error', message }) };
    }
    if (state) this.game = this.resume(game.map, state);
    return events;
  }

  /** Plays on until `ticks` have passed in all, or to the end. `ticked` is called after each tick. */
  seek(ticks: number, ticked?: () => void): this {
    while (this.ticks < ticks && this.step()) ticked?.();
    return this;
  }

  /** A playback at the same tick, which goes on without changing this one. */
  clone(): Playback {
    const own = { game: cloneGame(this.game), finished: [...this.finished] };
    return Object.assign(Object.create(Playback.prototype), this, own);
  }

  /** Throws if a rule is missing, since the numbers would be those of another game. */
  get summary(): Summary {
    if (this.missingRule) throw new Error(this.missingRule);
    const last = summarizeLevel(this.game);
    return {
      ...last,
      ticks: this.ticks,
      mapChanged: this.recording.mapChanged ?? false,
      divergedAt: this.divergence?.second ?? null,
      cutShort: this.recording.cutShort !== undefined,
      levels: [...this.finished, last],
    };
  }

  private startLevel({ map: pack, start, state, line }: RecordedLevel): Simulation {
    if (this.loaded?.pack !== pack) this.loaded = { pack, map: unpackMap(this.content, pack) };
    const { map } = this.loaded;
    if (state) return this.resume(map, state);
    for (const [x, y] of start.players.flatMap(({ at }) => (at ? [at] : []))) {
      const isInside = x >= 0 && y >= 0 && x < map.width && y < map.height;
      if (!isInside) line.stop(`this game begins at ${x},${y}, which is outside its map`);
    }
    return gameFrom(map, start);
  }

  private resume(map: MapData, state: JsonLine): Simulation {
    try {
      return resumeGame(map, state.json);
    } catch (error) {
      return state.stop((error as Error).message);
    }
  }
}
