const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON that is safe to print. `JSON.stringify` alone passes on codes that a terminal obeys, such as U+009B. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char.split('').map(escapeUnit).join(''),
  );
}

/** How many numbers are written between two pauses: about a millisecond's work. */
const SLICE = 10_000;

/** Marks where a long list goes. A user's text cannot be mistaken for it, since quotes in text are escaped. */
const PLACEHOLDER = { placeholder: true };

/** Resolves once ticks and frames have had a turn. */
export type Pause = () => Promise<void>;

/** `JSON.stringify`, pausing between slices of any long list of `edits`, so that saving a large world does not block play. */
export async function jsonInSlices(value: object, pause: Pause): Promise<string> {
  const lists: number[][] = [];
  const replaceLongList = (key: string, each: unknown): unknown => {
    if (key !== 'edits' || !Array.isArray(each) || each.length <= SLICE || typeof each[0] !== 'number') return each;
    lists.push(each);
    return PLACEHOLDER;
  };
  const [first, ...rest] = JSON.stringify(value, replaceLongList).split(`"edits":${JSON.stringify(PLACEHOLDER)}`);
  let text = first;
  for (const [n, list] of lists.entries()) {
    for (let start = 0; start < list.length; start += SLICE) {
      await pause();
      text += (start === 0 ? '"edits":[' : ',') + list.slice(start, start + SLICE).join();
    }
    text += `]${rest[n]}`;
  }
  return text;
}
