import { parseMap } from '../../src/app/content.ts';
import { Lobby } from '../../src/app/lobby/lobby.ts';
import { sceneFor } from '../../src/app/lobby/scenes/lobby.ts';
import { SavedGames } from '../../src/app/saves/saved-games.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { Random } from '../../src/engine/world/random.ts';
import { manualLoop, memorySession } from '../support/sessions.ts';

export const GRID = ['############', '#..........#', '#@.........#', '#..........#', '############'].join('\n');
export const named = (name: string, head = '', grid = GRID) =>
  parseMap(`+++\nname = "${name}"\nangle = 0\n${head}\n+++\n${grid}`, { file: `${name}.txt` });
export const [HALL, YARD] = [named('Hall'), named('Yard', 'build = true', GRID.replace('@...', '@..#'))];

/** A lobby with no network. The key `admin` is an admin's. */
export function open({ store = memoryStore(), ...options } = {}) {
  const time = manualLoop();
  const log: string[] = [];
  const random = new Random(1);
  const lobby = new Lobby({
    ...{ loop: time.loop, maps: [HALL], persistent: false, solo: false, rules: { respawn: true } },
    ...{ maxPlayers: 100, maxPerAddress: 48, maxRooms: 32, maxRoomsPerAddress: 8 },
    ...{ sceneFor, isAdmin: (key) => key === 'admin', isTrusted: () => false },
    randomBelow: (bound) => Math.floor(random.next() * bound),
    pause: async () => {},
    log: (line) => log.push(line),
    stores: [store],
    ...options,
  });
  /** Throws the reason for a refusal. */
  function join(name: string, identity = {}) {
    let player: ReturnType<typeof memorySession>;
    const connection = {
      ...{ name, network: 'home', transport: 'ssh', silent: false, quitting: true, reason: '', ...identity },
      end(reason: string) {
        Object.assign(connection, { reason, quitting: false });
        player.session.end();
      },
    };
    const refusal = lobby.admit(connection, (settings) => {
      player = memorySession({ time, ...settings });
      return player.session;
    });
    if (typeof refusal === 'string') throw new Error(refusal);
    const { session, press } = player;
    const type = (text: string) => {
      for (const key of text) session.input({ type: 'key', key, base: key, text: key, ctrl: false, phase: 'typed' });
      press('enter');
    };
    const say = (text: string) => {
      press('t');
      type(text);
    };
    const state = () => {
      const { x, y, angle, health } = session.view.player;
      return { x, y, angle, health };
    };
    /** Walks, turns, is hurt, and comes to rest. */
    const wander = () => {
      press('w', 'd');
      time.run(90);
      hurt(session.view.game, session.view.player, 30);
      return state();
    };
    const build = () => {
      press('n');
      time.run(20);
    };
    return { ...player, connection, type, say, state, wander, build, heard: () => session.notices.lines.at(-1) };
  }
  return { ...time, lobby, join, log, store, saves: new SavedGames([store]) };
}

export const codeOf = (player) => /code (\w{6})/.exec(player.text())[1];
export function openPrivate(player, map = 'Hall') {
  if (player.session.view) player.say('/lobby');
  player.click('Open a private room');
  player.click(map);
}
