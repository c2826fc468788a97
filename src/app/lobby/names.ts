import { glyphsOf, textOf } from '../../engine/cells/glyphs.ts';
import { printable } from '../../engine/world/text.ts';

export const NAME_LENGTH = 16;

export const cut = (text: string, length: number): string => [...text].slice(0, length).join('').trim();

/** A name that is safe to show, from whatever a player gave. */
export const cleanName = (name: string): string => cut(printable(name).trim(), NAME_LENGTH) || 'guest';

export const GUEST_MARK = ' (guest)';

/** Characters that are drawn as a space, and those of no width, which include a Hangul vowel or final by itself. */
const BLANK = /[\s\u115f\u2800\u3164\uffa0\u{1d159}]+/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u1160-\u11ff\ud7b0-\ud7ff]/gu;

/** The same for names that differ only in case, width, what cannot be seen, or the mark of a guest. */
export function foldName(name: string): string {
  const seen = textOf(glyphsOf(name)).replace(BLANK, ' ').normalize('NFKC').replace(UNSEEN, '');
  return seen.normalize().toLowerCase().replace(/ +/g, ' ').replaceAll(GUEST_MARK, '').trim();
}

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
