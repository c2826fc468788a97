import { Client } from '../../src/app/net/client.ts';
import { RemoteSession, sceneForAnyPlayer } from '../../src/app/net/remote-session.ts';
import { TICK } from '../../src/app/session/loop.ts';
import { open } from '../server/lobby-support.ts';
import { memorySession } from '../support/sessions.ts';

/** A lobby whose clients are joined to it by links in memory. Time passes only in `run`. */
export function openServer(options = {}) {
  const server = open({ sceneFor: sceneForAnyPlayer, ...options });
  const { loop, lobby } = server;
  const lanes: { at: number; deliver(): void }[][] = [];
  loop.add({
    tick(now) {
      for (const lane of lanes) while (lane[0]?.at <= now) lane.shift().deliver();
    },
  });

  /** `delay` gives the ticks that each message takes, one way. Messages keep their order, as over TCP. */
  function connect(name: string, { delay = () => 0, bufferedAmount = 0, url = 'http://server/', ...settings } = {}) {
    const screen = memorySession({ time: server, ...settings });
    const wire = {
      received: [] as Uint8Array[],
      events: [],
      remote: undefined as RemoteSession,
      isDown: false,
      cut() {},
    };
    const lane = () => {
      const queue = [];
      lanes.push(queue);
      return (deliver) => void queue.push({ at: loop.clock.now() + (delay() - 0.5) * TICK, deliver });
    };
    const client = new Client(screen.session, {
      ...{ url, name, device: `device-of-${name}` },
      listeners: [{ ticked: (_game, _intents, events) => wire.events.push(...structuredClone(events)) }],
      connect(_, events) {
        const [up, down] = [lane(), lane()];
        if (wire.isDown) down(() => events.closed());
        if (wire.isDown) return { send() {}, close() {} };
        const end = (reason?: string) => {
          remote.end();
          down(() => events.closed(reason));
        };
        const connection = { name, device: `device-of-${name}`, network: '203.0.113.7', transport: 'web', end };
        const send = (bytes) => {
          wire.received.push(bytes);
          down(() => events.message(bytes));
        };
        const channel = { bufferedAmount, send };
        const onFault = ({ message }) => end(message);
        const remote = lobby.admit(connection, ({ name }) => new RemoteSession(loop, channel, { name, onFault }));
        Object.assign(wire, { remote, channel, cut: () => end() });
        return { send: (text) => up(() => remote.receive(text)), close: () => up(() => remote.end()) };
      },
    });
    screen.session.start(client.firstScene);
    const key = (phase) => (name: string) =>
      screen.session.input({ type: 'key', key: name, base: name, ctrl: false, phase });
    const type = (text: string) => {
      for (const key of text)
        screen.session.input({ type: 'key', key, base: key, text: key, ctrl: false, phase: 'typed' });
      screen.press('enter');
    };
    return {
      ...{ ...screen, client, wire, type, hold: key('press'), release: key('release') },
      get drawn() {
        return screen.session.view;
      },
      get real() {
        return wire.remote.view;
      },
    };
  }
  return { ...server, connect };
}
