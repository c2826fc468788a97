import { describe, expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { DESTINATIONS } from '../../src/app/session/home.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { FILES, saves, sit } from './run-support.ts';

test('a change of difficulty applies at once', () => {
  const { session, run } = sit().begin('/long.txt');
  session.choose({ difficulty: 'easy' });
  run();
  hurt(session.view.game, session.view.player, 20);
  expect(session.view.player.health).toBe(90);
});

test('sticky keys are mentioned once ever, and only where keys have no releases', async () => {
  const texts = new Map();
  const told = ['hold', 'press', 'press'].map((how) => {
    const player = sit(texts).begin('/long.txt');
    player.run(200);
    if (how === 'hold') player.hold('w', 1);
    else player.press('w');
    return player.text().includes('Sticky');
  });
  expect(told).toEqual([false, true, false]);
});

test('the title’s view is live, and leads to a game that Esc then leaves', () => {
  const { run, grid, click, press, session } = sit().title();
  const before = [...grid().fg];
  run(120);
  expect([...grid().fg]).not.toEqual(before);
  click('The town');
  expect(session.view.game.map.name).toBe(loadMap('town').name);
  press('escape');
  expect(session.running).toBe(false);
});

describe('a campaign', () => {
  const levels =
    '[[levels]]\nmap = "short.txt"\nbefore = ["Once.", "Twice."]\nafter = "Half done."\n[[levels]]\nmap = "short.txt"\n';
  const files = {
    ...FILES,
    '/tale.toml': `version = 1\ntitle = "Tale"\nafter = "${'Long ago. '.repeat(150)}The end."\n${levels}`,
  };
  /** Waits as a reader would, and turns the page. */
  function turn(player, text: string) {
    player.run(70);
    expect(player.text()).toContain(text);
    player.press(' ');
    player.run(3);
  }

  test('is told before and after its levels, holds the game still meanwhile, and is resumed at its level', async () => {
    const first = sit(undefined, { files }).begin('/tale.toml');
    first.press(' ', ' ');
    turn(first, 'Once.');
    expect(first.game.ticks).toBe(0);
    turn(first, 'Twice.');
    first.hold('w', 70);
    turn(first, 'Half done.');
    turn(first, 'Space goes on');
    await first.quit();

    const second = sit(first.texts, { files }).resume();
    second.hold('w', 70);
    turn(second, '(1 of 2)');
    turn(second, 'The end.');
    second.run(70);
    second.click('  Menu');
    expect(second.text()).toContain('Settings');
    await second.quit();
    expect(saves(first.texts)).toEqual([]);
  });

  test('lets Esc skip its text', () => {
    const player = sit(undefined, { files }).begin('/tale.toml');
    player.run();
    player.press('escape');
    player.run(5);
    expect([player.session.running, player.game.ticks]).toEqual([true, 6]);
  });
});

test('the title shows every destination at 80×24', () => {
  const text = sit().title().text();
  for (const { label } of DESTINATIONS) expect(text).toContain(`${label}  `);
});
