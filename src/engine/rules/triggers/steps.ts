// What each kind of step does.

import { didYouMean, quote } from '../../maps/problems.ts';
import { UsageError } from '../../schema/check.ts';
import { RADIUS } from '../../sim/body.ts';
import { changeFog, changeLight, changeOwnLight, changeSky } from '../../sim/calls/atmosphere.ts';
import { closeDoor, openDoor } from '../../sim/calls/blocks.ts';
import { emit } from '../../sim/calls/change.ts';
import { heal, hurt } from '../../sim/calls/health.ts';
import { makeSound, retract, setHud, setMusic, showMessage } from '../../sim/calls/messages.ts';
import { settle } from '../../sim/calls/motion.ts';
import { nearestPlace, placePlayer, setCheckpoint, switchFlashlight } from '../../sim/calls/players.ts';
import { count, end, give, giveTool, setCounter, takeAway } from '../../sim/calls/progress.ts';
import { remove } from '../../sim/calls/things.ts';
import type { Simulation } from '../../sim/game.ts';
import { TICKS_PER_SECOND } from '../../sim/intent.ts';
import { hasSound } from '../../sim/map.ts';
import { moverAt } from '../../sim/movers.ts';
import type { PlayerState } from '../../sim/player.ts';
import { type Step, TALLIES } from '../../sim/triggers.ts';
import { distance } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { type ActiveList, amountOf, fillIn, spend, stepsOf, triggerState, triggersOf } from './memory.ts';
import {
  become,
  bodiesOn,
  isOfSymbol,
  middleOf,
  roleOfSymbol,
  spawnSymbol,
  spotOf,
  spotsOf,
  switchSpot,
  symbolOf,
} from './spots.ts';

/** A door that an action opens stays open: for this many ticks, which is months. */
const FOREVER = 1 << 30;
/** The least ticks for which a plate stays down, or a teleporter bright. */
export const GLOWS = 30;

export const toTicks = (seconds: number): number => Math.max(Math.round(seconds * TICKS_PER_SECOND), 1);

const fadeTicks = ({ seconds }: { readonly seconds?: number }): number => (seconds ? toTicks(seconds) : 0);

/** Who a run acts on: whoever set it off, if they are still here; or everyone, if nobody did. */
export const playersOf = (game: Simulation, run: ActiveList): PlayerState[] =>
  game.players.filter(({ id }) => run.player === undefined || id === run.player);

type Owned = Pick<ActiveList, 'hook' | 'owner' | 'spot' | 'thing'>;

/** What a `once` is remembered by. `place` is its place in the list, from 1. */
export const onceName = ({ hook, owner, spot, thing }: Owned, place: number, each: boolean): string =>
  `${hook} ${owner} ${place} ${each ? (spot ?? `#${thing}`) : ''}`;

/** Whether a list can never again get past its opening conditions. */
export function isSpent(game: Simulation, list: Owned): boolean {
  for (const [index, step] of stepsOf(game, list).entries()) {
    if (step.type === 'needs' || step.type === 'unless' || step.type === 'keypad') continue;
    if (step.type !== 'once') break;
    if (triggerState(game).spent[onceName(list, index + 1, step.each)]) return true;
  }
  return false;
}

/** For a step that is a condition, whether the list may go on. For any other, nothing. */
export function test(game: Simulation, run: ActiveList, step: Step): boolean | undefined {
  if (step.type === 'once') return spend(game, onceName(run, run.next, step.each));
  if (step.type !== 'needs' && step.type !== 'unless') return undefined;
  const has = amountOf(game, step.name) >= (step.atLeast ?? 1);
  const passes = has === (step.type === 'needs');
  if (!passes && step.else) say(game, run, step.else);
  return passes;
}

/** Returns a name that code has given, in lower case. Throws if no sound has it. */
export function checkSound(game: Simulation, name: string): string {
  if (hasSound(game, name)) return name.toLowerCase();
  const known = [...game.map.sounds.keys(), ...game.content.sounds.keys()];
  const hint = didYouMean(name, known, "; define it in a rule's `sounds`, or under [sounds] in the map");
  throw new UsageError(`there is no sound ${quote(name)}${hint}`);
}

/** Throws if code's steps name what the map does not have. A map's own steps are checked as it is read. */
export function checkSteps(game: Simulation, steps: readonly Step[]): void {
  const { extra, timers } = triggersOf(game);
  for (const step of steps) {
    const refuse = (name: string, why: string): never => {
      throw new UsageError(`"${step.type}" names ${quote(name)}, which ${why}`);
    };
    const { type } = step;
    const { target, into, at } = step as Partial<Record<'target' | 'into' | 'at', string>>;
    for (const symbol of [target, into, at]) {
      if (symbol === undefined) continue;
      const role = roleOfSymbol(game, symbol) ?? refuse(symbol, 'is not in the legend');
      const isThing = symbol === target && (type === 'spawn' || type === 'remove');
      if (isThing && !role.thing) refuse(symbol, 'is no thing');
      if (type === 'become' && extra.mover(symbol)) refuse(symbol, 'is a door, a lift or a secret wall');
      if ((type === 'open' || type === 'close' || type === 'toggle') && extra.mover(symbol) !== 'door')
        refuse(symbol, 'is no door');
    }
    if ((type === 'start' || type === 'stop') && !timers.some(({ name }) => name === step.name))
      refuse(step.name, 'is no timer');
    if (type === 'sound' || (type === 'music' && step.sound)) checkSound(game, step.sound);
    if (type === 'count' && TALLIES.some((tally) => tally === step.name)) refuse(step.name, 'the game counts itself');
  }
}

/** Carries out a step, and returns how many cells or things it touched. */
export function perform(game: Simulation, run: ActiveList, step: Step): number {
  const each = <T>(items: readonly T[], act: (item: T) => void): number => {
    for (const item of items) act(item);
    return items.length;
  };
  switch (step.type) {
    case 'open':
    case 'close':
    case 'toggle':
      return each(spotsOf(game, step.target), (spot) => moveDoor(game, spot, step.type));
    case 'teleport':
      return each(playersOf(game, run), (player) => teleport(game, run, player, step));
    case 'spawn': {
      const places = step.at === undefined ? [run.at] : spotsOf(game, step.at).map((spot) => middleOf(game, spot));
      return each(places, (place) => spawnAt(game, step.target, place));
    }
    case 'remove': {
      const things = game.entities.filter(isOfSymbol(game, step.target));
      return each(things, (thing) => remove(game, thing));
    }
    case 'become':
      return each(spotsOf(game, step.target), (spot) => become(game, spot, step.into));
    case 'hurt': {
      const { at } = step;
      const bodies =
        at === undefined ? playersOf(game, run) : spotsOf(game, at).flatMap((spot) => bodiesOn(game, spot));
      return each(bodies, (body) => hurt(game, body, step.amount));
    }
    case 'heal':
      return each(playersOf(game, run), (player) => player.health > 0 && heal(game, player, step.amount));
    case 'flashlight':
      return each(playersOf(game, run), (player) =>
        switchFlashlight(game, player, step.state === 'toggle' ? !player.flashlight : step.state === 'on'),
      );
    case 'sky':
      changeSky(game, step.plan.sky, fadeTicks(step));
      changeLight(game, { color: step.plan.light }, fadeTicks(step));
      break;
    case 'light':
      if (step.for === 'player')
        return each(playersOf(game, run), (player) => changeOwnLight(game, player, step.light, fadeTicks(step)));
      changeLight(game, step.light, fadeTicks(step));
      break;
    case 'fog':
      changeFog(game, step.fog, fadeTicks(step));
      break;
    case 'give':
      giveByName(game, run, step.name);
      break;
    case 'take':
      takeAway(game, step.name);
      break;
    case 'count':
      setCounter(game, step.name, step.to ?? amountOf(game, step.name) + (step.by ?? 1));
      break;
    case 'score':
      count(game, 'score', Math.max(step.amount, -game.score));
      break;
    case 'say':
      say(game, run, step.text);
      break;
    case 'goal':
      triggerState(game).goal = step.text;
      if (run.hook === 'code') setHud(game, 'goal', fillIn(game, step.text));
      break;
    case 'sound':
      if (run.player !== undefined || (run.hook !== 'timer' && run.hook !== 'code'))
        makeSound(game, step.sound, run.at);
      else for (const player of game.players) makeSound(game, step.sound, player);
      break;
    case 'music':
      setMusic(game, step.sound);
      break;
    case 'signal':
      emit(game, { type: 'signal', name: step.name, player: run.player, ...run.at });
      break;
    case 'checkpoint': {
      const player = playersOf(game, run).find(({ health }) => health > 0);
      if (player) setCheckpoint(game, player, step.name);
      break;
    }
    case 'jump':
      run.next += step.by;
      break;
    case 'wait':
      run.dueAt = game.ticks + toTicks(step.seconds);
      break;
    case 'start':
    case 'stop':
      triggersOf(game).timers.forEach(({ name, after }, index) => {
        if (name === step.name)
          triggerState(game).timers[index] = step.type === 'start' ? game.ticks + toTicks(after) : 0;
      });
      break;
    case 'end':
    case 'go':
      finish(game, step);
  }
  return 0;
}

/** Something that speaks says it in its own name. A death is news to everyone. */
function say(game: Simulation, run: ActiveList, text: string): void {
  const kind = run.hook === 'use' ? game.things.get(run.thing)?.traits : undefined;
  for (const player of run.hook === 'death' ? game.players : playersOf(game, run)) {
    showMessage(game, player, fillIn(game, text), kind?.says && kind.name);
  }
}

function giveByName(game: Simulation, run: ActiveList, name: string): void {
  const own = game.map.kit?.ownTools.get(name);
  const isTool = own !== undefined || game.content.tools.has(name);
  const isNew = isTool ? giveTool(game, name, own, playersOf(game, run)) : give(game, 'keys', name);
  if (!isNew) return;
  makeSound(game, 'key', run.at);
  // A list that has words of its own needs no others.
  if (stepsOf(game, run).some(({ type }) => type === 'say')) return;
  const isKey = [...game.content.kinds.values(), ...game.map.movers].some((each) => 'key' in each && each.key === name);
  for (const player of playersOf(game, run)) {
    retract(game, player, ({ speaker }) => speaker !== undefined);
    showMessage(
      game,
      player,
      `You now have the ${name}${isKey ? ' key' : ''}.${isTool ? ' {key:attack} uses it.' : ''}`,
    );
  }
}

function moveDoor(game: Simulation, spot: number, how: Step['type']): void {
  const { x, y, z } = spotOf(game, spot);
  const door = moverAt(game.world, x, y, z);
  if (door?.plan.type !== 'door') return;
  const isOpen = door.slide.target === 1 && door.slide.dueAt > game.ticks;
  if (how === 'open' || (how === 'toggle' && !isOpen)) openDoor(game, door, FOREVER);
  else closeDoor(game, door);
}

/** The nearest place with nobody in it. */
function roomAt(game: Simulation, from: Point, mover?: PlayerState): Point | undefined {
  return nearestPlace(game, from, (place) =>
    [...game.players, ...game.things.near(place.x, place.y, 1).filter(({ solid }) => solid)].every(
      (body) => body === mover || distance(body, place) >= 2 * RADIUS,
    ),
  );
}

/** Goes to the next such cell in reading order, so that two cells of one symbol lead to each other. */
function teleport(game: Simulation, run: ActiveList, player: PlayerState, step: Step & { type: 'teleport' }): void {
  const spots = spotsOf(game, step.target);
  const spot = spots.at((spots.indexOf(run.spot ?? -1) + 1) % spots.length);
  if (spot === undefined || player.health === 0) return;
  const place = roomAt(game, middleOf(game, spot), player);
  if (!place) return;
  placePlayer(game, player, { ...place, angle: step.angle ?? player.angle, pitch: player.pitch });
  makeSound(game, 'teleport', player);
  switchSpot(game, spot, game.ticks + GLOWS);
  // Arriving on a teleporter is not stepping onto it, or a pair would throw a player to and fro.
  const symbol = symbolOf(game, spot);
  if (stepsOf(game, { hook: 'enter', owner: symbol }).some(({ type }) => type === 'teleport')) {
    triggerState(game).standing[player.id] = { spot, symbol };
  }
}

function spawnAt(game: Simulation, symbol: string, at: Point): void {
  const kind = roleOfSymbol(game, symbol)?.thing;
  const needsRoom = kind?.solid ?? Boolean(kind?.health || kind?.speed);
  const thing = spawnSymbol(game, symbol, (needsRoom && roomAt(game, at)) || at);
  if (thing) settle(game, thing);
}

function finish(game: Simulation, step: Step & { type: 'end' | 'go' }): void {
  if (game.outcome !== 'playing') return;
  const outcome = step.type === 'go' ? 'won' : step.outcome;
  end(game, outcome, { text: step.text && fillIn(game, step.text), next: step.type === 'go' ? step.map : undefined });
  for (const player of game.players) makeSound(game, outcome === 'won' ? 'win' : 'death', player);
}
