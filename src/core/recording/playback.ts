import { follow } from '../../hosts/node/reference.ts';
import { createGame } from '../game.ts';
import type { LoadedMap } from '../maps/load.ts';
import { headline, Report } from '../maps/problems.ts';
import { set } from '../sim/calls/change.ts';
import { addPlayer } from '../sim/calls/players.ts';
import type { GameEvent } from '../sim/events.ts';
import type { Game } from '../sim/game.ts';
import type { Outcome } from '../sim/state.ts';
import { stepAlone } from '../sim/step.ts';
import type { Level, Recording } from './reader.ts';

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

/** Each level's map. One that is played many times is loaded once. */
function loadMaps({ file, levels }: Recording): LoadedMap[] {
  const loaded = new Map<string, LoadedMap>();
  return levels.map((level) => {
    const key = JSON.stringify([level.packaged, level.file, level.text, level.walls, level.floors, level.manifest]);
    const map = loaded.get(key) ?? follow(level, file);
    loaded.set(key, map);
    return map;
  });
}

function begin({ seed, peaceful, at, where }: Level, map: LoadedMap): Game {
  const game = createGame(map, { seed, peaceful, rulesVersion: 1 });
  if (!at) {
    addPlayer(game, 'you');
    return game;
  }
  const [x, y, z, angle, pitch] = at;
  if (!game.world.contains(x, y)) new Report().stop(where, `this game begins at ${x},${y}, which is outside its map`);
  // Placing a player wraps the angle, and doing so a second time can change its last bit.
  set(game, addPlayer(game, 'you', { x, y, z, angle, pitch }), 'angle', angle);
  return game;
}

/** A recording being played again, a tick at a time. */
export class Playback {
  game: Game;
  /** Ticks so far, of all games. */
  ticks = 0;
  /** A located warning for each map that is no longer the one that was recorded. */
  readonly warnings: readonly string[];
  private readonly levels: readonly Level[];
  readonly maps: readonly LoadedMap[];
  private readonly finished: Standing[] = [];
  /** The index of the level's current run, and the ticks of it that have been played. */
  private run = 0;
  private held = 0;

  /** Throws a `MapError` if any of its maps is missing or broken. */
  constructor(recording: Recording) {
    const { levels } = recording;
    this.levels = levels;
    this.maps = loadMaps(recording);
    this.game = begin(levels[0], this.maps[0]);
    this.warnings = [...new Set(this.maps)].flatMap((map) => {
      const { id } = map;
      const level = levels.find((each, i) => this.maps[i] === map && each.id !== id);
      const message = `the map ${level?.packaged ?? level?.file} has changed since it was recorded, so play may differ`;
      return level ? [headline({ ...level.where(), severity: 'warning', message })] : [];
    });
  }

  /** Plays one tick and returns its events, or nothing at the end. */
  step(): readonly GameEvent[] | undefined {
    const { levels, finished } = this;
    while (this.run === levels[finished.length].runs.length) {
      if (finished.length === levels.length - 1) return undefined;
      const next = finished.push(standing(this.game));
      this.game = begin(levels[next], this.maps[next]);
      this.run = 0;
    }
    const { ticks, intent } = levels[finished.length].runs[this.run];
    this.held = (this.held + 1) % ticks;
    if (this.held === 0) this.run++;
    this.ticks++;
    return stepAlone(this.game, intent);
  }

  /** Plays on until `ticks` have passed in all, or to the end. */
  seek(ticks: number): this {
    while (this.ticks < ticks && this.step());
    return this;
  }

  get summary(): Summary {
    const last = standing(this.game);
    return { ...last, ticks: this.ticks, mapChanged: this.warnings.length > 0, levels: [...this.finished, last] };
  }
}

export const summarize = (recording: Recording): Summary => new Playback(recording).seek(Infinity).summary;
