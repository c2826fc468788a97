// The bot's hands: each generator yields one Intent a tick, and looks at the game again before the next.

import { isInReach } from '../../src/core/sim/aim.ts';
import { STEP } from '../../src/core/sim/body.ts';
import type { Game } from '../../src/core/sim/game.ts';
import {
  ATTACK,
  IDLE,
  type Intent,
  JUMP,
  SWITCH,
  TICKS_PER_SECOND,
  TURN_RATE,
  USE,
} from '../../src/core/sim/intent.ts';
import type { Player } from '../../src/core/sim/player.ts';
import type { Thing } from '../../src/core/sim/things.ts';
import { bearing, clamp, turnTo } from '../../src/core/world/math.ts';
import type { Point } from '../../src/core/world/ray.ts';
import { distance, doorAt, isOpenWay, liftAt } from './routes.ts';

export type Moves = Generator<Intent, void>;

/** The most that `walk` and `turn` change in a tick. Coarse steps also keep a recording's runs long. */
const WALK_EASE = 10;
const TURN_EASE = 20;
/** Cells. */
const ARRIVED = 0.45;
const LOOKS_AHEAD = 6;
const OPENS_FROM = 1.7;
const SWORD_RANGE = 1.5;
const DRAWS_SWORD = 2.2;
const DRAWS_WAND = 3.5;
const WAND_RANGE = 7;
/** Ticks without reaching the next cell, after which a route is planned again. */
const PATIENCE = 5 * TICKS_PER_SECOND;

const ease = (value: number, goal: number, step: number): number =>
  value + step * clamp(Math.round((goal - value) / step), -1, 1);

export class Pilot {
  readonly game: Game;
  readonly player: Player;
  private last: Intent = IDLE;

  constructor(game: Game, player: Player) {
    this.game = game;
    this.player = player;
  }

  /** Walks a route to its end, and plans it afresh after each fight or hold-up. Throws if there is none. */
  *travel(plan: () => Point[] | undefined): Moves {
    for (let arrived = false; !arrived; ) {
      yield* this.fight();
      while (!this.player.ground) yield this.steer(undefined, 0);
      const route = plan();
      if (!route) throw new Error('there is no way on');
      arrived = yield* this.follow(route);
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
    for (let next = Math.min(1, route.length - 1), since = game.ticks; next < route.length; ) {
      if (this.enemy() || game.ticks > since + PATIENCE) return false;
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

  /** The nearest monster that is awake and can be hit. */
  private enemy(): Thing | undefined {
    const { game, player } = this;
    const range = game.tools.includes('wand') ? WAND_RANGE : SWORD_RANGE;
    return game.awake
      .flatMap((id) => game.things.get(id) ?? [])
      .filter((thing) => thing.health > 0 && distance(player, thing) < range && Math.abs(thing.z - player.z) < 1)
      .sort((a, b) => distance(player, a) - distance(player, b))
      .find((monster) => isInReach(game, player, monster));
  }

  /** Closes in with the wand, and finishes with the sword. */
  private *fight(): Moves {
    const { game, player } = this;
    for (let enemy = this.enemy(); enemy; enemy = this.enemy()) {
      const gap = distance(player, enemy);
      const held = game.tools[player.tool];
      const isOpen = isOpenWay(game, player, enemy);
      const swordFrom = !isOpen ? SWORD_RANGE : held === 'sword' ? DRAWS_WAND : DRAWS_SWORD;
      const wanted = gap < swordFrom ? 'sword' : 'wand';
      const isAimed = Math.abs(this.angleTo(enemy)) < 10 && (held === 'wand' || gap < SWORD_RANGE);
      const buttons = wanted !== held && game.tools.includes(wanted) ? SWITCH : isAimed ? ATTACK : 0;
      yield this.steer(enemy, isOpen && gap >= SWORD_RANGE ? 50 : 0, buttons);
    }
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
