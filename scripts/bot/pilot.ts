// The bot's hands: each generator yields one Intent a tick, and looks at the game again before the next.

import { doorAt, liftAt } from '../../src/app/solver/moves.ts';
import { STEP } from '../../src/engine/sim/body.ts';
import type { Simulation } from '../../src/engine/sim/game.ts';
import { ATTACK, IDLE, type Intent, JUMP, RUN, TICKS_PER_SECOND, TURN_RATE, USE } from '../../src/engine/sim/intent.ts';
import type { PlayerState } from '../../src/engine/sim/player.ts';
import { bearing, clamp, cos, sin, turnTo } from '../../src/engine/world/math.ts';
import type { Point } from '../../src/engine/world/ray.ts';
import { distance, isBurning, isOpenWay, isTrap } from './routes.ts';
import { chooseTactic } from './tactics.ts';

export type Moves = Generator<Intent, void>;

/** The most that `walk` and `turn` change in a tick. Coarse steps also keep a recording's runs long. */
const WALK_EASE = 10;
const TURN_EASE = 20;
/** Cells. */
const ARRIVED = 0.45;
const LOOKS_AHEAD = 6;
const OPENS_FROM = 1.7;
/** Ticks without reaching the next cell, after which a route is planned again. */
const PATIENCE = 5 * TICKS_PER_SECOND;
/** Ticks that it waits for a trigger to do something, when it finds no route. */
const PAUSE = 15;

const ease = (value: number, goal: number, step: number): number =>
  value + step * clamp(Math.round((goal - value) / step), -1, 1);

export class Pilot {
  readonly game: Simulation;
  readonly player: PlayerState;
  private last: Intent = IDLE;

  private readonly tactics: typeof chooseTactic;

  constructor(game: Simulation, player: PlayerState, tactics = chooseTactic) {
    this.tactics = tactics;
    this.game = game;
    this.player = player;
  }

  /** Walks a route to its end, and plans it afresh after each fight or hold-up. Throws if there is none for long. */
  *travel(plan: () => Point[] | undefined): Moves {
    for (let arrived = false, idle = 0; !arrived; ) {
      yield* this.fight();
      while (!this.player.ground) yield this.steer(undefined, 0);
      const route = plan();
      idle = route ? 0 : idle + PAUSE;
      if (idle > PATIENCE) throw new Error('there is no way on');
      if (route) arrived = yield* this.follow(route);
      else for (let tick = 0; tick < PAUSE; tick++) yield this.steer(undefined, 0);
    }
  }

  /** Stops, and turns to a point. */
  *face(target: Point): Moves {
    while (Math.abs(this.angleTo(target)) > 3 || this.last.walk !== 0) yield this.steer(target, 0);
  }

  *press(buttons: number): Moves {
    yield this.steer(undefined, 0, buttons);
  }

  *waitUntil(isDone: () => boolean): Moves {
    while (!isDone()) yield this.steer(undefined, 0);
  }

  /** Returns whether it got to the end, rather than meeting a monster or being held up. */
  private *follow(route: readonly Point[]): Generator<Intent, boolean> {
    const { game, player } = this;
    const isAt = (place: Point): boolean => distance(player, place) < ARRIVED && Math.abs(player.z - place.z) <= STEP;
    const wades = isBurning(game, route[0]);
    for (let next = Math.min(1, route.length - 1), since = game.ticks; next < route.length; ) {
      // The ground may have sunk, or a teleporter have moved it.
      const isStale = (isBurning(game, route[next]) && !wades) || distance(player, route[next]) > LOOKS_AHEAD + 1;
      if (isStale || game.ticks > since + PATIENCE || (!wades && this.tactics(game, player))) return false;
      const cut = route.findLastIndex((to, i) => i > next && i < next + LOOKS_AHEAD && this.isShortCut(to));
      if (cut < 0 && !isAt(route[next])) {
        yield this.approach(route[next], route[next + 1] ?? route[next]);
        continue;
      }
      next = Math.max(cut, next + 1);
      since = game.ticks;
    }
    // Even a route that ends where it began takes a tick, so that planning can never hang the bot.
    yield this.steer(undefined, 0);
    return true;
  }

  private isShortCut(to: Point): boolean {
    const { game, player } = this;
    return distance(player, to) < LOOKS_AHEAD && isOpenWay(game, player, to);
  }

  /** One tick toward the next place of a route, given the place after it. */
  private approach(to: Point, after: Point): Intent {
    const { game, player } = this;
    if (isTrap(game, this.ahead(0.6)) && !isTrap(game, player)) return this.steer(to, 0);
    const lift = liftAt(game, to);
    if (lift && distance(player, to) < ARRIVED) return this.steer(after, 0, player.prompt === 'ride' ? USE : 0);
    if (lift && (lift.bounds.z1 !== to.z || lift.slide.offset !== lift.slide.target)) {
      return this.steer(to, distance(player, to) > 1.5 ? 100 : 0);
    }
    const door = [to, after].find((place) => (doorAt(game, place)?.slide.offset ?? 1) < 0.7);
    if (door && distance(player, door) < OPENS_FROM) {
      return this.steer(to, door !== to || distance(player, door) > 1 ? 50 : 0, player.prompt === 'open' ? USE : 0);
    }
    const jumps = to.z > player.z + STEP && distance(player, to) < 1.2 && Math.abs(this.angleTo(to)) < 20;
    return this.steer(to, 100, jumps && player.ground ? JUMP : 0);
  }

  /** Never steps into harm. */
  private *fight(): Moves {
    const { game, player } = this;
    for (let tactic = this.tactics(game, player); tactic; tactic = this.tactics(game, player)) {
      const { enemy, tool, pace, strafe = 0, attacks, runs } = tactic;
      const isAimed = attacks && Math.abs(this.angleTo(enemy)) < 10;
      const index = game.tools.indexOf(tool);
      const buttons = (isAimed ? ATTACK : 0) | (runs ? RUN : 0);
      if (isBurning(game, player)) return;
      const intent = this.steer(enemy, pace < 0 && isBurning(game, this.ahead(-0.5)) ? 0 : pace, buttons);
      const isSafeAside = isOpenWay(game, player, this.ahead(0.5, 90 * Math.sign(strafe)));
      yield {
        ...intent,
        strafe: isSafeAside ? strafe : 0,
        ...(index >= 0 && index !== player.tool && { tool: index }),
      };
    }
  }

  private ahead(cells: number, turn = 0): Point {
    const { x, y, z } = this.player;
    const angle = this.player.angle + turn;
    return { x: x + cells * cos(angle), y: y + cells * sin(angle), z };
  }

  private angleTo({ x, y }: Point): number {
    const { player } = this;
    return turnTo(player.angle, bearing(x - player.x, y - player.y));
  }

  /** Turns toward a target and walks at up to `pace`, the slower the sharper the turn. Nothing starts or stops at once. */
  private steer(target: Point | undefined, pace: number, buttons = 0): Intent {
    const off = target ? this.angleTo(target) : 0;
    const turn = ease(this.last.turn, clamp(10 * off, -TURN_RATE + TURN_EASE, TURN_RATE - TURN_EASE), TURN_EASE);
    const walk = ease(this.last.walk, pace * clamp((65 - Math.abs(off)) / 45, 0, 1), WALK_EASE);
    this.last = { ...IDLE, walk, turn, buttons };
    return this.last;
  }
}
