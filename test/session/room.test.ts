import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { restorePlace, savePlace } from '../../src/app/lobby/places.ts';
import { Loop } from '../../src/app/session/loop.ts';
import { Room } from '../../src/app/session/room.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { IDLE, type Intent, USE } from '../../src/engine/sim/intent.ts';
import { takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { systemClock } from '../../src/hosts/clock.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const corridor = (middle: string) =>
  parseMap(`${'#'.repeat(middle.length)}\n${middle}\n${'#'.repeat(middle.length)}\n`);
const HALL = corridor('#@.........#');

function member(room: Room, doing: Partial<Intent> = {}) {
  const self = { name: 'ann', pausing: false, doing, intent: () => ({ ...IDLE, ...self.doing }), notify: vi.fn() };
  room.join(self);
  return self;
}

/** Notes how many ticks come before each frame, and returns a function that stops. */
function startClock(note: (ticks: number) => void) {
  let ticks = 0;
  const beat = {
    tick: () => ticks++,
    frame() {
      note(ticks);
      ticks = 0;
    },
  };
  const loop = new Loop(systemClock);
  loop.add(beat);
  return () => loop.remove(beat);
}

test('the clock gives 60 ticks a second, one at a time, without drift', () => {
  const beats: number[] = [];
  const stop = startClock((ticks) => beats.push(ticks));
  vi.advanceTimersByTime(100_005);
  stop();
  expect(beats).toEqual(Array(6000).fill(1));
  expect(vi.getTimerCount()).toBe(0);
});

test('the clock makes up for a short stall, and for half a second of a long one', () => {
  const beats: number[] = [];
  let time = 0;
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => time);
  startClock((ticks) => beats.push(ticks));
  for (time of [100, 5100, 5117]) vi.advanceTimersToNextTimer();
  spy.mockRestore();
  expect(beats).toEqual([6, 30, 1]);
});

test('each member moves their own player, also after another has left', () => {
  const room = new Room(new Loop(systemClock), HALL);
  const [first, walker] = [member(room), member(room, { walk: 100 })];
  vi.advanceTimersByTime(1005);
  expect(room.playerOf(first).x).toBe(1.5);
  room.leave(first);
  vi.advanceTimersByTime(1000);
  expect(room.playerOf(walker).x).toBeCloseTo(1.5 + 2 * 3);
  room.leave(walker);
  expect([room.game.players.length, vi.getTimerCount()]).toEqual([0, 0]);
});

test('a pause stops the game', () => {
  const room = new Room(new Loop(systemClock), HALL);
  const ann = member(room);
  ann.pausing = true;
  vi.advanceTimersByTime(1005);
  ann.pausing = false;
  vi.advanceTimersByTime(1000);
  expect(room.game.ticks).toBe(60);
});

test('a reload keeps a player in place, unless the place is now a wall or off the map', () => {
  const room = new Room(new Loop(systemClock), HALL, { at: { x: 6.5, y: 1.5, z: 0, angle: 45, pitch: 0 } });
  const ann = member(room);
  room.reloadError = new Error('broken');
  room.reload(corridor('#..@.......#'));
  expect(room.playerOf(ann)).toMatchObject({ x: 6.5, angle: 45 });
  expect(room.reloadError).toBeUndefined();
  room.reload(corridor('#...@.#....#'));
  expect(room.playerOf(ann).x).toBe(4.5);
  room.reload(corridor('#@.#'));
  expect(room.playerOf(ann).x).toBe(1.5);
});

/** Two players, of whom one walks to the exit and then presses Space on the closing screen. */
function finish(room: Room) {
  const members = [member(room, { walk: 100 }), member(room)];
  vi.advanceTimersByTime(3000);
  expect(room.game.outcome).toBe('won');
  members[0].doing = { buttons: USE };
  vi.advanceTimersByTime(50);
  expect(room.game.outcome).toBe('playing');
  return members.map((each) => room.playerOf(each).x);
}

const leadingTo = (next, grid, header = '') =>
  parseMap(`+++\nangle = 0\nnext = "next.txt"\n${header}\n+++\n${grid}`, {}, memoryFiles({ 'next.txt': next }));

test('after a win everyone goes on to the next map, and listeners see each game and tick', () => {
  const first = leadingTo('#...@....#', '#@.>#');
  const seen: unknown[] = [];
  const room = new Room(new Loop(systemClock), first, {
    listeners: [
      {
        started: (game, map) => seen.push([game.ticks, map !== first]),
        ticked: (_, intents, events) =>
          events.some(({ type }) => type === 'end') && seen.push([...intents.values()][0].walk),
      },
    ],
  });
  expect(finish(room)).toEqual([4.5, 4.5]);
  expect(seen).toEqual([[0, false], 100, [0, true]]);
});

test('carried health stays with its player, whoever leaves or comes back, until the room is restarted', () => {
  const first = leadingTo('#@.....#', '#@...>#', 'carry = ["health"]');
  const room = new Room(new Loop(systemClock), first);
  const [ann, bob] = [member(room), member(room)];
  const healths = (...members) => members.map((each) => room.playerOf(each).health);
  hurt(room.game, room.playerOf(ann), 80);
  hurt(room.game, room.playerOf(bob), 10);
  end(room.game, 'won');
  room.advance();
  expect(healths(ann, bob)).toEqual([20, 90]);

  room.leave(ann);
  const cat = member(room);
  hurt(room.game, room.playerOf(bob), 50);
  const place = savePlace(room.game, room.playerOf(bob));
  room.leave(bob);
  room.join(bob);
  restorePlace(room.game, room.playerOf(bob), place);
  end(room.game, 'lost');
  room.advance();
  expect(healths(bob, cat)).toEqual([90, 100]);
  room.restart(HALL);
  expect(healths(bob, cat)).toEqual([100, 100]);
});

test('with no next map, or a broken one, the same map starts again', () => {
  const broken = new Room(new Loop(systemClock), leadingTo('+++\nname =', '#@.>#'));
  expect(finish(new Room(new Loop(systemClock), corridor('#@.>#')))).toEqual([1.5, 1.5]);
  const notify = vi.spyOn(broken, 'notify');
  expect(finish(broken)).toEqual([1.5, 1.5]);
  expect(notify.mock.calls[0][0]).toContain('could not be loaded');
});

test.each([true, false])('a restart keeps a block only if a player placed it (%s), and traps nobody', (build) => {
  const room = new Room(new Loop(systemClock), parseMap(`+++\nbuild = true\n+++\n#####\n#@..#\n#####\n`));
  const ann = member(room);
  const wall = room.game.world.get(0, 0, 0);
  setBlock(room.game, { x: 1, y: 1, z: 0 }, wall, build ? room.playerOf(ann) : undefined);
  room.advance();
  expect([room.game.world.get(1, 1, 0), room.playerOf(ann).x]).toEqual(build ? [wall, 2.5] : [0, 1.5]);
});

test('going back to a snapshot leaves a player where they stood, also where players keep apart', () => {
  const at = { x: 6.25, y: 1.5, z: 0, angle: 0, pitch: 0 };
  const room = new Room(new Loop(systemClock), HALL, { at, respawn: true });
  const ann = member(room);
  room.restore(takeSnapshot(room.game));
  expect(room.playerOf(ann)).toMatchObject(at);
});
