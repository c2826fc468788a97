import { describe, expect, test } from 'vitest';
import { exploreMap, loadMap } from '../../src/app/content.ts';
import { Part } from '../../src/app/saves/parts.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { keepBuilt, setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { builtBlocks, packEdit } from '../../src/engine/sim/edits.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { png } from '../support/maps.ts';
import { corridor, FILES, saves, sit } from './run-support.ts';

function placesIn(texts) {
  const { home } = sit(texts);
  return home
    .savedRuns()
    .map((run) => home.resume(run).room.game.players[0].x.toFixed(1))
    .sort();
}

describe('a saved run', () => {
  test.each([
    ['the dungeon', () => loadMap('dungeon')],
    ['an arena with bots', () => loadMap('arena')],
    ['an open world', () => exploreMap(3)],
  ])('of %s goes on exactly as it was left', async (_, map) => {
    const first = sit().begin(map());
    first.hold('w', 100);
    first.press('n');
    first.hold('d', 20);
    first.run(300);
    const [hash, cells] = [hashGame(first.game), first.grid().planes];
    await first.quit();
    const second = sit(first.texts).resume();
    // The scenes alone, which open any panel that is due.
    second.session.tick(0);
    expect(hashGame(second.game)).toBe(hash);
    expect(Buffer.from(second.grid().planes.buffer).equals(Buffer.from(cells.buffer))).toBe(true);
  });

  test('outlives its map’s file, and keeps what was built before a restart', async () => {
    const first = sit().begin('/yard.txt');
    first.press('b');
    first.die();
    first.press('enter');
    await first.quit();
    expect(builtBlocks(sit(first.texts, { files: {} }).resume().game)).toEqual([{ x: 4, y: 1, z: 0, id: 0 }]);
  });

  describe('of a map with an image, which has changed since', () => {
    const hall = (middle) => corridor(middle).replace('[legend]', '[legend]\nW = { wall = "art/w.png" }');
    const image = png(64, 64, (x, y) => Math.imul(x + 64 * y, 0x9e3779b1 + x) >>> 8);
    const files = { '/game/a.txt': hall('#@......W'), '/game/art/w.png': image };
    const changed = { ...files, '/game/a.txt': hall('#..@W') };
    /** With `omitted`, the save lacks those files of its map, as a page of version 0.2 wrote it. */
    async function saved(omitted?) {
      const first = sit(undefined, { files }).begin('/game/a.txt');
      first.hold('w', 60);
      const game = first.home.playing.toSavedGame();
      const pack = game.map.pack.get();
      const held = Object.fromEntries(Object.entries(pack.files).filter(([path]) => !omitted?.includes(path)));
      const map = { ...game.map, pack: Part.of({ ...pack, files: held, omitted }) };
      await first.home.progress.saves.write('run', { ...game, map });
      return { texts: first.texts, again: (files) => sit(first.texts, { files }) };
    }

    test.each([[undefined], [['art/w.png']]])('goes on, and is saved again whole, if it omits %s', async (omitted) => {
      const { again } = await saved(omitted);
      for (const [x, now] of [
        [4.5, changed],
        [7.5, {}],
      ]) {
        const next = again(now).resume();
        expect(next.session.view.player.x).toBeCloseTo(x);
        next.hold('w', 60);
        await next.quit();
        expect([...next.session.problems]).toEqual([]);
      }
    });

    test.each([
      ['art/w.png', { '/game/a.txt': '#@#' }, 'it needs art/w.png'],
      ['a.txt', changed, 'another version of the map'],
    ])('is kept and refused, if it omits %s and that has changed', async (omitted, now, why) => {
      const { texts, again } = await saved([omitted]);
      const kept = new Map(texts);
      expect(() => again(now).resume()).toThrow(why);
      expect(texts).toEqual(kept);
      expect(again(files).resume().session.view.player.x).toBeCloseTo(4.5);
    });
  });

  test('is made after twenty seconds of walking, with nothing found', async () => {
    const player = sit(undefined, { files: { '/far.txt': corridor(`#@${'.'.repeat(80)}#`) } }).begin('/far.txt', false);
    player.hold('w', 21 * 60);
    await player.quit();
    expect(saves(player.texts)).toHaveLength(1);
  });

  test('is made within five seconds by the clock, also while paused, and not again until something changes', async () => {
    const { run, press, hold, home, texts } = sit().begin('/long.txt', false);
    hold('w', 60);
    press('p');
    run(240);
    await home.progress.idle;
    const kept = new Map(texts);
    expect(sit(texts).resume().game.keys).toEqual(['red']);
    run(1000);
    await home.progress.idle;
    expect(texts).toEqual(kept);
  });

  test('is not made without progress', async () => {
    const player = sit().begin('/long.txt', false);
    player.hold('d', 600);
    await player.quit();
    expect(saves(player.texts)).toEqual([]);
  });

  test('is asked about when its map is opened, and starting afresh leaves it as it is', async () => {
    const first = sit().open('/long.txt');
    first.hold('w', 120);
    await first.quit();
    const kept = new Map(first.texts);
    const afresh = sit(first.texts).open('/long.txt');
    expect(afresh.text()).toMatch(/> Continue[\s\S]*Start afresh/);
    afresh.click('Start afresh');
    expect(afresh.session.view.player.x).toBe(1.5);
    await afresh.quit();
    expect([...first.texts].filter(([name]) => name !== 'records.json')).toEqual([...kept]);
    const again = sit(first.texts).open('/long.txt');
    again.press('enter');
    expect(again.session.view.player.x).toBeCloseTo(7.5);
  });

  test('keeps a building whose level has been left, and the menu leads back to it', async () => {
    const files = {
      ...FILES,
      '/plot.txt': corridor('#@..#', 'build = true\nnext = "long.txt"').replace('Hall', 'Plot'),
    };
    const first = sit(undefined, { files }).begin('/plot.txt', false);
    first.press('b');
    end(first.game, 'won');
    first.run(70);
    first.hold(' ', 3);
    await first.quit();
    const second = sit(first.texts, { files: {} }).resume();
    expect(second.game.map.name).toBe('Hall');
    second.press('p');
    second.click('Back to Plot');
    expect(builtBlocks(second.game)).toEqual([{ x: 4, y: 1, z: 0, id: 0 }]);
  });

  test('costs what has changed', async () => {
    const memory = memoryStore();
    let written = 0;
    const write = (name, text) => {
      written += text.length;
      return memory.write(name, text);
    };
    const { game, session, home } = sit(undefined, { store: { ...memory, write } }).begin(exploreMap(3));
    const { player } = session.view;
    const block = (n) => ({ x: n % 200, y: Math.floor(n / 200), z: 150, id: game.map.palette[0] });
    keepBuilt(game, { ...game, edits: Array.from({ length: 50_000 }, (_, n) => packEdit(block(n), true)) });
    for (let n = 0; n < 2000; n++)
      player.vision.memory[(n >> 6) * 256 + (n & 63)] = Array.from({ length: 256 }, (_, i) =>
        (i + n) % 5 ? 2 : -(2 ** 31),
      );
    const cost = async () => {
      written = 0;
      home.playing.save();
      await home.progress.idle;
      return written;
    };
    const whole = await cost();
    setBlock(game, block(50_000), game.map.palette[0], player);
    expect(game.edits).toHaveLength(50_001);
    expect(await cost()).toBeLessThan(whole / 50);
    expect(hashGame(sit(undefined, { store: memory }).resume().game)).toBe(hashGame(game));
  });

  test('opens as it was or as it became, wherever a save is cut off', async () => {
    const places = new Set();
    for (let steps = 0; steps < 12; steps++) {
      const texts = new Map();
      const memory = memoryStore(texts);
      let left = Infinity;
      const store = {
        ...memory,
        write: (name, text) => (left-- > 0 ? memory.write(name, text) : Promise.resolve()),
        remove: (name) => left-- > 0 && memory.remove(name),
      };
      const player = sit(texts, { store }).begin('/long.txt');
      player.home.playing.save();
      await player.home.progress.idle;
      player.hold('w', 120);
      left = steps;
      await player.quit();
      places.add(sit(texts).resume().session.view.player.x.toFixed(1));
    }
    expect([...places]).toEqual(['1.5', '7.5']);
  });

  test('stays whole when another game carries on from it while it is being played', async () => {
    const first = sit().begin('/long.txt');
    first.home.playing.save();
    await first.home.progress.idle;
    const second = sit(first.texts).resume();
    second.hold('w', 20);
    await second.quit();
    first.hold('w', 40);
    await first.quit();
    expect(placesIn(first.texts)).toEqual(['2.5', '3.5']);
  });

  test('that two games carry on from at once becomes two', async () => {
    const first = sit().begin('/long.txt');
    await first.quit();
    const both = [sit(first.texts).resume(), sit(first.texts).resume()];
    for (const [i, each] of both.entries()) each.hold('w', 20 * (i + 1));
    for (const each of both) await each.quit();
    expect(placesIn(first.texts)).toEqual(['2.5', '3.5']);
  });

  test.each([
    ['cut short', (text) => text.slice(0, 90), 'damaged'],
    ['empty', () => '', 'damaged'],
    ['altered', (text) => text.replace(/"rest":"\w/, '"rest":"x'), 'damaged'],
    ['of a later version', (text) => text.replace('"version":1', '"version":2'), 'later version'],
  ])('that is %s is reported and kept', async (_, spoil, why) => {
    const { texts, quit } = sit().begin('/long.txt');
    await quit();
    const [name] = saves(texts);
    texts.set(name, spoil(texts.get(name)));
    const kept = new Map(texts);
    const second = sit(texts).title();
    second.press('enter');
    expect(second.text()).toContain('That did not work');
    await second.quit();
    expect([...second.session.problems]).toEqual([expect.stringMatching(`${name.replace('/game.json', '')}.*${why}`)]);
    expect(texts).toEqual(kept);
  });

  test('goes to the next store if it cannot be written, and is found there', async () => {
    const stores = [{ ...memoryStore(), write: () => Promise.reject(new Error('no room')) }, memoryStore()];
    const first = sit(undefined, { stores }).begin('/long.txt');
    first.hold('w', 120);
    await first.quit();
    expect(sit(undefined, { stores }).resume().session.view.player.x).toBeCloseTo(7.5);
  });

  test('that no store takes is told, costs nothing that was saved, and makes quitting ask first', async () => {
    const { texts, quit } = sit().begin('/long.txt');
    await quit();
    const kept = new Map(texts);
    const memory = memoryStore(texts);
    const store = { ...memory, write: () => Promise.reject(new Error('no room')) };
    const second = sit(texts, { store }).resume();
    second.hold('w', 300);
    await second.home.progress.idle;
    expect(second.text()).toContain('Your run is not being saved. no room');
    await second.session.quit();
    expect([second.text(), texts]).toEqual([expect.stringMatching(/> Keep playing[\s\S]*Quit anyway/), kept]);
    second.press('enter');
    store.write = memory.write;
    await second.session.quit();
    expect([second.session.running, placesIn(texts)]).toEqual([false, ['16.5']]);
  });

  test('is deleted only when the player has said so twice', async () => {
    const texts = new Map();
    for (const map of ['/long.txt', '/short.txt']) await sit(texts).begin(map).quit();
    const { click, press } = sit(texts).title();
    click('Saved runs');
    press('delete', 'enter');
    expect(saves(texts)).toHaveLength(2);
    press('delete', 'down', 'enter');
    expect(saves(texts)).toHaveLength(1);
  });
});
