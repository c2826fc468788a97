import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { SETTINGS, settingsWith, stepsOf } from '../../src/app/session/settings.ts';
import { editSettings, readSettings } from '../../src/app/session/settings-file.ts';
import { memorySession } from '../support/sessions.ts';

const HALL = parseMap('############\n#..........#\n#@.........#\n#..........#\n############');

function play(file?: string, options = {}) {
  const config = memoryStore(new Map(file === undefined ? [] : [['settings.toml', file]]));
  const screen = memorySession({ config, ...options });
  const scene = new PlayScene(screen.session, new Room(screen.loop, HALL), { canPause: true });
  screen.session.start(scene);
  const open = (...labels: string[]) => {
    screen.press('p');
    for (const label of ['Settings', ...labels]) screen.click(label);
  };
  return { ...screen, scene, open, file: () => config.read('settings.toml') };
}

describe('the file', () => {
  test('is read as people type it', () => {
    const text =
      '\ufeffPreset = "AZERTY"\r\nturn_speed = 150\r\ncolors = 256\r\nsound = "on"\r\n[Keys]\r\nJump = "Esc"\r\n';
    expect(readSettings(text)).toEqual({
      settings: { preset: 'azerty', turnSpeed: 150, colors: '256', sound: true, keys: { jump: ['escape'] } },
      problems: [],
    });
  });

  test('keeps what is good, and names the line of what is not', () => {
    const text = 'fov = 500\nsound = true\nvolume = 3\n[keys]\nfly = "x"\njump = ["shift"]\nuse = "x"\nmap = "x"';
    expect(readSettings(text)).toEqual({
      settings: { sound: true, keys: { use: ['x'] } },
      problems: [
        'settings.toml:1: fov must be a number from 10 to 170, not 500',
        'settings.toml:3: volume is not a setting',
        'settings.toml:5: fly is not something that a key does',
        'settings.toml:6: jump must be a list of keys, such as ["w", "up"], not ["shift"]',
        'settings.toml:8: map has a key that use already has',
      ],
    });
  });

  test('keeps its comments, order and line endings through a change', () => {
    const text = '# mine\r\nFOV=80   # wide\r\n\r\n[keys] # ours\r\njump = "#" # why not\r\nuse = "x"\r\n';
    expect(editSettings(text, { fov: 90, sound: true, keys: { jump: ['g'] } })).toBe(
      '# mine\r\nFOV=90   # wide\r\nsound = true\r\n\r\n[keys] # ours\r\njump = ["g"] # why not\r\n',
    );
  });

  test('gives back any run of changes', () => {
    const setting = fc
      .constantFrom(...SETTINGS)
      .chain((row) => fc.record({ [row.name]: fc.constantFrom(...stepsOf(row)) }));
    const key = fc.constantFrom('#', '"', "'", '\\', ']', '=', 'é', 'space').map((key) => ({ keys: { jump: [key] } }));
    const holds = (changes) => {
      const { settings, problems } = readSettings(changes.reduce((text, change) => editSettings(text, change), ''));
      expect([settingsWith(settings), problems]).toEqual([settingsWith(...changes), []]);
    };
    fc.assert(fc.property(fc.array(fc.oneof(setting, key)), holds), { seed: 1, numRuns: 40 });
  });

  test('is never written over while it is broken, and that is said once', async () => {
    const { session, file, text } = play('fov = = 3');
    expect(text()).toContain('settings.toml:1:7');
    await session.choose({ sound: true });
    await session.choose({ sound: false });
    expect([file(), session.problems.size]).toEqual(['fov = = 3', 2]);
  });

  test('gives way to flags, which are not written into it', async () => {
    const { session, file } = play('fov = 80\nmouse = true\n', { fov: 100 });
    expect(session.settings).toMatchObject({ fov: 100, mouse: true });
    await session.choose({ sound: true });
    expect(file()).toBe('fov = 80\nmouse = true\nsound = true\n');
  });
});

describe('the menu', () => {
  test('changes the turn speed at once, and for the next time', () => {
    const { open, press, run, scene, file } = play();
    open('Turn speed');
    press('right', 'right', 'escape', 'escape', 'd');
    run(30);
    expect(scene.view.player.angle).toBeCloseTo(20, 0);
    expect(play(file()).session.settings.turnSpeed).toBe(200);
  });

  test('shows a new field of view behind itself', () => {
    const { open, click, grid } = play();
    open();
    const edge = () => Array.from({ length: 23 }, (_, row) => grid().fg[row * 80 + 2]);
    const before = edge();
    click('Field of view');
    expect(edge()).not.toEqual(before);
  });

  test('is left by clicks alone, but not by one on its frame or its words', () => {
    const { open, click, session, scene, text } = play();
    open('Keys…', 'Jump');
    // A page hides its touch buttons, any of which would be taken for the new key.
    expect(session.top.pointer).toBe(true);
    click('Press its new key');
    click('Esc back');
    for (const label of ['Settings', '└']) click(label);
    expect(text()).toContain('Field of view');
    session.input({ type: 'mouse', column: 2, row: 10, button: 0, phase: 'press' });
    click('Continue');
    expect([session.top === scene, session.settings.keys]).toEqual([true, {}]);
  });

  test.each([false, true])('lists a key to quit only where there is one (Esc pauses: %s)', (escapePauses) => {
    const { open, press, text } = play(undefined, { escapePauses });
    open('Keys…');
    press('end');
    expect(text()).toContain('Undo all changes');
    expect(/Quit +Esc/.test(text())).toBe(!escapePauses);
  });

  test('takes a click on the left arrow as a step back', () => {
    const { open, click, session } = play();
    open('Turn speed');
    click('← 125%');
    expect(session.settings.turnSpeed).toBe(100);
  });

  test('gives an action a key, and its old key to whatever had that one', () => {
    const { open, press, text, file } = play();
    open('Keys…', 'Walk');
    press('p');
    expect(readSettings(file()).settings.keys).toEqual({ forward: ['p', 'up'], menu: ['w'] });
    // Three in a row at this speed would be a held key.
    press('escape', 'escape', 'x', 'escape');
    expect(text()).toContain('PS walk');
  });

  test.each([
    [80, 24],
    [32, 10],
  ])('reaches every setting at %i×%i', (columns, rows) => {
    const { open, press, text } = play(undefined, { columns, rows });
    open();
    const selected = Array.from({ length: SETTINGS.length + 1 }, () => {
      const [, label] = /│ > (.*?)( {2}| ←)/.exec(text());
      press('down');
      return label;
    });
    expect(selected.filter((label) => label !== 'Keys…')).toEqual(SETTINGS.map(({ setting }) => setting.label));
  });
});

test('two sessions at once merge their settings and their keys', async () => {
  const config = memoryStore();
  const [first, second] = [memorySession({ config }).session, memorySession({ config }).session];
  await first.choose({ crosshair: true, keys: { jump: ['#'] } });
  await second.choose({ sticky: true, keys: { use: ['%'] } });
  const { settings } = memorySession({ config }).session;
  expect(settings).toMatchObject({ crosshair: true, sticky: true, keys: { jump: ['#'], use: ['%'] } });
});
