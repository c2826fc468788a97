// Runs in the browser: a terminal, joined to the server by a WebSocket.

import { FitAddon } from '@xterm/addon-fit';
import { WebglAddon } from '@xterm/addon-webgl';
import { Terminal } from '@xterm/xterm';
import { addKeyReleases } from './keyboard.ts';

/** The code with which the server ends a game. Any other is a lost link, which is tried again after these delays. */
const CLOSED = 1000;
const RETRIES = [500, 2000, 4000, 8000, 16_000];
/** Milliseconds without a message after which the link is taken as lost. The server sends one every two seconds. */
const SILENCE = 10_000;

const form = document.querySelector('form') as HTMLFormElement;
const nameField = document.querySelector('input') as HTMLInputElement;
const status = document.querySelector('output') as HTMLOutputElement;
const screen = document.querySelector('main') as HTMLElement;
const query = new URLSearchParams(location.search);

/** Keeps a value between visits, where the browser allows that. */
function remember(name: string, value: string | null, fallback: string): string {
  try {
    localStorage.setItem(name, value ?? localStorage.getItem(name) ?? fallback);
    return localStorage.getItem(name) as string;
  } catch {
    return value ?? fallback;
  }
}

/** By this the server knows a player who comes back, from whatever address. */
const device = remember('device', null, crypto.getRandomValues(new BigUint64Array(2)).join(''));

const terminal = new Terminal({ fontSize: 14, scrollback: 0, theme: { background: '#14141c' } });
const fit = new FitAddon();
terminal.loadAddon(fit);
terminal.open(screen);
try {
  const webgl = new WebglAddon();
  webgl.onContextLoss(() => webgl.dispose());
  terminal.loadAddon(webgl);
} catch {
  // Without WebGL, xterm.js draws with the page's own elements.
}
addKeyReleases(terminal);
fit.fit();
new ResizeObserver(() => fit.fit()).observe(screen);

let socket: WebSocket | undefined;
/** For the next try or, while there is a socket, for giving it up. */
let timer: number | undefined;
const size = (): string => `columns=${terminal.cols}&rows=${terminal.rows}`;
function send(message: string | BufferSource): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}
terminal.onData((text) => send(new TextEncoder().encode(text)));
terminal.onResize(() => send(size()));

function join(tries = 0): void {
  const who = new URLSearchParams({ name: nameField.value, device, secret: query.get('secret') ?? '' });
  const joining = new WebSocket(new URL(`play?${who}&${size()}`, location.href).href.replace(/^http/, 'ws'));
  socket = joining;
  status.value = 'Joining…';
  let failures = tries;
  const lose = (): void => {
    if (failures === RETRIES.length) {
      status.value = 'The server cannot be reached.';
      return;
    }
    status.value = 'The link is lost. Trying again…';
    timer = setTimeout(join, RETRIES[failures], failures + 1);
    showRefusal().catch(() => {});
  };
  const watch = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Over a dead link, the closing itself would not be heard of for a long time.
      joining.onclose = null;
      joining.close();
      socket = undefined;
      lose();
    }, SILENCE);
  };
  watch();
  joining.binaryType = 'arraybuffer';
  joining.onopen = () => {
    failures = 0;
    status.value = '';
    terminal.reset();
    terminal.focus();
    send(size());
  };
  joining.onmessage = ({ data }) => {
    watch();
    terminal.write(new Uint8Array(data));
  };
  joining.onclose = ({ code, reason }) => {
    clearTimeout(timer);
    socket = undefined;
    if (code === CLOSED) status.value = reason ? `Disconnected: ${reason}.` : 'You have left.';
    else lose();
  };
}

/** A socket is not told why it was refused, as it is once the server has a new secret. A request for the page is. */
async function showRefusal(): Promise<void> {
  const response = await fetch(location.href, { cache: 'no-store' });
  const text = await response.text();
  if (response.status !== 403 || socket) return;
  clearTimeout(timer);
  status.value = text.trim();
}

form.onsubmit = (event) => {
  event.preventDefault();
  remember('name', nameField.value, '');
  if (!socket) return join();
  socket.onclose = () => join();
  socket.close();
};
nameField.value = remember('name', query.get('name'), '');
join();
