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
