import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { perform, thingsAt } from '../scripts/bot/bot.ts';
import { walkIn } from '../scripts/bot/naive.ts';
import { Pilot } from '../scripts/bot/pilot.ts';
import { distance, findRoute } from '../scripts/bot/routes.ts';
import { CONTENT, loadMap, playBack, unpackMap } from '../src/app/content.ts';
import { groundAt, movesFrom } from '../src/app/solver/moves.ts';
import { findDoubt } from '../src/app/solver/solver.ts';
import { createGame } from '../src/engine/game.ts';
import { carryOver } from '../src/engine/maps/carry.ts';
import { findWarnings } from '../src/engine/maps/check/inspect.ts';
import { loadNext } from '../src/engine/maps/load.ts';
import { ambientOf, skyOf } from '../src/engine/sim/atmosphere.ts';
import { addPlayer } from '../src/engine/sim/calls/players.ts';
import { ATTACK, IDLE, JUMP, RUN, TICKS_PER_SECOND, USE } from '../src/engine/sim/intent.ts';
import { isKillable, isWanderer } from '../src/engine/sim/kinds.ts';
import { lightsOf } from '../src/engine/sim/lights.ts';
import { stepAlone } from '../src/engine/sim/step.ts';
import { turnTo } from '../src/engine/world/math.ts';
import { trace } from '../src/engine/world/ray.ts';
import { readRecording } from '../src/hosts/node/recorder.ts';

const SLOW = { timeout: 60_000 };
const maps = new Map(CONTENT.maps.names.map((name) => [name, loadMap(name)]));
const levels = ['dungeon', 'tower', 'cistern', 'foundry', 'crown'].map((name) => [name, maps.get(name)]);

const watched = new Map();

function begin(name) {
  const game = createGame(maps.get(name));
  const player = addPlayer(game, 'you');
  const pilot = new Pilot(game, player);
  const play = (moves) => perform(pilot, moves);
  return {
    game,
    player,
    pilot,
    play,
    goTo: (isWanted) => play(pilot.travel(() => findRoute(game, player, isWanted))),
    hold: (intent, seconds) =>
      Array.from({ length: seconds * TICKS_PER_SECOND }, () => stepAlone(game, { ...IDLE, ...intent })).flat(),
  };
}

it('leads from the dungeon to the tower to the town', () => {
  expect(['dungeon', 'tower'].map((name) => maps.get(name).next)).toEqual(['tower', 'town']);
});

it('has a campaign of five levels, which ends', () => {
  const met = [];
  for (let map = loadMap('campaign'); map; map = loadNext(map)) met.push(map);
  expect(met.map(({ name }) => name)).toEqual(levels.map(([, { name }]) => name));
  expect(met.filter(({ campaign }) => campaign.before.length === 0)).toEqual([]);
  expect(met.at(-1).campaign.after).toHaveLength(1);
});

describe.each([...maps])('%s', (name, map) => {
  it('has no warnings, and `check` can win it', SLOW, () => {
    expect([findWarnings(map), findDoubt(map)]).toEqual([[], undefined]);
  });

  it('leaves a player at the start in peace, with room to walk ahead', () => {
    const { game, player, hold } = begin(name);
    // In versus, the peace lasts for the countdown.
    hold({}, map.mode === 'versus' ? 1 : 10);
    expect(game.entities.filter(({ awake }) => awake).filter(({ traits: kind }) => isKillable(kind))).toEqual([]);
    const start = { ...player };
    hold({ walk: 100 }, 1.5);
    expect(distance(player, start)).toBeGreaterThan(4);
    expect(player.health).toBe(100);
  });
});

/** Seconds without a wound on either side, after which a fight is over. */
const LULL = 5;

/** Plays a level's walkthrough once, and measures its pace. Times are in seconds. */
function watch(name) {
  if (watched.has(name)) return watched.get(name);
  const recording = readRecording(fileURLToPath(new URL(`walkthroughs/${name}.rec`, import.meta.url)));
  const playback = playBack(recording);
  const seen = {
    recording,
    longestWait: 0,
    largestFight: 0,
    checkpoints: 0,
    wasDark: false,
    timeInSun: 0,
    music: new Set(),
  };
  let [happenedAt, hurtAt, killsBefore, kills] = [0, 0, 0, 0];
  for (let events = playback.step(); events; events = playback.step()) {
    const { game } = playback;
    const now = game.ticks / TICKS_PER_SECOND;
    const has = (...types) => events.some(({ type }) => types.includes(type));
    seen.longestWait = Math.max(seen.longestWait, now - happenedAt);
    if (has('hurt', 'take', 'checkpoint')) happenedAt = now;
    if (now - hurtAt > LULL) killsBefore = kills;
    if (has('hurt')) hurtAt = now;
    kills = game.kills;
    seen.largestFight = Math.max(seen.largestFight, kills - killsBefore);
    if (has('checkpoint')) seen.checkpoints++;
    seen.wasDark ||= ambientOf(game, game.players[0]).minimum < 0.2;
    seen.music.add(game.music);
    const sun = skyOf(game)?.sun;
    if (sun?.height > 0 && Math.abs(turnTo(game.players[0].angle, sun.angle)) < 30)
      seen.timeInSun += 1 / TICKS_PER_SECOND;
  }
  watched.set(name, { ...seen, summary: playback.summary });
  return watched.get(name);
}

describe.each(levels)('the level %s', SLOW, (name, map) => {
  it('has a goal line, its own music and a par time', () => {
    const { game, hold } = begin(name);
    hold({}, 0.1);
    expect(game.hud.goal).toMatch(/\w/);
    expect([map.music, map.par > 0]).toEqual([name, true]);
  });

  it('has a walkthrough that wins from a fresh start, with every secret (remake: npm run walkthroughs)', () => {
    const { recording, summary } = watch(name);
    expect(recording.levels.map((level) => unpackMap(level.map).id)).toEqual([map.id]);
    expect(summary).toMatchObject({
      map: map.name,
      divergedAt: null,
      cutShort: false,
      outcome: 'won',
      secrets: map.movers.filter(({ type }) => type === 'secret').length,
    });
    expect(summary.secrets).toBeGreaterThan(0);
  });

  it('never goes 20 seconds without a wound, a pickup or a checkpoint', () => {
    expect(watch(name).longestWait).toBeLessThan(20);
  });

  it('has a fight of ten or more', () => {
    expect(watch(name).largestFight).toBeGreaterThanOrEqual(10);
  });

  it('kills a bot that only walks in with the attack key held', () => {
    const { pilot, play } = begin(name);
    expect(() => play(walkIn(pilot))).toThrow(/it died$/);
  });
});

it('has 150 kills or more in its walkthroughs', SLOW, () => {
  expect(levels.reduce((sum, [name]) => sum + watch(name).summary.kills, 0)).toBeGreaterThanOrEqual(150);
});

it('carries weapons, ammunition, armour and score from the first level to the last', () => {
  let game = createGame(loadMap('campaign'));
  let player = addPlayer(game, 'you');
  game.api.give({ tool: 'blunderbuss' }, player.id);
  game.api.update(player.id, { ammo: { shells: 7 }, armor: 33 });
  game.api.addScore(900);
  for (let map = loadNext(game.map); map; map = loadNext(map)) {
    game = createGame(map, { carried: carryOver(game) });
    player = addPlayer(game, 'you');
  }
  expect([game.map.name, game.score, player.ammo.shells, player.armor]).toEqual(['The crown', 900, 7, 33]);
  expect(game.tools).toContain('blunderbuss');
});

it.each([
  ['cistern', 3],
  ['foundry', 1],
  ['crown', 2],
])('the %s turns dark on the way, and has %i checkpoints besides its keys', SLOW, (name, checkpoints) => {
  expect(watch(name)).toMatchObject({ wasDark: true, checkpoints });
});

it("the crown plays the boss's music, and ends with the player facing the risen sun", SLOW, () => {
  expect(watch('crown').music).toContain('boss');
  expect(watch('crown').timeInSun).toBeGreaterThan(3);
});

it.each([
  ['full', []],
  ['after one lever', [{ become: ['1', 'a'] }, { become: ['2', '4'] }, { become: ['3', '5'] }]],
])("nobody can run and jump onto the cistern's water when it is %s", (_, drain) => {
  for (const buttons of [0, JUMP]) {
    const { game, player, hold } = begin('cistern');
    game.api.run(drain);
    hold({ walk: 100, buttons: buttons | RUN }, 5);
    // Its edge is at y = 31 when it is full, and 28 after one lever.
    expect(player.y).toBeCloseTo(drain.length > 0 ? 28.25 : 31.25);
  }
});

it("nobody can walk, jump or drop into the tower's lava", SLOW, () => {
  const { game } = begin('tower');
  for (const key of ['red', 'blue', 'gold']) game.api.give(key);
  const reached = new Map([['', game.map.start]]);
  for (const from of reached.values())
    for (const to of movesFrom(game, from)) reached.set(`${to.x},${to.y},${to.z}`, to);
  expect(Math.max(...[...reached.values()].map(({ z }) => z))).toBe(13);
  expect([...reached.values()].filter((place) => groundAt(game, place) === 'hurt')).toEqual([]);
});

it("the foundry's causeway leads onto the floor from each of its lanes", () => {
  for (const x of [46.5, 47.5, 48.5]) {
    const { game, player, hold } = begin('foundry');
    game.api.run([{ remove: 'm' }, { remove: 'M' }, { remove: 'N' }, { become: ['%', '+'] }]);
    game.api.move(player.id, { x, y: 21.5, angle: 90 });
    hold({ walk: 100 }, 1.5);
    expect([player.y > 25.9, player.health]).toEqual([true, 100]);
  }
});

it('the cistern has no way to its exit until it is drained', () => {
  const { game, player } = begin('cistern');
  const isBelowRim = ({ z }) => z < 3;
  expect(findRoute(game, player, isBelowRim)).toBeUndefined();
});

it("the foundry's bridges rise at a plate, and sink six seconds later", () => {
  const { game, hold } = begin('foundry');
  const isUp = () => game.world.materialAt(33, 33, -1).surface === 'plain';
  expect(isUp()).toBe(false);
  hold({ walk: 100 }, 1.6);
  hold({}, 5.5);
  expect(isUp()).toBe(true);
  hold({}, 0.5);
  expect(isUp()).toBe(false);
});

describe('in the town', SLOW, () => {
  const { things, movers } = maps.get('town');

  it('there are no monsters', () => {
    expect(things.filter(({ kind }) => isKillable(kind))).toEqual([]);
  });

  it('the rod is near the start, and catches a fish', () => {
    const { game, player, pilot, play, goTo } = begin('town');
    goTo((place) => thingsAt(game, place).some(({ traits: kind }) => kind.tool === 'rod'));
    expect(game.tools).toEqual(['rod']);
    expect(game.ticks).toBeLessThan(10 * TICKS_PER_SECOND);

    const isWater = (x, y) => game.world.materialAt(Math.floor(x), Math.floor(y), -1)?.water;
    goTo(({ x, y, z }) => z > 0 && isWater(x + 1, y) && isWater(x + 3, y));
    play(pilot.face({ ...player, x: player.x + 3 }));
    play(pilot.press(ATTACK));
    play(pilot.waitUntil(() => game.events.some(({ sound }) => sound === 'chirp')));
    play(pilot.press(ATTACK));
    expect(player.messages.at(-1).text).toMatch(/^You caught/);
    expect(game.score).toBeGreaterThan(0);
  });

  it('everyone can be walked up to, and talks', () => {
    const { game, player, pilot, play, goTo } = begin('town');
    const people = game.things.near(player.x, player.y, 100).filter(({ traits: kind }) => isWanderer(kind));
    expect(people.length).toBeGreaterThan(4);
    for (const person of people) {
      const isNear = (place) =>
        distance(place, person) < 1.2 &&
        !trace(game.world, { ...place, z: 0.5 }, person.x - place.x, person.y - place.y, 0, 1);
      // People stroll, so it can take a few tries to catch one up.
      for (let tries = 0; tries < 10 && person.spoken === 0; tries++) {
        goTo(isNear);
        play(pilot.face(person));
        play(pilot.press(USE));
      }
      expect(player.messages.at(-1)).toMatchObject({ speaker: person.traits.name, text: person.traits.says[0] });
    }
  });

  it('every door leads into a roofed, lit room', () => {
    const { game, player, goTo } = begin('town');
    const doors = movers.filter(({ type }) => type === 'door');
    expect(doors.length).toBeGreaterThan(2);
    for (const door of doors) {
      // The houses face south.
      goTo(({ x, y }) => x === door.x + 0.5 && y === door.y - 0.5);
      expect(trace(game.world, { x: player.x, y: player.y, z: 0.5 }, 0, 0, 1, 2)).toBeDefined();
      lightsOf(game).sample(door.x, door.y - 1, { x: door.x + 0.5, y: door.y - 0.5, z: 0.5 });
      expect(lightsOf(game).red).toBeGreaterThan(0);
    }
  });

  it('sliding along the note blocks plays a scale of C major', () => {
    const { game, player, pilot, play, goTo, hold } = begin('town');
    goTo(({ x, y }) => game.world.materialAt(Math.floor(x) + 1, Math.floor(y), 0)?.note === 60);
    play(pilot.face({ ...player, x: player.x + 1 }));
    const events = [...hold({ walk: 100 }, 0.5), ...hold({ walk: 70, strafe: 70 }, 3.5)];
    expect(events.filter(({ sound }) => sound === 'note').map(({ note }) => note)).toEqual([
      60, 62, 64, 65, 67, 69, 71, 72,
    ]);
  });
});
