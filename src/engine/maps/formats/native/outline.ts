// Where things are in TOML text. The parser keeps no positions, and both messages and saving need them.

import type { Path } from '../../../schema/types.ts';

/** A comment, a string in any of its four forms, a bare word, or one mark. The end of a line is a mark. */
const TOKEN =
  /#.*|"""[^\\]*?(?:\\[\s\S][^\\]*?)*?"{3,5}|'''[\s\S]*?'{3,5}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|[\w+:-]+|[^ \t]/g;

interface Span {
  readonly start: number;
  readonly end: number;
}

function tokens(toml: string, start: number): IterableIterator<RegExpExecArray> {
  const pattern = new RegExp(TOKEN);
  pattern.lastIndex = start;
  return toml.matchAll(pattern);
}

/** Cuts after each `separator` that is outside all brackets, until the bracket around `start` closes. */
function* split(toml: string, start: number, separator: string): Generator<Span> {
  let [from, depth] = [start, 0];
  for (const { 0: token, index } of tokens(toml, start)) {
    if (token === '[' || token === '{') depth++;
    else if ((token === ']' || token === '}') && --depth < 0) return yield { start: from, end: index };
    else if (token === separator && depth === 0) {
      yield { start: from, end: index + 1 };
      from = index + 1;
    }
  }
  if (from < toml.length) yield { start: from, end: toml.length };
}

/** The lines from `start` on, with any value that runs over several kept whole. */
export const statements = (toml: string, start = 0): Generator<Span> => split(toml, start, '\n');

/** The items of the list or inline table that opens at `start`. After a last comma comes an empty one. */
const items = (toml: string, start: number): Generator<Span> => split(toml, start + 1, ',');

/** How many lists are in the list that opens at `start`. It allocates nothing, so it suits a text of any length. */
export function countLists(toml: string, start: number): number {
  const token = new RegExp(TOKEN, 'y');
  let count = 0;
  for (let at = start + 1, depth = 1; depth > 0 && at < toml.length; at++) {
    const mark = toml[at];
    if (mark === '[' && ++depth === 2) count++;
    else if (mark === ']') depth--;
    else if (mark === '"' || mark === "'" || mark === '#') {
      token.lastIndex = at;
      if (token.test(toml)) at = token.lastIndex - 1;
    }
  }
  return count;
}

export const replaceStrings = (toml: string, replace: (token: string) => string): string =>
  toml.replace(TOKEN, (token) => (/^["']/.test(token) ? replace(token) : token));

/** The offsets of a key and of its value. A table under a heading has no value, and its key stands in. */
interface Spot {
  key: number;
  value: number;
  children?: Map<string | number, Spot>;
}

/** Finds values in valid TOML by their paths. It looks inside a value only when asked for something there. */
export class Outline {
  private readonly toml: string;
  private root?: Spot;

  constructor(toml: string) {
    this.toml = toml;
  }

  /** The spot at `path`, or the nearest above it. */
  find(path: Path): Spot {
    this.root ??= this.readRoot();
    let spot = this.root;
    for (const step of path) {
      if (!spot.children) this.open(spot);
      spot = spot.children?.get(step) ?? spot;
    }
    return spot;
  }

  private readRoot(): Spot {
    const root = { key: 0, value: 0, children: new Map() };
    let table: Spot = root;
    for (const span of statements(this.toml)) {
      const start = this.firstToken(span);
      if (start === span.end) continue;
      if (this.toml[start] !== '[') {
        this.addKey(table, start, span.end);
        continue;
      }
      table = this.addKey(root, start, span.end);
      if (this.toml[start + 1] === '[') table = child(table, table.children?.size ?? 0, start);
    }
    return root;
  }

  private open(spot: Spot): void {
    const bracket = this.toml[spot.value];
    spot.children = new Map();
    if (bracket !== '[' && bracket !== '{') return;
    for (const span of items(this.toml, spot.value)) {
      if (bracket === '[') child(spot, spot.children.size, this.firstToken(span));
      else this.addKey(spot, this.firstToken(span), span.end);
    }
  }

  /** Enters the dotted key at `start` under `table`, and returns its spot. */
  private addKey(table: Spot, start: number, end: number): Spot {
    let spot = table;
    for (const { 0: token, index } of tokens(this.toml, start)) {
      if (index >= end || token === ']') break;
      if (token === '=') return Object.assign(spot, { value: this.firstToken({ start: index + 1, end }) });
      if (token === '[') continue;
      // Under a list of tables, a heading means the last of them.
      if (token === '.') spot = spot.children?.get(spot.children.size - 1) ?? spot;
      else spot = child(spot, token.replace(/^(["'])(.*)\1$/, '$2').replace(/\\(["\\])/g, '$1'), index);
    }
    return spot;
  }

  /** The offset of the first token that is no comment or line end; else the span's end. */
  private firstToken({ start, end }: Span): number {
    for (const { 0: token, index } of tokens(this.toml, start)) {
      if (index >= end || (token !== '\n' && token[0] !== '#')) return Math.min(index, end);
    }
    return end;
  }
}

function child(parent: Spot, step: string | number, offset: number): Spot {
  parent.children ??= new Map();
  const spot = parent.children.get(step) ?? { key: offset, value: offset };
  parent.children.set(step, spot);
  return spot;
}
