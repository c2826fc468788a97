// Typed access to other programs' JSON and XML, with the position of each object for messages.

import { isTable } from '../../schema/types.ts';
import { quote, type Report, type Where } from '../problems.ts';
import { atOffset, type Source } from '../source.ts';

/** A parsed file, and the offset in its text of each object. */
export interface Tree {
  readonly source: Source;
  readonly report: Report;
  offsetOf(value: object): number | undefined;
}

/** One object of a tree. A value that is missing or of another type reads as empty, unless it is required. */
export class TreeNode {
  readonly tree: Tree;
  readonly data: Readonly<Record<string, unknown>>;
  readonly where: Where;

  constructor(tree: Tree, data: unknown) {
    this.tree = tree;
    this.data = isTable(data) ? data : {};
    this.where = () => atOffset(tree.source, tree.offsetOf(this.data) ?? 0)();
  }

  has(key: string): boolean {
    return (this.data[key] ?? '') !== '';
  }

  text(key: string): string {
    const value = this.data[key];
    return typeof value === 'string' ? value : '';
  }

  /** With no fallback, the number is required. */
  number(key: string, fallback?: number): number {
    const value = this.has(key) ? this.data[key] : fallback;
    if (typeof value !== 'object' && Number.isFinite(Number(value))) return Number(value);
    return this.fail(`${quote(key)} must be a number here`);
  }

  /** A required whole number from 1 to `most`. */
  size(key: string, most: number): number {
    const value = this.number(key);
    return Number.isInteger(value) && value >= 1 && value <= most
      ? value
      : this.fail(`${quote(key)} is ${value}, and must be a whole number from 1 to ${most}`);
  }

  values(key: string): readonly unknown[] {
    const value = this.data[key];
    return Array.isArray(value) ? value : [];
  }

  child(key: string): TreeNode {
    return new TreeNode(this.tree, this.data[key]);
  }

  children(key: string): TreeNode[] {
    return this.values(key).map((item) => new TreeNode(this.tree, item));
  }

  fail(message: string): never {
    return this.tree.report.stop(this.where, message);
  }
}

/** `text` is the JSON, if that is not simply the source's text. */
export function parseJson(source: Source, report: Report, text = source.text): [value: unknown, tree: Tree] {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    // The engine gives a position for most errors, and only an excerpt for a comma before `]`.
    const position = Number(/position (\d+)/.exec(message)?.[1] ?? Math.max(text.search(/,\s*\]/), 0));
    const reason = message.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '');
    report.stop(atOffset(source, position), `bad JSON: ${reason}`);
  }
  let offsets: Map<object, number> | undefined;
  const offsetOf = (object: object): number | undefined => {
    // The objects open in the text in the order in which a walk meets them.
    const opened = (): number[] =>
      [...text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|(\{)/g)].flatMap((m) => (m[1] ? m.index : []));
    offsets ??= zip([...objectsIn(value)], opened());
    return offsets.get(object);
  };
  return [value, { source, report, offsetOf }];
}

export function jsonRoot(source: Source, report: Report, text?: string): TreeNode {
  const [value, tree] = parseJson(source, report, text);
  return new TreeNode(tree, value);
}

const zip = <K, V>(keys: readonly K[], values: readonly V[]): Map<K, V> =>
  new Map(keys.map((key, i) => [key, values[i]]));

/** Every object in a value, outermost first, in the order of the text. */
export function* objectsIn(root: unknown): Generator<Record<string, unknown>> {
  for (const stack = [root]; stack.length > 0; ) {
    const value = stack.pop();
    if (isTable(value)) yield value;
    const inside = typeof value === 'object' && value !== null ? Object.values(value) : [];
    for (let i = inside.length - 1; i >= 0; i--) if (typeof inside[i] === 'object') stack.push(inside[i]);
  }
}
