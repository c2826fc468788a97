// What a server and a client that draws for itself say to each other, over a WebSocket. docs/protocol.md describes it.

import { gunzipSync, gzipSync } from 'fflate';
import { NAMED_INPUTS } from '../../engine/recording/format.ts';
import { check } from '../../engine/schema/check.ts';
import { array, flag, number, oneOf, record, string, type Type, table } from '../../engine/schema/types.ts';
import { ALL_BUTTONS, type Intent, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import type { CarriedArt } from '../../engine/sim/state.ts';
import type { Vision } from '../../engine/sim/vision.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import type { ChatLine } from '../lobby/online-player.ts';
import type { PackedLevel } from './level.ts';

/** Raise this with any change to the messages, or to how a player moves. */
export const PROTOCOL_VERSION = 1;

/** Each side sends 20 times a second. */
export const TICKS_PER_UPDATE = 3;
/** A client stops predicting when this many of its intents are unacknowledged. */
export const MAX_PENDING = 2 * TICKS_PER_SECOND;
/** Hundredths of a degree in one tick. */
export const MAX_TURN = 36_000;

/** WebSocket close codes. After any code but `FINAL`, a client tries to join again. */
export const FINAL = 1000;
export const RESTARTING = 1012;

/** A menu without its functions. */
export interface MenuData extends Omit<Menu, 'items'> {
  readonly items: readonly (Pick<MenuItem, 'label' | 'value' | 'about'> & { readonly removable: boolean })[];
}

export type ServerMessage = Readonly<
  /** The map of the games that follow. */
  | ({ type: 'map' } & PackedLevel)
  /** A game begins, and the next update holds all of its state. `code` is that of the player's own private room. */
  | { type: 'game'; edits: readonly number[]; explored: Vision['memory']; art?: CarriedArt; code?: string }
  /** The player is in the lobby, which has this menu. */
  | { type: 'lobby'; menu: MenuData }
  /** A question, which `choose` or `line` answers. */
  | { type: 'menu'; menu: MenuData }
  | { type: 'line'; prompt: string; keys?: string; hint?: string; longest: number }
  /** With `namesKeys`, the client fills in each `{key:...}`. */
  | { type: 'notice'; text: string; namesKeys?: true }
  /** A line for the chat history. */
  | ({ type: 'chat' } & ChatLine)
  | { type: 'who'; rows: readonly string[][] }
  | { type: 'alive' }
>;

/** The server measures a client's lag itself. */
const { lag, ...namedInputs } = NAMED_INPUTS;

const INTENT = table({
  walk: number(-100, 100, 1),
  strafe: number(-100, 100, 1),
  turn: number(-MAX_TURN, MAX_TURN, 1),
  look: number(-MAX_TURN, MAX_TURN, 1),
  buttons: number(0, ALL_BUTTONS, 1),
  ...namedInputs,
} satisfies Record<Exclude<keyof Intent, 'lag'>, Type<unknown>>);

const TEXT = string(2000);

/** All that a client may send, by `type`. */
const CLIENT_MESSAGES = {
  /** One intent for each tick. `seen` is the server's tick that the screen showed at the first of them. */
  input: record({ type: TEXT, seen: number(0, Number.MAX_SAFE_INTEGER, 1), intents: array(INTENT, TICKS_PER_UPDATE) }),
  choose: record({ type: TEXT, menu: oneOf(['lobby', 'menu']), item: number(0, 10_000, 1), label: TEXT, remove: flag }),
  line: record({ type: TEXT, text: TEXT }),
  say: record({ type: TEXT, text: TEXT }),
  /** A page in a hidden tab stops playing, but its browser still answers pings. */
  hidden: record({ type: TEXT, hidden: flag }),
  who: record({ type: TEXT }),
  lobby: record({ type: TEXT }),
  quit: record({ type: TEXT }),
};
type ClientType = keyof typeof CLIENT_MESSAGES;
const CLIENT_TYPE = oneOf(Object.keys(CLIENT_MESSAGES) as ClientType[]);

export type ClientMessage = {
  [Name in ClientType]: { type: Name } & NonNullable<ReturnType<(typeof CLIENT_MESSAGES)[Name]>>;
}[ClientType];

/** Throws if the text is anything but a client's message within its limits. */
export function parseClientMessage(text: string): ClientMessage {
  try {
    const value = JSON.parse(text);
    const type = check(CLIENT_TYPE, value?.type, 'type');
    return Object.assign(check<object>(CLIENT_MESSAGES[type], value, type), { type }) as ClientMessage;
  } catch (error) {
    throw new Error(`a damaged message: ${error instanceof SyntaxError ? 'it is not JSON' : (error as Error).message}`);
  }
}

/** The bits of the first byte of a server's WebSocket message. Without `IS_JSON`, it is an update: two patches. */
const [IS_JSON, IS_GZIPPED, HAS_MORE] = [1, 2, 4];
/** Bytes. A longer message goes in parts, so that a client on a slow link can tell that it is still coming. */
const PART_SIZE = 16 * 1024;
const GZIP_FROM = 2048;
const MAX_MESSAGE_SIZE = 256 << 20;

function withFlags(flags: number, first: Uint8Array, second?: Uint8Array): Uint8Array {
  const part = new Uint8Array(1 + first.length + (second?.length ?? 0));
  part[0] = flags;
  part.set(first, 1);
  if (second) part.set(second, 1 + first.length);
  return part;
}

function split(whole: Uint8Array): Uint8Array[] {
  if (whole.length < GZIP_FROM) return [whole];
  const body = gzipSync(whole.subarray(1), { level: 1 });
  const parts: Uint8Array[] = [];
  for (let at = 0; at < body.length; at += PART_SIZE) {
    const more = at + PART_SIZE < body.length ? HAS_MORE : 0;
    parts.push(withFlags(whole[0] | IS_GZIPPED | more, body.subarray(at, at + PART_SIZE)));
  }
  return parts;
}

export const encodeMessage = (message: ServerMessage): Uint8Array[] =>
  split(withFlags(IS_JSON, new TextEncoder().encode(JSON.stringify(message))));

/** `shared` is the patch that the whole room gets, and `own` the one for this player. */
export const encodeUpdate = (shared: Uint8Array, own: Uint8Array): Uint8Array[] => split(withFlags(0, shared, own));

/** Joins the parts of a server's messages. */
export class MessageReader {
  private parts: Uint8Array[] = [];
  private size = 0;

  /** Returns a message or the bytes of an update, once its last part has come. */
  read(part: Uint8Array): ServerMessage | Uint8Array | undefined {
    const [flags] = part;
    this.parts.push(part.subarray(1));
    this.size += part.length - 1;
    if (this.size > MAX_MESSAGE_SIZE) throw new Error(`it is over ${MAX_MESSAGE_SIZE >> 20} MB`);
    if (flags & HAS_MORE) return undefined;
    const joined = new Uint8Array(this.size);
    for (const each of this.parts.splice(0).reverse()) {
      this.size -= each.length;
      joined.set(each, this.size);
    }
    const body = flags & IS_GZIPPED ? gunzipSync(joined) : joined;
    return flags & IS_JSON ? JSON.parse(new TextDecoder().decode(body)) : body;
  }
}
