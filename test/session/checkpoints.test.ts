import { describe, expect, test } from 'vitest';
import { playBack } from '../../src/app/content.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { recordInMemory } from '../../src/engine/recording/writer.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { remembers } from '../../src/engine/sim/vision.ts';
import { sit } from './run-support.ts';

describe('after death', () => {
  async function fall() {
    const first = sit().begin('/long.txt');
    first.hold('w', 600);
    first.die();
    await first.quit();
    const second = sit(first.texts).resume();
    second.run();
    return second;
  }

  test('the last key taken is offered first, with the explored map kept', async () => {
    const player = await fall();
    expect(player.text()).toContain('> Back to the red key');
    player.press(' ');
    const { x, health, vision } = player.session.view.player;
    expect([Math.round(x), health, player.game.keys, remembers(vision, 40, 1)]).toEqual([3, 100, ['red'], true]);
    expect(player.text()).not.toContain('You died');
  });

  test('Esc opens the menu, and a second one comes back to the offer', async () => {
    const player = await fall();
    player.press('escape');
    expect(player.text()).toContain('Settings');
    player.press('escape');
    expect(player.session.running).toBe(true);
    expect(player.text()).toContain('> Back to the red key');
  });

  test('the level can be begun again, and the key is still a checkpoint', async () => {
    const player = await fall();
    player.click('Restart level');
    const { x, vision } = player.session.view.player;
    expect([x, player.game.keys, remembers(vision, 40, 1)]).toEqual([1.5, [], true]);
    player.run(5);
    player.die();
    player.click('Back to the red key');
    expect(player.game.keys).toEqual(['red']);
  });
});

test('a recording stays true through a checkpoint and a change of difficulty', () => {
  const { writer, text } = recordInMemory();
  const files = {
    '/lava.txt': `+++\n[legend]\nk = { thing = "red-key" }\nL = { floor = "lava", surface = "hurt" }\n+++\n@.k..LL#`,
  };
  const player = sit(undefined, { files, listeners: [writer] }).begin('/lava.txt');
  player.hold('w', 1500);
  player.click('Back to the red key');
  player.session.choose({ difficulty: 'hard' });
  player.hold('w', 90);
  const playback = playBack(parseRecording(text())).seek(Infinity);
  expect([hashGame(playback.game), playback.summary.levels.length]).toEqual([hashGame(player.game), 3]);
});
