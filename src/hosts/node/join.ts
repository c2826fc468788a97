// Plays on a server from this terminal, with the picture drawn here.

import { userInfo } from 'node:os';
import { Client, type Link, type LinkEvents } from '../../app/net/client.ts';
import { FINAL } from '../../app/net/protocol.ts';
import { type Store, withFallbacks } from '../../app/saves/store.ts';
import { storedSecret } from '../../app/saves/stored-json.ts';
import { Soundtrack } from '../../app/session/soundtrack.ts';
import { UsageError } from '../../engine/schema/check.ts';
import { type LocalOptions, playLocally, requireTerminal } from './local.ts';
import { playerStores } from './player-stores.ts';
import { require } from './require.ts';
import { Speaker } from './speaker.ts';

/** The most bytes of one WebSocket message, or of the text of a refusal. The server sends far less. */
const MAX_PAYLOAD = 1 << 20;
const CONNECT_TIME = 8000;

const CONNECT_ERRORS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing is listening there; the server needs --web',
  ENOTFOUND: 'there is no such host',
  HPE_INVALID_CONSTANT: 'that is not the port for browsers; use the link that serve --web prints',
};

/** Takes a link as people paste it: also without `http://`, or with `ws://`. */
export function parseServerUrl(text: string): URL {
  const link = (text.includes('://') ? text : `http://${text}`).trim().replace(/^ws/i, 'http');
  if (URL.canParse(link) && /^https?:$/.test(new URL(link).protocol)) return new URL(link);
  throw new UsageError(`"${text}" is not a link such as http://play.example.org:8080/, which serve --web prints`);
}

/** Opens a WebSocket. `onFailure` hears why a link was lost or could not be made. */
export function connectSocket(url: string, events: LinkEvents, onFailure?: (why: string) => void): Link {
  const { WebSocket }: typeof import('ws') = require('ws');
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
    maxPayload: MAX_PAYLOAD,
    handshakeTimeout: CONNECT_TIME,
  });
  let refusal: string | undefined;
  socket
    .on('message', (data: Buffer) => events.message(data))
    .on('unexpected-response', (_, { statusCode, headers }) => {
      // A proxy answers with another status while the server behind it restarts.
      if (statusCode === 403) refusal = `refused: ${headers['x-reason'] ?? 'it gave no reason'}`;
      else onFailure?.(`it answered with HTTP status ${statusCode}`);
      socket.terminate();
    })
    .on(
      'error',
      ({ code = '', message }: NodeJS.ErrnoException) => refusal ?? onFailure?.(CONNECT_ERRORS[code] ?? message),
    )
    .on('close', (code, reason) => events.closed(code === FINAL ? `${reason}` : refusal));
  return {
    send: (text) => socket.send(text),
    close() {
      socket.close();
      // Over a dead link, the closing would keep the process alive.
      setTimeout(() => socket.terminate(), 500).unref();
    },
  };
}

/**
 * This player's token for one server, so that no server can pass as them at another. It is the same under any name.
 * Under a ForceCommand, `store` is that of the visitor's SSH key, so those who share the host are still different people.
 */
async function deviceFor(store: Store, { origin }: URL): Promise<string> {
  const { createHmac, randomBytes }: typeof import('node:crypto') = require('node:crypto');
  const fresh = randomBytes(24).toString('hex');
  // If the file cannot be used, the player is known only for as long as this command runs.
  const secret = await storedSecret(store, 'device.json', fresh).catch(() => fresh);
  return createHmac('sha256', secret).update(origin).digest('hex');
}

function ownName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'guest';
  }
}

/** Resolves to the exit status. Rejects, once the terminal is back, if the server cannot be joined or ends the game. */
export async function joinServer(link: string, options: LocalOptions & { readonly name?: string }): Promise<number> {
  const url = parseServerUrl(link);
  requireTerminal();
  const { state, config, visitor } = playerStores(false);
  const name = options.name ?? url.searchParams.get('name') ?? ownName();
  const device = await deviceFor(withFallbacks(state), url);
  let failure: string | undefined;
  let hasJoined = false;
  const without: LocalOptions['without'] = visitor ? ['difficulty', 'sound', 'music'] : ['difficulty'];
  const status = await playLocally({ ...options, config, without }, (session) => {
    const fail = (why: string): void => {
      failure ??= hasJoined ? `disconnected: ${why}` : `cannot join ${url.host}: ${why}`;
      session.end();
    };
    const connect = (address: string, events: LinkEvents): Link => {
      const message = (bytes: Uint8Array): void => {
        hasJoined = true;
        events.message(bytes);
      };
      // A server that has never answered is more likely a wrong link than a restart.
      return connectSocket(address, { ...events, message }, (why) => !hasJoined && session.running && fail(why));
    };
    const listeners = visitor ? [] : [new Soundtrack(session, () => new Speaker((text) => session.notify(text)))];
    return new Client(session, { url: url.href, name, device, listeners, connect, onEnd: fail }).firstScene;
  });
  if (failure) throw new Error(failure);
  return status;
}
