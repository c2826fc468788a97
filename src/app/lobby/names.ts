import { printable } from '../../engine/world/text.ts';

export const NAME_LENGTH = 16;

export const cut = (text: string, length: number): string => [...text].slice(0, length).join('').trim();

/** A name that is safe to show, from whatever a player gave. */
export const cleanName = (name: string): string => cut(printable(name).trim(), NAME_LENGTH) || 'guest';

/** Of a line of chat, in characters. */
export const LINE_LENGTH = 200;

/** Zero-width joiners are kept: Persian and Indic scripts need them, and our text drawing handles them. */
export const cleanLine = (text: string): string =>
  cut(
    text.replace(/\P{Join_Control}+/gu, (part) => printable(part)),
    LINE_LENGTH,
  );

export const GUEST_CODE_LENGTH = 8;
const WITH_GUEST_CODE = new RegExp(`^(.*)\\+([a-z\\d]{${GUEST_CODE_LENGTH}})$`, 'i');

/** An SSH user name is a player's name, optionally followed by `+` and a guest code. */
export function parseUserName(user: string): { name: string; guestCode?: string } {
  const [, name = user, code] = WITH_GUEST_CODE.exec(user) ?? [];
  return { name: cleanName(name), guestCode: code?.toLowerCase() };
}
