// What is shown when a level, a life or a whole game ends.

import { clip, pad, widthOf } from '../../engine/cells/glyphs.ts';
import type { Picture } from '../../engine/cells/picture.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { CLOSING_PAUSE, clockText, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import type { Menu } from '../../engine/ui/menu.ts';
import { drawPanel, type Panel, STORY_WIDTH } from '../../engine/ui/panels.ts';
import type { LevelResult } from '../saves/saved-game.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { MenuScene } from './menu.ts';

/** A panel at the end of a level or a life. The game decides when that is over, so it keeps running and gets the keys. */
export class ClosingScene implements Scene {
  readonly live = true;
  private readonly session: Session;
  private readonly below: Scene;
  private readonly panel: () => Panel | undefined;

  /** The scene closes once `panel` returns nothing. */
  constructor(session: Session, below: Scene, panel: () => Panel | undefined) {
    this.session = session;
    this.below = below;
    this.panel = panel;
  }

  input(event: UserEvent, now: number): void {
    this.below.input(event, now);
  }

  tick(): void {
    if (this.session.top === this && !this.panel()) this.session.close(this);
  }

  draw(picture: Picture): void {
    const panel = this.panel();
    if (panel && this.session.top === this) drawPanel(picture, panel);
  }

  covered(): void {
    this.below.covered?.();
  }
}

/** The choices after a death or the last level. It closes when another game begins. */
export class GameOverScene extends MenuScene {
  readonly live = true;
  private readonly game: Simulation;

  /** Esc calls `openPause`, as the menu key does: a key pressed in dismay should not quit. */
  constructor(session: Session, game: Simulation, build: () => Menu, openPause?: () => void) {
    super(session, build, { escape: ['menu', () => openPause?.()], menu: openPause });
    this.game = game;
  }

  /** For the first second, keys were still meant for the fight. */
  private get takesKeys(): boolean {
    return this.game.ticks >= this.game.endedAt + CLOSING_PAUSE;
  }

  override input(event: UserEvent): void {
    if (this.takesKeys) super.input(event);
    this.tick();
  }

  tick(): void {
    if (this.session.top !== this) return;
    if (this.session.view?.game !== this.game) this.session.close(this);
    else if (!this.takesKeys) this.session.router.ignoreHeldKeys();
  }

  override draw(picture: Picture): void {
    if (this.takesKeys || this.game.outcome === 'won') super.draw(picture);
  }
}

/** How a level that has been won went. */
export const resultOf = ({ map, endedAt, kills, secrets, totals }: Simulation): LevelResult => ({
  name: map.name,
  seconds: Math.floor(endedAt / TICKS_PER_SECOND),
  par: map.par,
  kills,
  monsters: totals.kills,
  secretsFound: secrets,
  secrets: totals.secrets,
});

function totalOf(results: readonly LevelResult[]): LevelResult {
  const sum = (key: Exclude<keyof LevelResult, 'name'>): number =>
    results.reduce((total, result) => total + (result[key] ?? 0), 0);
  return {
    name: 'Total',
    seconds: sum('seconds'),
    // A sum of only some pars could not be compared with the sum of all the times.
    par: results.every(({ par }) => par !== undefined) ? sum('par') : undefined,
    kills: sum('kills'),
    monsters: sum('monsters'),
    secretsFound: sum('secretsFound'),
    secrets: sum('secrets'),
  };
}

/** The table's columns after the name. One with no values is left out, and so are the last in a narrow window. */
const COLUMNS: Readonly<Record<string, (result: LevelResult) => string>> = {
  Time: ({ seconds }) => clockText(seconds),
  Par: ({ par }) => (par === undefined ? '' : clockText(par)),
  Kills: ({ kills, monsters }) => (monsters > 0 ? `${kills}/${monsters}` : ''),
  Secrets: ({ secretsFound, secrets }) => (secrets > 0 ? `${secretsFound}/${secrets}` : ''),
};
const MIN_NAME_WIDTH = 11;

/**
 * A table of a game's levels and their total, then a line on par and the score, within `width` columns and `height`
 * lines. If there are too few lines, the last line goes first, and then the earliest levels.
 */
export function totalsTable(results: readonly LevelResult[], score: number, width: number, height: number): string[] {
  const total = totalOf(results);
  const rows = [...results, total];
  let room = Math.min(width, STORY_WIDTH);
  const columns = Object.entries(COLUMNS).flatMap(([heading, cellOf]) => {
    const cells = rows.map(cellOf);
    const size = Math.max(heading.length, ...cells.map(({ length }) => length)) + 2;
    if (!cells.some(Boolean) || room - size < MIN_NAME_WIDTH) return [];
    room -= size;
    return [[heading, ...cells].map((cell) => cell.padStart(size))];
  });
  const names = ['Level', ...rows.map(({ name }) => name)];
  const nameWidth = Math.min(room, Math.max(...names.map(widthOf)));
  const [header, ...body] = names.map(
    (name, row) => pad(clip(name, nameWidth), nameWidth) + columns.map((cells) => cells[row]).join(''),
  );
  const remark = [comparedWithPar(total), score > 0 && `Score ${score}.`].filter(Boolean).join(' ');
  const table = [header, ...body.slice(-Math.max(height - 1, 1))];
  return remark && table.length + 2 <= height ? [...table, '', remark] : table;
}

function comparedWithPar({ seconds, par }: LevelResult): string {
  if (par === undefined) return '';
  if (seconds === par) return 'Exactly par!';
  return seconds < par ? `${clockText(par - seconds)} under par!` : `${clockText(seconds - par)} over par.`;
}
