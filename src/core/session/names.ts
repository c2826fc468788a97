import { printable } from '../world/text.ts';

export const NAME_LENGTH = 16;

export const cut = (text: string, length: number): string => [...text].slice(0, length).join('').trim();

/** A name that is safe to show, from whatever a player gave. */
export const cleanName = (name: string): string => cut(printable(name).trim(), NAME_LENGTH) || 'guest';
