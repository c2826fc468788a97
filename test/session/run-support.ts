import { loadMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { Home } from '../../src/app/session/home.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { memorySession } from '../support/sessions.ts';

export const corridor = (middle: string, header = '') =>
  `+++\nname = "Hall"\n${header}\n[legend]\nk = { thing = "red-key" }\n+++\n${'#'.repeat(middle.length)}\n${middle}\n${'#'.repeat(middle.length)}\n`;
export const FILES = {
  '/long.txt': corridor(`#@.k${'.'.repeat(40)}#`),
  '/short.txt': corridor('#@..>#'),
  '/yard.txt': corridor('#@..#', 'build = true'),
};

/** One sitting of a player who keeps their things in `texts`. */
export function sit(
  texts = new Map(),
  { files = FILES, store = memoryStore(texts), stores, listeners = [], ...options } = {},
) {
  const screen = memorySession(options);
  const { session, run } = screen;
  const home = new Home(session, { stores: stores ?? [store], files: memoryFiles(files), listeners });
  const key = (name: string, phase) => session.input({ type: 'key', key: name, base: name, ctrl: false, phase });
  return {
    ...screen,
    home,
    texts,
    get game() {
      return session.view.game;
    },
    /** Counts as having progress, unless a test is about that. */
    begin(map, hasProgress = true) {
      session.start(home.begin(typeof map === 'string' ? loadMap(map, {}, memoryFiles(files)) : map));
      home.playing.hasProgress = hasProgress;
      return this;
    },
    open(map) {
      session.start(home.open(loadMap(map, {}, memoryFiles(files))));
      return this;
    },
    resume() {
      session.start(home.resume(home.savedRuns()[0]));
      return this;
    },
    title() {
      session.start(home.title(loadMap('/long.txt', {}, memoryFiles(files))));
      return this;
    },
    hold(name: string, ticks: number) {
      key(name, 'press');
      run(ticks);
      key(name, 'release');
    },
    die() {
      hurt(session.view.game, session.view.player, 1000);
      run(61);
    },
    quit: () => session.end().then(() => home.progress.idle),
  };
}

/** The names of the manifests. */
export const saves = (texts) => [...texts.keys()].filter((name) => name.endsWith('/game.json')).sort();
