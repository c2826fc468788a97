// The script of the page that `serve --web` gives out: the exported page's front end, with a server's client behind it.

import { cleanName, NAME_LENGTH } from '../../app/lobby/names.ts';
import { LineScene } from '../../app/lobby/scenes/line.ts';
import { Client, type Link, type LinkEvents } from '../../app/net/client.ts';
import { BareMenuScene, ClientPlayScene } from '../../app/net/client-scenes.ts';
import { FINAL } from '../../app/net/protocol.ts';
import { settingsItem } from '../../app/scenes/settings.ts';
import type { Scene } from '../../app/session/scene.ts';
import { Page } from './page.ts';
import { localStore } from './storage.ts';

/** Keeps a value between visits, where the browser allows that. */
function remember(key: string, value: string | null, fallback: string): string {
  try {
    localStorage.setItem(key, value ?? localStorage.getItem(key) ?? fallback);
    return localStorage.getItem(key) as string;
  } catch {
    return value ?? fallback;
  }
}

/** By this the server knows a player who comes back, from whatever address. */
const device = remember('device', null, crypto.getRandomValues(new BigUint64Array(2)).join(''));
let name = remember('name', new URLSearchParams(location.search).get('name'), '');

const page = new Page({
  config: localStore('server'),
  without: ['difficulty'],
  pause() {
    const { top } = page.session;
    if (top instanceof ClientPlayScene) top.commands.menu?.();
  },
});

function connect(url: string, events: LinkEvents): Link {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => events.message(new Uint8Array(data));
  socket.onclose = async ({ code, reason }) => events.closed(code === FINAL ? reason : await refusal());
  return socket;
}

/** A socket is not told why it was refused, as it is once the server has a new secret. A request for the page is. */
async function refusal(): Promise<string | undefined> {
  try {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 1000);
    const response = await fetch(location.href, { cache: 'no-store', signal: stop.signal });
    return response.status === 403 ? (await response.text()).trim() : undefined;
  } catch {
    return undefined;
  }
}

let client: Client | undefined;
document.addEventListener('visibilitychange', () => client?.send({ type: 'hidden', hidden: document.hidden }));

function joinScene(): Scene {
  const { session, soundtrack } = page;
  client = new Client(session, { url: location.href, name, device, listeners: [soundtrack], connect });
  return client.firstScene;
}

function askForName(): void {
  const { session } = page;
  const enter = (text: string): void => {
    name = remember('name', cleanName(text), '');
    session.replace(joinScene());
  };
  session.open(
    new LineScene(session, {
      prompt: 'Your name:',
      hint: `The other players at ${location.host} will see it.`,
      longest: NAME_LENGTH,
      enter,
    }),
  );
}

/** What a player sees before they have a name, and after they quit. */
function welcomeScene(): Scene {
  const { session } = page;
  return new BareMenuScene(
    session,
    () => ({
      title: location.host,
      items: [
        ...(name ? [{ label: `Join as ${name}`, choose: () => session.replace(joinScene()) }] : []),
        { label: name ? 'Join under another name…' : 'Join…', choose: askForName },
        settingsItem(session),
      ],
    }),
    { escape: ['quit', () => session.quit()] },
  );
}

function openSession(first: () => Scene): void {
  const session = page.openSession();
  session.ended.then(() => openSession(welcomeScene));
  session.start(first());
}

openSession(name ? joinScene : welcomeScene);
if (!name) askForName();

// For an author's own tests of the page.
Object.assign(globalThis, { raycastTerm: { now: () => page.now() } });
