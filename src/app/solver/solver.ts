// Tries to prove that a map can be won, by winning it. A simulated player goes from goal to goal in a real, peaceful game,
// so time limits, doors that close, items that are used up and one-way drops all count. Failing proves nothing.

import { createGame } from '../../engine/game.ts';
import { playthroughOf } from '../../engine/maps/check/playthrough.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { quote } from '../../engine/maps/problems.ts';
import { stepsIn } from '../../engine/maps/targets.ts';
import { stepsOf, triggerState } from '../../engine/rules/triggers/memory.ts';
import { fits, isSupported, STEP } from '../../engine/sim/body.ts';
import { openDoor, setSlide } from '../../engine/sim/calls/blocks.ts';
import { hurt } from '../../engine/sim/calls/health.ts';
import { moveTo, turn } from '../../engine/sim/calls/motion.ts';
import { addPlayer } from '../../engine/sim/calls/players.ts';
import { count } from '../../engine/sim/calls/progress.ts';
import type { Placement } from '../../engine/sim/entities.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { clockText, IDLE, TICKS_PER_SECOND, USE } from '../../engine/sim/intent.ts';
import { isEnemy } from '../../engine/sim/kinds.ts';
import { isUnlocked } from '../../engine/sim/movers.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import { stepAlone } from '../../engine/sim/step.ts';
import { bearing, distance } from '../../engine/world/math.ts';
import { Random } from '../../engine/world/random.ts';
import type { Point } from '../../engine/world/ray.ts';
import { findGoals, findPlan, type Goal } from './goals.ts';
import { doorAt, groundAt, liftAt, type Move } from './moves.ts';

/** The first attempt goes for the nearest goals. The others put them in a random order. */
const ATTEMPTS = 16;
/** For all attempts together: places searched, goals listed and ticks played. */
const MAX_WORK = 400_000;
/** How many more times each goal is tried, and how many timers are waited for, after the last thing that was new. */
const [RETRIES, WAITS] = [3, 30];
/** The longest wait for a door or a lift, in ticks. */
const PATIENCE = 10 * TICKS_PER_SECOND;
/** The ticks in which whatever is near notices the player. */
const NOTICE_TICKS = 6;

/**
 * Returns why it is in doubt that the map can be won. There is no doubt if the solver wins, if there is nothing to win, if
 * players can build, or if `findWarnings` has shown that it cannot be won. `carried` is as for that function.
 */
export function findDoubt(map: LoadedMap, carried: readonly string[] = []): string | undefined {
  if (map.palette.length > 0 || map.mode === 'versus') return undefined;
  if (!map.things.some(({ kind }) => kind.exit) && !(map.triggers && playthroughOf(map, carried).won)) return undefined;
  const budget = { work: MAX_WORK };
  let best: Attempt | undefined;
  for (let seed = 0; seed < ATTEMPTS && budget.work > 0; seed++) {
    const attempt = new Attempt(map, carried, seed, budget);
    attempt.play();
    if (attempt.game.outcome === 'won') return undefined;
    if (!best || attempt.states.size > best.states.size) best = attempt;
  }
  return playthroughOf(map, carried).won ? best?.describe() : undefined;
}

class Attempt {
  readonly game: Simulation;
  /** A summary of each state that the game has been in. */
  readonly states = new Set<string>();
  private readonly player: PlayerState;
  private readonly seed: number;
  private readonly random: Random;
  private readonly budget: { work: number };
  /** Whether some condition tests the score or the kills. If so, `monsters` has those that are yet to be killed. */
  private readonly wantsScore: boolean;
  private readonly monsters: Set<Placement>;
  /** How often each goal has been tried, by its id. */
  private readonly tries = new Map<string, number>();
  private readonly exit: Point | undefined;
  private nearest: Point;
  private gaveUp = false;

  constructor(map: LoadedMap, carried: readonly string[], seed: number, budget: { work: number }) {
    this.game = createGame(map, { peaceful: true, carried: { keys: carried } });
    this.player = addPlayer(this.game, '');
    this.seed = seed;
    this.random = new Random(seed);
    this.budget = budget;
    this.wantsScore = /"(name|needs)":"(score|kills)"/.test(JSON.stringify(stepsIn(map.description)));
    this.monsters = new Set(this.wantsScore ? map.things.filter(({ kind }) => isEnemy(kind)) : []);
    this.exit = map.things.find(({ kind }) => kind.exit);
    this.nearest = map.start;
    budget.work -= map.things.length;
  }

  play(): void {
    const { game, budget } = this;
    let [lastRank, rankWhenNew, waits] = [0, 0, 0];
    while (this.isPlaying()) {
      this.waitUntil(() => this.player.ground !== undefined);
      if (this.states.size < this.states.add(this.summary()).size) [rankWhenNew, waits] = [lastRank, 0];
      const goals = findGoals(game, this.wantsScore, this.monsters);
      budget.work -= goals.size + ((game.entities.length + (game.map.triggers?.spots.length ?? 0)) >> 4);
      const plan = findPlan(game, goals, this.rankOf, this.visit);
      const rank = plan ? this.rankOf(plan.goal) : Infinity;
      const { runs, timers } = triggerState(game);
      const paused = runs.filter(({ hook }) => hook !== 'timer');
      if (rank > 0 && paused.length > 0) this.waitForFirst(paused.map(({ dueAt }) => dueAt));
      else if (plan && rank <= rankWhenNew + RETRIES) {
        lastRank = Math.max(lastRank, rank);
        this.tries.set(plan.goal.id, rank + 1);
        if (plan.route.every((move) => this.move(move))) this.act(plan.goal);
      } else {
        const due = [...runs.map(({ dueAt }) => dueAt), ...timers.filter((tick) => tick > 0)];
        if (due.length === 0 || waits++ === WAITS) break;
        this.waitForFirst(due);
      }
    }
    this.gaveUp = budget.work <= 0;
  }

  describe(): string {
    const { outcome, ticks, ending } = this.game;
    const cell = ({ x, y }: Point): string => `${Math.floor(x)},${Math.floor(y)}`;
    if (outcome === 'lost') {
      const when = `at ${cell(this.player)} after ${clockText(Math.floor(ticks / TICKS_PER_SECOND))}`;
      return `a simulated player ${this.player.health > 0 ? 'lost' : 'died'} ${when}${ending.text ? `: ${quote(ending.text)}` : ''}`;
    }
    if (this.gaveUp) return 'a simulated player gave up, with too much left to try';
    return `a simulated player got stuck${this.exit ? `, and came no nearer to the exit than ${cell(this.nearest)}` : ''}`;
  }

  private readonly rankOf = ({ id }: Goal): number => {
    if (!this.tries.has(id)) this.tries.set(id, this.seed === 0 ? 0 : this.random.between(0, RETRIES - 1));
    return this.tries.get(id) as number;
  };

  private readonly visit = (place: Point): boolean => {
    if (this.exit && distance(place, this.exit) < distance(this.nearest, this.exit)) this.nearest = place;
    return --this.budget.work > 0;
  };

  private isPlaying(): boolean {
    return this.game.outcome === 'playing' && this.budget.work > 0;
  }

  private summary(): string {
    const { keys, tools, counters, secrets, score, kills, movers } = this.game;
    const { symbols, spent } = triggerState(this.game);
    const open = movers.flatMap(({ id, plan, slide }) =>
      plan.type === 'door' && plan.locked && slide.target ? id : [],
    );
    return JSON.stringify([keys, tools, counters, secrets, score, kills, symbols, spent, open]);
  }

  /** Plays one tick, and answers any question: a keypad with its code, and others at random. */
  private tick(buttons = 0): void {
    const { game, player } = this;
    stepAlone(game, { ...IDLE, buttons });
    this.budget.work--;
    while (player.question && this.isPlaying()) {
      const run = triggerState(game).asked?.[player.question.id]?.run;
      const step = run && stepsOf(game, run)[run.next - 1];
      const choice = this.random.between(0, (player.question.choices?.length ?? 0) - 1);
      stepAlone(game, { ...IDLE, answer: step?.type === 'keypad' ? Number(step.code) : choice });
      this.budget.work--;
    }
  }

  private waitUntil(isDone: () => boolean, ticks = PATIENCE): boolean {
    for (let i = 0; i < ticks && this.isPlaying() && !isDone(); i++) this.tick();
    return isDone();
  }

  private waitForFirst(dueTicks: readonly number[]): void {
    this.waitUntil(() => false, Math.min(...dueTicks) - this.game.ticks + 1);
  }

  /** Returns whether the player is where the move ends. The game may have changed since it was planned. */
  private move(to: Move): boolean {
    const { game, player } = this;
    const isThere = (): boolean => player.x === to.x && player.y === to.y && Math.abs(player.z - to.z) <= STEP;
    const [door, lift] = [doorAt(game, to), liftAt(game, to)];
    if (lift && lift === liftAt(game, player)) {
      setSlide(game, lift, { delivered: false });
      return this.waitUntil(() => player.z === to.z);
    }
    if (door && isUnlocked(game, door)) openDoor(game, door);
    const isReady = (): boolean => fits(game.world, to) && isSupported(game.world, to);
    if (!this.waitUntil(isReady, lift || door?.slide.target ? PATIENCE : 0) || groundAt(game, to) === 'block')
      return false;
    moveTo(game, player, to.x, to.y, to.z);
    this.tick();
    // Time is skipped unless something could depend on it.
    const { runs, timers } = triggerState(game);
    const isTimed = runs.length > 0 || timers.some(Boolean) || game.content.ownRules.length > 0;
    if (isTimed || player.ground === 'hurt') this.waitUntil(() => !isThere(), to.ticks - 1);
    return this.isPlaying() && isThere();
  }

  private act({ action, at, thing, monster }: Goal): void {
    const { game, player } = this;
    if (action === 'use') {
      turn(game, player, bearing(at.x - player.x, at.y - player.y));
      this.tick(USE);
    }
    // A peaceful game has stand-ins for monsters, which die when the player comes near. Props have to be destroyed.
    if (thing?.health) hurt(game, thing, thing.health, player);
    if (monster && this.monsters.delete(monster)) {
      count(game, 'kills');
      count(game, 'score', monster.kind.score ?? 0);
    }
    this.waitUntil(() => false, NOTICE_TICKS);
    this.waitUntil(() =>
      game.movers.every(({ plan, slide }) => plan.type !== 'secret' || slide.offset === slide.target),
    );
  }
}
