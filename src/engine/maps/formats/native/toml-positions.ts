// Finds values in TOML text for messages. The parser that reads maps keeps no positions, and this slower one is loaded
// only when there is a problem to report.

import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import type { Path } from '../../../schema/types.ts';
import { findChanges } from './toml-editor.ts';

/** A longer `changes` list is not parsed again, and a problem in it is shown at its start. */
const MAX_LOCATED_CHANGES = 20_000;

/** The offsets of a key and of its value. For a table with a heading, both are the heading's. */
type TomlOffsets = Record<'key' | 'value', number>;

/** Returns a function that gives the offsets of the value at a path, or else of its nearest parent. */
export function tomlLocator(toml: string): (path: Path) => TomlOffsets {
  let offsets: Map<string, TomlOffsets> | undefined;
  return (path) => {
    offsets ??= indexOffsets(toml);
    for (let length = path.length; length > 0; length--) {
      const found = offsets.get(JSON.stringify(path.slice(0, length)));
      if (found) return found;
    }
    return { key: 0, value: 0 };
  };
}

function indexOffsets(toml: string): Map<string, TomlOffsets> {
  const offsets = new Map<string, TomlOffsets>();
  const add = (path: Path, key: number, value = key): void => {
    if (!offsets.has(JSON.stringify(path))) offsets.set(JSON.stringify(path), { key, value });
  };
  const visit = (node: AST.TOMLNode, path: Path): void => {
    if (node.type === 'TOMLKeyValue') {
      const keys = getStaticTOMLValue(node.key);
      for (const [i, { range }] of node.key.keys.entries()) {
        add([...path, ...keys.slice(0, i + 1)], range[0], i === keys.length - 1 ? node.value.range[0] : range[0]);
      }
      visit(node.value, [...path, ...keys]);
    } else if (node.type === 'TOMLArray') {
      for (const [i, item] of node.elements.entries()) {
        add([...path, i], item.range[0]);
        visit(item, [...path, i]);
      }
    } else if ('body' in node) {
      const inner = node.type === 'TOMLTable' ? node.resolvedKey : path;
      if (node.type === 'TOMLTable') {
        const keys = [...node.key.keys];
        for (const [i, step] of inner.entries()) {
          add(inner.slice(0, i + 1), ((typeof step === 'string' && keys.shift()) || node).range[0]);
        }
      }
      for (const child of node.body) visit(child, inner);
    }
  };
  const { start = 0, end = 0, rows = 0 } = findChanges(toml) ?? {};
  const text = rows > MAX_LOCATED_CHANGES ? toml.slice(0, start) + '[]'.padEnd(end - start) + toml.slice(end) : toml;
  try {
    visit(parseTOML(text, { tomlVersion: '1.1' }), []);
  } catch {
    // Where the two parsers disagree on what is valid, the problem is shown at the start of the text.
  }
  return offsets;
}
