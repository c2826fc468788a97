import { describe, expect, it } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { cloneGame, createGame, resumeGame } from '../../src/engine/game.ts';
import { carryOver, healthToCarry } from '../../src/engine/maps/carry.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { addPlayer, placePlayer, removePlayer } from '../../src/engine/sim/calls/players.ts';
import { builtBlocks } from '../../src/engine/sim/edits.ts';
import { nextName } from '../../src/engine/sim/game.ts';
import { ATTACK, IDLE, JUMP, USE } from '../../src/engine/sim/intent.ts';
import { hashGame, takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { step, stepAlone } from '../../src/engine/sim/step.ts';
import { startGame } from '../support/games.ts';
import { withToml } from '../support/maps.ts';

const WALK = { walk: 100 };
const said = (player) => player.messages.map(({ text }) => text);
const block = (game, x, y, z = 0) => game.world.materialAt(x, y, z)?.name ?? 'air';

/** A game on one corridor, walled all round, or on a whole grid. */
function play(grid, toml, options = {}) {
  const edge = '#'.repeat(grid.length + 2);
  const started = startGame(grid.includes('\n') ? grid : `${edge}\n#${grid}#\n${edge}`, toml, options);
  const { game, player, run } = started;
  const use = () => [...run(1, { buttons: USE }), ...run(1)];
  const go = (x, y = 1.5, angle = 0) => placePlayer(game, player, { x, y, z: 0, angle, pitch: 0 });
  return { ...started, use, go };
}

const EXAMPLE = `
[legend]
L = { wall = "lever", on-use = [{ open = "X" }, { say = "Something grinds." }] }
X = { door = true, locked = true }                 # only an action opens it
T = { floor = "tiles", on-enter = [{ teleport = "U" }] }
U = { floor = "tiles" }
H = { sprite = "food", key = "honey" }
B = { thing = "baker", speed = 0, on-use = [{ needs = "honey", else = "Bring me honey." }, { take = "honey" }, { give = "red" }] }
O = { thing = "ogre", on-death = [{ spawn = "k" }, { wait = 2 }, { become = ["W", "."] }] }

[[timers]]
after = 90                                         # seconds
do = [{ end = "lost" }]`;

const HALLS = `
  ##L#########
  #@.X..T#####
  ############
  #U.H..B#####
  ############
  #....O..W.>#
  ############`;

describe('a map with one of everything', () => {
  it('loads with no warning', () => expect(play(HALLS, EXAMPLE).game.map.warnings).toEqual([]));

  it('keeps a locked door shut until the lever beside it is pulled, and open from then on', () => {
    const { game, player, run, use, go } = play(HALLS, EXAMPLE);
    run(60, WALK);
    use();
    run(60, WALK);
    expect([player.x < 3.5, said(player)]).toEqual([true, ['Locked. It does not open from here.']]);
    go(2.7, 1.5, -55);
    run(6);
    expect(player.prompt).toBe('use');
    use();
    expect([block(game, 2, 0), said(player).at(-1)]).toEqual(['lever-on', 'Something grinds.']);
    go(1.5);
    run(1200);
    run(80, WALK);
    expect(player.x).toBeCloseTo(5.5);
  });

  it('teleports to the middle of a cell', () => {
    const { player, run, go } = play(HALLS, EXAMPLE);
    go(5.99);
    run(1, WALK);
    expect([player.x, player.y, player.angle]).toEqual([1.5, 3.5, 0]);
  });

  it('trades', () => {
    const { game, player, run, use, go, things } = play(HALLS, EXAMPLE);
    go(5.5, 3.5);
    use();
    expect([game.keys, player.messages]).toMatchObject([[], [{ text: 'Bring me honey.', speaker: 'baker' }]]);
    go(3.5, 3.5);
    run(60, WALK);
    expect([game.keys, said(player).at(-1), player.prompt]).toEqual([['honey'], 'You found the honey.', 'talk']);
    use();
    expect([game.keys, said(player).at(-1), things('baker')[0].angle]).toEqual([
      ['red'],
      'You now have the red key.',
      180,
    ]);
  });

  it('drops a key where the ogre dies, and takes the wall away two seconds later', () => {
    const { game, run, things } = play(HALLS, EXAMPLE);
    hurt(game, things('ogre')[0], 999);
    run(120);
    expect(things('gold key')).toMatchObject([{ x: 5.5, y: 5.5, z: 0 }]);
    expect(block(game, 8, 5)).not.toBe('air');
    run(1);
    expect([block(game, 8, 5), block(game, 8, 5, -1)]).toEqual(['air', 'flagstone']);
    expect(builtBlocks(game)).toEqual([]);
  });

  it('counts a monster as slain in a peaceful game once its place is reached', () => {
    const { game, run, go } = play(HALLS, EXAMPLE, { peaceful: true });
    go(1.5, 5.5);
    run(400, WALK);
    expect([game.outcome, game.keys]).toEqual(['won', ['gold']]);
  });

  it('shows its countdown, and is lost on the tick', () => {
    const { game, run } = play(HALLS, EXAMPLE);
    expect(Object.values(game.hud)).toEqual(['Time 1:30']);
    run(5399);
    expect([Object.values(game.hud), game.outcome]).toEqual([['Time 0:01'], 'playing']);
    run(1);
    expect(game.outcome).toBe('lost');
  });

  it('carries on alike from a snapshot or a clone made during a wait', () => {
    const { game, run, things, use, go } = play(HALLS, EXAMPLE);
    go(2.5, 1.5, -90);
    use();
    hurt(game, things('ogre')[0], 999);
    run(50);
    const copies = [resumeGame(game.map, JSON.parse(JSON.stringify(takeSnapshot(game)))), cloneGame(game)];
    run(100, WALK);
    for (const copy of copies) {
      for (let i = 0; i < 100; i++) stepAlone(copy, { ...IDLE, ...WALK });
      expect([hashGame(copy), block(copy, 8, 5), block(copy, 2, 0)]).toEqual([hashGame(game), 'air', 'lever-on']);
    }
  });
});

describe('levers and plates', () => {
  const DOOR = 'X = { door = true, locked = true }';

  it('toggles a door and the lever together, once for each press', () => {
    const { game, run, use } = play('X@L', `[legend]\n${DOOR}\nL = { wall = "lever", on-use = { toggle = "X" } }`);
    run(41, { buttons: USE });
    run(1);
    expect([block(game, 3, 1), game.movers[0].slide.offset]).toEqual(['lever-on', 1]);
    use();
    run(40);
    expect([block(game, 3, 1), game.movers[0].slide.offset]).toEqual(['lever', 0]);
  });

  it('springs back after a wait, and does nothing if pulled meanwhile', () => {
    const steps = '[{ score = 1 }, { open = "X" }, { wait = 1 }, { close = "X" }]';
    const { game, run, use } = play('X@L', `[legend]\n${DOOR}\nL = { wall = "lever", on-use = ${steps} }`);
    use();
    use();
    expect([game.score, block(game, 3, 1)]).toEqual([1, 'lever-on']);
    run(100);
    expect([block(game, 3, 1), game.movers[0].slide.offset]).toEqual(['lever', 0]);
  });

  it('leaves a lever up whose condition fails, and counts each lever once', () => {
    const lever = 'L = { wall = "lever", on-use = [{ once = "each" }, { count = "n" }] }';
    const last = 'M = { wall = "lever", on-use = [{ needs = "n", at-least = 2 }, { end = "won", text = "{n} down" }] }';
    const { game, use, go } = play('#M#\nL@L\n###', `goal = "{N} of 2"\n[legend]\n${lever}\n${last}`);
    for (const angle of [0, 0, -90]) [go(1.5, 1.5, angle), use()];
    expect([game.hud.goal, block(game, 1, 0), game.outcome]).toEqual(['1 of 2', 'lever', 'playing']);
    for (const angle of [180, -90]) [go(1.5, 1.5, angle), use()];
    expect([game.outcome, game.ending.text]).toEqual(['won', '2 down']);
  });

  it('raises spikes under a player, even one who jumps, and lowers them afterwards', () => {
    const legend = '[legend]\n"^" = { floor = "spikes", thing = "spikes", on-enter = { hurt = 10 } }';
    const { game, player, run, things } = play('@^.....', `jump = true\nsky = true\n${legend}`);
    const look = () => [block(game, 2, 1, -1), things('spikes')[0].traits.sprite, player.health];
    run(20, { ...WALK, buttons: JUMP });
    run(100);
    expect(look()).toEqual(['spikes-on', 'spikes-on', 90]);
    run(60, WALK);
    expect(look()).toEqual(['spikes', 'spikes', 90]);
  });

  it('joins two teleporters of one character, and does not bounce between them', () => {
    const { player, run } = play(
      '@T#.T.',
      '[legend]\nT = { floor = "teleporter", on-enter = { teleport = "T", angle = 180 } }',
    );
    run(11, WALK);
    run(60);
    expect([Math.floor(player.x), player.angle]).toEqual([5, 180]);
    run(20, WALK);
    run(12, { walk: -100 });
    expect(Math.floor(player.x)).toBe(2);
  });

  it('keeps a storey to itself', () => {
    const legend =
      '[legend]\nP = { floor = "plate", on-enter = { score = 1 } }\n"=" = { floor = "boards" }\nQ = { floor = "tiles" }';
    const { game, player, run } = play(
      '@P.Q\n+++ level 3\n====',
      `${legend}\n[[timers]]\nafter = 1\ndo = { become = ["Q", "#"] }`,
    );
    placePlayer(game, player, { x: 0.5, y: 0.5, z: 3, angle: 0, pitch: 0 });
    run(60, WALK);
    expect([game.score, [0, 1, 2, 3].map((z) => block(game, 3, 0, z))]).toEqual([
      0,
      ['stone', 'stone', 'boards', 'air'],
    ]);
  });
});

describe('changing the map', () => {
  it('turns cells back and forth, with their things, and hurts whoever stands there', () => {
    const { player, run, things } = play(
      '@s.',
      `[legend]
      s = { floor = "spikes" }
      S = { floor = "spikes-on", thing = "torch", on-enter = { hurt = 5 } }
      [[timers]]
      every = 1
      do = [{ become = ["s", "S"] }, { wait = 0.5 }, { become = ["S", "s"] }]`,
    );
    run(20, WALK);
    run(45);
    expect([player.health, things('torch').length]).toEqual([95, 1]);
    run(30);
    expect([player.health, things('torch').length]).toEqual([95, 0]);
    run(120);
    expect(player.health).toBe(85);
  });

  it('never walls a player in', () => {
    const { game, player, run } = play('@P.', '[legend]\nP = { floor = "plate", on-enter = { become = ["P", "#"] } }');
    run(11, WALK);
    expect(block(game, 2, 1)).toBe('stone');
    expect([1, 3]).toContain(Math.floor(player.x));
  });

  it('spawns on every cell named, once, and arms the player for it', () => {
    const legend = '[legend]\nP = { on-enter = [{ once = true }, { spawn = "m", at = "Z" }] }\nZ = {}';
    const { game, run, things } = play('@PP....Z.Z', legend);
    run(40, WALK);
    expect([things('skeleton').map(({ home }) => home.x), game.tools]).toEqual([
      [8.5, 10.5],
      ['sword', 'wand'],
    ]);
  });

  it('offers one thing of several', () => {
    const { game, run, things } = play(
      '@a.a.a',
      '[legend]\na = { sprite = "gem", on-take = [{ remove = "a" }, { give = "wand" }] }',
    );
    run(12, WALK);
    expect([things('gem'), game.tools]).toEqual([[], ['wand']]);
  });

  it('starts and stops a timer, and goes to another map', () => {
    const { game, run } = play(
      '@A.Z',
      `[legend]
      A = { on-enter = { start = "fuse" } }
      Z = { on-enter = [{ stop = "fuse" }, { wait = 3 }, { go = "cellar" }] }
      [[timers]]
      name = "fuse"
      stopped = true
      after = 2
      do = { end = "lost" }`,
    );
    run(200);
    expect(game.hud).toEqual({});
    run(20, WALK);
    expect(Object.values(game.hud)).toEqual(['Time 0:02']);
    run(240, WALK);
    expect([game.outcome, nextName(game)]).toEqual(['won', 'cellar']);
  });
});

describe('loops', () => {
  it.each([
    ['cells', 'A = { on-enter = { become = ["A", "B"] } }\nB = { on-enter = { become = ["B", "A"] } }'],
    [
      'deaths',
      'A = { on-enter = { spawn = "z", at = "Z" } }\nz = { sprite = "bat", health = 1, solid = false, on-death = [{ spawn = "z" }, { spawn = "z" }, { hurt = 9, at = "Z" }] }\n[[timers]]\nafter = 0.3\ndo = { hurt = 9, at = "Z" }',
    ],
  ])('stops one of %s, and says where', (_, legend) => {
    const { game, player, run } = play('@A#Z', `[legend]\nZ = {}\n${legend}`);
    run(20, WALK);
    expect(said(player).join()).toMatch(/A fault in the map, at on-\w+ of "\w": /);
    expect(game.entities.length).toBeLessThanOrEqual(2000);
  });
});

describe('a shared world', () => {
  const two = (grid, toml) => {
    const { game, player } = play(grid, toml, { respawn: true });
    const other = addPlayer(game, 'Bo');
    const run = (ticks, ...intents) => {
      for (let i = 0; i < ticks; i++)
        step(game, new Map([player, other].map(({ id }, n) => [id, { ...IDLE, ...intents[n] }])));
    };
    return { game, player, other, run };
  };

  it('acts on whoever set a list off, and puts two arrivals side by side', () => {
    const legend = '[legend]\nT = { on-enter = [{ hurt = 5 }, { say = "Whoosh" }, { teleport = "U" }] }\nU = {}';
    const { game, player, other, run } = two('@T#U.', legend);
    placePlayer(game, player, { x: 2.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
    placePlayer(game, other, { x: 1.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
    run(1);
    expect([player.health, other.health, said(other)]).toEqual([95, 100, []]);
    run(11, {}, WALK);
    expect([player.x, Math.floor(other.x)]).toEqual([4.5, 5]);
  });

  it('finishes a list whose player has left, and does not turn it on the others', () => {
    const { game, player, other, run } = two(
      '@..T',
      '[legend]\nT = { on-enter = [{ wait = 1 }, { hurt = 5 }, { score = 3 }] }',
    );
    placePlayer(game, player, { x: 4.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
    run(2);
    removePlayer(game, player);
    run(70);
    expect([other.health, game.score]).toEqual([100, 3]);
  });
});

describe('what players start with', () => {
  const BOW =
    'c = { sprite = "wand", tool = "bow", weapon = { damage = 33, shoots = { sprite = "gem", speed = 20 } } }';

  it("is the map's own tools and health", () => {
    const { game, player, run, things } = play(
      '@....O',
      `tools = "bow"\nhealth = 40\n[legend]\n${BOW}\nO = { thing = "ogre" }`,
    );
    run(1, { buttons: ATTACK });
    expect(things('shot')[0].traits.sprite).toBe('gem');
    run(20);
    expect([game.tools, player.health, things('ogre')[0].health]).toEqual([['bow'], 40, 107]);
  });

  it('is what the last level says to carry, with the numbers of its weapons', () => {
    const keen = 'w = { thing = "sword", name = "keen sword", weapon = { damage = 30 } }';
    const { game, player, run } = play('@wk$>', `carry = ["tools", "health"]\n[legend]\n${keen}`);
    hurt(game, player, 25);
    run(100, WALK);
    const carried = JSON.parse(JSON.stringify(carryOver(game)));
    const next = createGame(parseMap(withToml('angle = 0', '#@m#')), { carried });
    addPlayer(next, 'Ada', undefined, healthToCarry(game, player));
    stepAlone(next, { ...IDLE, buttons: ATTACK });
    expect([next.players[0].health, next.entities[0].health, next.keys, next.score]).toEqual([75, 10, [], 0]);
    expect(resumeGame(next.map, takeSnapshot(next)).carried).toEqual(carried);
  });
});

describe('the prompt of what works only once', () => {
  const ONCE = 'verb = "pull", on-use = [{ once = true }, { score = 1 }]';

  it.each([
    [`wall = "lever", ${ONCE}`, ''],
    [`thing = "barrel", ${ONCE}`, ''],
    ['wall = "lever", verb = "pull", on-use = [{ unless = "red" }, { once = "each" }, { score = 1 }]', ''],
    ['wall = "lever", verb = "pull", on-use = [{ score = 1 }, { once = true }, { score = 1 }]', 'pull'],
    [`door = true, key = "red", ${ONCE}`, 'pull'],
  ])('{ %s } is afterwards "%s"', (entry, afterwards) => {
    const { player, run, use, go } = play('.@L', `legend.L = { ${entry} }`);
    go(2.5);
    run(6);
    const before = player.prompt;
    use();
    run(6);
    expect([before, player.prompt]).toEqual(['pull', afterwards]);
  });
});
