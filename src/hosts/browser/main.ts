// An exported page: the same session, scenes and rules as in a terminal, on a canvas.

import { relative } from 'pathe';
import { CONTENT, loadMap, playBack } from '../../app/content.ts';
import type { CheckedDefinition, ownGame } from '../../app/game-definition.ts';
import { openRecordingInPage } from '../../app/migrations/recordings.ts';
import { isOldRun } from '../../app/migrations/saved-games.ts';
import { DESCENT, tagOfPath } from '../../app/saves/parts.ts';
import { waitForKey } from '../../app/scenes/pause.ts';
import { type RunScene, titleOf } from '../../app/scenes/run.ts';
import { Home } from '../../app/session/home.ts';
import type { Session } from '../../app/session/session.ts';
import { withRules } from '../../engine/maps/content.ts';
import { type Files, fromBase64, isPackaged } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { filesOf, type MapPack } from '../../engine/maps/pack.ts';
import type { Summary } from '../../engine/recording/playback.ts';
import { hashGame } from '../../engine/sim/snapshot.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { byId } from './dom.ts';
import { withLargeMaps } from './map-storage.ts';
import { Page } from './page.ts';
import { saveFileItems } from './save-files.ts';
import { localStore } from './storage.ts';

/** What `export` has put in the page. A game's image is in base64. */
type PageData = MapPack & { readonly game?: { readonly code: string; readonly image?: string } };

/** What only the page of a game with code has: see game.ts. */
interface GameSupport {
  run(code: string): CheckedDefinition;
  readonly ownGame: typeof ownGame;
}

export async function startPage(support?: GameSupport): Promise<void> {
  const { file, files: packed, game, ...reading }: PageData = JSON.parse(byId('game').textContent ?? '');
  const embedded = filesOf(packed);
  /** A save names its map by an absolute path, and in a page the exported folder is the root. */
  const files: Files = {
    read: (path) => embedded.read(relative('/', path)),
    has: (path) => embedded.has(relative('/', path)),
    list: (folder) => embedded.list(relative('/', folder)),
  };
  const definition = game && support?.run(game.code);
  const map = loadMap(file, reading, files, withRules(CONTENT, definition?.rules));
  const own =
    definition &&
    support?.ownGame(definition, map, tagOfPath(location.pathname), game?.image ? fromBase64(game.image) : undefined);
  const title = own?.title ?? titleOf(map);
  /** The map's own name then has today's date in it. */
  const isDaily = file === DESCENT && isPackaged(map.file);
  const name = isDaily ? '' : (map.campaign?.title ?? map.name);
  const storeName = `${file} ${name}${(map.campaign?.level ?? 1) > 1 ? ` from ${map.name}` : ''}`;
  const store = await withLargeMaps(localStore(storeName), storeName);
  /**
   * Other games on this site may have the same file name and title, and so the same store. A run is this game's if it was
   * saved by a page at this address, or by one with the same first map.
   */
  const tags = [tagOfPath(location.pathname), map.id];
  const page = new Page({
    config: store,
    pause() {
      // This also comes as the page is closed or reloaded.
      if (document.hidden && session.view?.game === home.playing?.room.game) home.playing?.save();
      // The menu of a game that is over frees the mouse itself, and has nothing to pause.
      if (home.playing?.pausing === false && !session.top?.pointer) home.playing.commands.menu?.();
    },
  });
  let session: Session;
  let home: Home;

  /** When a session ends another begins, at the title. */
  function openSession(): void {
    session = page.openSession();
    home = new Home(session, {
      stores: [store],
      files,
      ownGame: own,
      listeners: [page.soundtrack, { started: (_, each) => store.prepare(each) }],
      destinations: [{ label: title, load: () => (isDaily ? loadMap(file, reading, files, map.content) : map) }],
      tagsFor: () => tags,
      isOurs: ({ id, summary }) => !summary || isOldRun(id) || tags.some((tag) => summary.tags.includes(tag)),
      moreItems: () => saveFileItems(home, playLoaded),
    });
    const { listsControl } = session;
    // The page has no other players, and writes no map files.
    session.listsControl = (control) => !['chat', 'who', 'save'].includes(control) && listsControl(control);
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
      return id === map.id || id === loadMap(file, options, files, map.content).id;
    } catch {
      return false;
    }
  }

  function playLoaded(run: RunScene): void {
    session.replace(run);
    run.save();
    waitForKey(session, shownName(run.room.map.name));
  }

  /** Carries on from the last run. If that is of an earlier version of the game, the player is asked. */
  function begin(): void {
    const [last] = home.savedRuns();
    try {
      const run = last && home.resume(last);
      if (run && isInPage(run.room.map)) {
        session.start(run);
        waitForKey(session, shownName(run.room.map.name));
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
    if (matchMedia('(pointer: fine)').matches) session.notify('Click to look with the mouse. Esc opens the menu.');
  }

  document.title = title;
  openSession();
  begin();

  // For an author's own tests of the page.
  Object.assign(globalThis, {
    raycastTerm: {
      now: () => page.now(),
      replay(recording: string): Summary {
        const { summary, game } = playBack(openRecordingInPage(recording), definition?.rules).seek(Infinity);
        return Object.assign({}, summary, { hash: hashGame(game), ticks: game.ticks, player: game.players[0] });
      },
    },
  });
}
