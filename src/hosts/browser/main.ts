// The script of an exported page: the same session, scenes and rules as in a terminal, on a canvas.

import { relative } from 'pathe';
import { loadMap, playBack } from '../../app/content.ts';
import { openRecording } from '../../app/migrations/recordings.ts';
import { tagOfPath } from '../../app/saves/parts.ts';
import { waitForKey } from '../../app/scenes/pause.ts';
import type { RunScene } from '../../app/scenes/run.ts';
import { Home } from '../../app/session/home.ts';
import { Loop } from '../../app/session/loop.ts';
import type { View } from '../../app/session/presenter.ts';
import { Session } from '../../app/session/session.ts';
import { SETTINGS_FILE } from '../../app/session/settings-file.ts';
import { Soundtrack } from '../../app/session/soundtrack.ts';
import type { Files } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { filesOf, type MapPack } from '../../engine/maps/pack.ts';
import type { Summary } from '../../engine/recording/playback.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { hashGame } from '../../engine/sim/snapshot.ts';
import { webAudio } from './audio.ts';
import { CanvasPresenter } from './canvas.ts';
import { toKeyEvent } from './keyboard.ts';
import { followPointer } from './pointer.ts';
import { saveFileItems } from './save-files.ts';
import { localStore } from './storage.ts';
import { addTouchControls } from './touch.ts';

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

const { file, files: packed, ...reading }: MapPack = JSON.parse(byId('game').textContent ?? '');
const embedded = filesOf(packed);
/** A save names its map by an absolute path, and in a page the exported folder is the root. */
const files: Files = {
  read: (path) => embedded.read(relative('/', path)),
  has: (path) => embedded.has(relative('/', path)),
  list: (folder) => embedded.list(relative('/', folder)),
};
const map = loadMap(file, reading, files);
const title = map.campaign?.title ?? map.name;
const store = localStore(`${file} ${title}${(map.campaign?.level ?? 1) > 1 ? ` from ${map.name}` : ''}`);
/**
 * Other games on this site may have the same file name and title, and so the same store. A run is this game's if it was
 * saved by a page at this address, or by one with the same first map.
 */
const tags = [tagOfPath(location.pathname), map.id];
const presenter = new CanvasPresenter(byId('view'), byId('text'));
const audio = webAudio();
/** The loop wakes with the screen, and so not at all while the tab is hidden. */
const loop = new Loop({
  now: () => performance.now(),
  after(_, wake) {
    const request = requestAnimationFrame(wake);
    return () => cancelAnimationFrame(request);
  },
});
let session: Session;
let home: Home;

/** A page has nothing to quit to, so when a session ends another begins, at the title. */
function openSession(): void {
  session = new Session(loop, presenter, {
    config: store,
    mouse: false,
    without: ['colors', 'mouse', 'sticky'],
    choices: { detail: ['pixels', 'ascii'] },
  });
  home = new Home(session, {
    stores: [store],
    files,
    listeners: [new Soundtrack(session, () => audio)],
    destinations: [{ label: title, load: () => map }],
    tagsFor: () => tags,
    // Version 0.2 gave a run only the two tags of its maps.
    isOurs: ({ summary }) => !summary || summary.tags.length <= 2 || tags.some((tag) => summary.tags.includes(tag)),
    moreItems: () => saveFileItems(home, playLoaded),
  });
  presenter.forget();
  session.ended.then(async () => {
    await home.progress.idle;
    const { failure } = home.progress;
    openSession();
    session.start(home.title(map));
    if (failure) session.notify(`Your run could not be saved. ${failure}`);
  });
}

/** A save holds a copy of its map, so the page may have been exported again since, with that map changed or gone. */
function isInPage({ file, options, id }: LoadedMap): boolean {
  try {
    return id === map.id || id === loadMap(file, options, files).id;
  } catch {
    return false;
  }
}

function playLoaded(run: RunScene): void {
  session.replace(run);
  run.save();
  waitForKey(session, run.room.map.name);
}

/** Carries on from the last run. If that is of an earlier version of the game, the player is asked. */
function begin(): void {
  const [last] = home.savedRuns();
  if (store.read(SETTINGS_FILE) === undefined) session.choose({ sound: true });
  try {
    const run = last && home.resume(last);
    if (run && isInPage(run.room.map)) {
      session.start(run);
      waitForKey(session, run.room.map.name);
    } else {
      home.playing = undefined;
      session.start(home.open(map));
    }
  } catch (error) {
    session.start(home.begin(map));
    session.notifyProblem((error as Error).message);
  }
  // A page that is closing cannot tell the player that its save failed, so the storage is tried now.
  store.write('probe', ' '.repeat(10_000)).then(
    () => store.remove('probe'),
    ({ message }: Error) => session.notify(`Your run is not being saved. ${message}`),
  );
  if (matchMedia('(pointer: fine)').matches) session.notify('Click to look with the mouse. P opens the menu.');
}

function pause(): void {
  session.input({ type: 'focus', focused: false });
  // The menu of a game that is over frees the mouse itself, and has nothing to pause.
  if (home.playing?.pausing === false && !session.top?.pointer) home.playing.commands.menu?.();
}

function onKey(event: KeyboardEvent): void {
  const key = toKeyEvent(event);
  if (!key) return;
  event.preventDefault();
  session.input(key);
}

document.title = title;
openSession();
begin();
followPointer(byId('view'), () => session);
const showTouchControls = addTouchControls(byId('stick'), byId('buttons'), () => session);
loop.add({
  frame() {
    showTouchControls();
    if (session.top?.pointer && document.pointerLockElement) document.exitPointerLock();
  },
});
addEventListener('keydown', onKey);
addEventListener('keyup', onKey);
addEventListener('resize', () => presenter.forget());
addEventListener('blur', () => session.input({ type: 'focus', focused: false }));
document.addEventListener('pointerlockchange', () => {
  const mouse = Boolean(document.pointerLockElement);
  // In place: new settings would let go of the keys that are down.
  Object.assign(session.settings, { mouse });
  // The browser keeps the Esc that frees the mouse to itself.
  if (!mouse) pause();
});
// This also comes as the page is closed or reloaded.
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) return;
  if (session.view?.game === home.playing?.room.game) home.playing?.save();
  pause();
});

const standing = (game: Simulation): object => ({ hash: hashGame(game), ticks: game.ticks, player: game.players[0] });

// For an author's own tests of the page.
Object.assign(globalThis, {
  raycastTerm: {
    now(): object {
      const { game, player } = session.view as View;
      return { ...standing(game), player, frames: presenter.frames };
    },
    replay(recording: string): Summary {
      const playback = playBack(openRecording(recording)).seek(Infinity);
      return { ...playback.summary, ...standing(playback.game) };
    },
  },
});
