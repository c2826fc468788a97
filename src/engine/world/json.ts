const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON that is safe to print. `JSON.stringify` alone passes on codes that a terminal obeys, such as U+009B. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char.split('').map(escapeUnit).join(''),
  );
}

/** The numbers that are written out between frames: about a millisecond's worth. */
const SLICE = 10_000;

/** Stands for a list until that is written. Nobody's text can pass for it, since text has its quotes escaped. */
const SET_ASIDE = { 'set aside': true };

/** Resolves once ticks and frames have had a turn. */
export type Pause = () => Promise<void>;

/** `JSON.stringify`, pausing between slices of any long list of `edits`, so that saving a large world holds nothing up. */
export async function jsonInSlices(value: object, pause: Pause): Promise<string> {
  const lists: number[][] = [];
  const setAside = (key: string, each: unknown): unknown => {
    if (key !== 'edits' || !Array.isArray(each) || each.length <= SLICE || typeof each[0] !== 'number') return each;
    lists.push(each);
    return SET_ASIDE;
  };
  const [first, ...rest] = JSON.stringify(value, setAside).split(`"edits":${JSON.stringify(SET_ASIDE)}`);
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
