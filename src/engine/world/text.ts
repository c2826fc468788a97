/** Text that is safe to print: control codes, line separators and invisible formatting become `?`. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, '?');
}

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON that is safe to print. `JSON.stringify` alone passes on codes that a terminal obeys, such as U+009B. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char.split('').map(escapeUnit).join(''),
  );
}

/** `1 wall` or `2 walls`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The first line of an error's message. A map's error goes on to show each problem in its line of the file. */
export const firstLineOf = (error: unknown): string => (error as Error).message.split('\n')[0];
