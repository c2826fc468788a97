// Tiled writes one model in several notations. Each is turned into the shape of its JSON, so that one reader serves.

import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { Report } from '../../problems.ts';
import { at, atOffset, type Source } from '../../source.ts';
import { jsonRoot, TreeNode } from '../tree.ts';

type XmlData = Record<string, unknown>;

/** An element as the parser gives it: its children under its tag, and its attributes under `:@`. */
type Element = Record<string | symbol, unknown>;

/** The list that each kind of element goes into. Other elements go under their own tags. */
const LISTS = new Map(
  Object.entries({
    layer: 'layers',
    objectgroup: 'layers',
    group: 'layers',
    tileset: 'tilesets',
    tile: 'tiles',
    object: 'objects',
    chunk: 'chunks',
    property: 'properties',
    item: 'items',
    frame: 'animation',
  }),
);

/** A map, a tileset or a template, in any notation. */
export function readNotation(source: Source, report: Report): TreeNode {
  const { text } = source;
  if (/^\s*</.test(text)) return fromXml(source, report);
  if (/^\s*return\s*\{/.test(text)) return jsonRoot(source, report, luaToJson(text));
  // The JavaScript export is a function, and then a call of it with the JSON.
  const call = /^\s*\(function[\s\S]*?\}\}\)\(".*",/.exec(text)?.[0];
  return jsonRoot(source, report, call && call.replace(/./g, ' ') + text.slice(call.length, text.lastIndexOf(')')));
}

/** XML from which each run of `<tile gid="N"/>` elements has been cut, with `<tile-run index="N"/>` in its place. */
interface CompactXml {
  readonly text: string;
  readonly runs: readonly Uint32Array[];
  /** Converts an offset in `text` to one in the file. */
  originalOffset(offset: number): number;
}

/** A layer in Tiled's XML encoding has an element for each cell, and the parser would need 500 bytes for each. */
function cutTileRuns(xml: string): CompactXml {
  const tile = /\s*<tile(?: gid="(\d+)")? ?\/>/y;
  const runs: Uint32Array[] = [];
  /** The length of `text` after each cut, and the offset in the file from which it goes on. */
  const cuts = [[0, 0]];
  let [text, copied] = ['', 0];
  for (const opening of xml.matchAll(/<(?:data|chunk)\b[^<>]*>/g)) {
    const start = opening.index + opening[0].length;
    const numbers: number[] = [];
    let end = start;
    tile.lastIndex = start;
    for (let match = tile.exec(xml); match; match = tile.exec(xml)) {
      numbers.push(Number(match[1] ?? 0));
      end = tile.lastIndex;
    }
    // Tiles that are written in any other way are left to the parser.
    if (numbers.length === 0 || !/^\s*<\//.test(xml.slice(end, end + 200))) continue;
    text += `${xml.slice(copied, start)}<tile-run index="${runs.push(Uint32Array.from(numbers)) - 1}"/>`;
    copied = end;
    cuts.push([text.length, copied]);
  }
  const originalOffset = (offset: number): number => {
    const [from, to] = cuts.findLast(([length]) => length <= offset) ?? cuts[0];
    return offset - from + to;
  };
  return { text: text + xml.slice(copied), runs, originalOffset };
}

function fromXml(source: Source, report: Report): TreeNode {
  const { text, runs, originalOffset } = cutTileRuns(source.text);
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { line, col = 1, msg } = verdict.err;
    const lineStart = text.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    // The validator's own line numbers do not count the lines that were cut.
    const reason = (runs.length > 0 ? msg.replace(/ \(opened in line.*?\)/, '') : msg).replace(/\s+/g, ' ');
    report.stop(atOffset(source, originalOffset(lineStart + col - 1)), `bad XML: ${reason.slice(0, 200)}`);
  }
  const offsets = new Map<object, number>();
  const convert = (element: Element): XmlData => {
    const [tag] = Object.keys(element);
    const data: XmlData = { ...(element[':@'] as XmlData) };
    offsets.set(data, (element[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number })?.startIndex);
    if (LISTS.get(tag) === 'layers') data.type = tag === 'layer' ? 'tilelayer' : tag;
    for (const child of element[tag] as Element[]) {
      const [name] = Object.keys(child);
      if (name === '#text') data[tag === 'property' || tag === 'item' ? 'value' : 'data'] = child[name];
      else if (name === 'tile-run') data.tiles = runs[Number(convert(child).index)];
      else addChild(data, name, convert(child));
    }
    return data;
  };
  let root: XmlData;
  try {
    const elements: Element[] = new XMLParser({
      preserveOrder: true,
      ignoreAttributes: false,
      attributeNamePrefix: '',
      parseTagValue: false,
      htmlEntities: true,
      ignorePiTags: true,
      ignoreDeclaration: true,
      captureMetaData: true,
    }).parse(text);
    root = convert(elements[0]);
  } catch (error) {
    report.stop(at(source), `bad XML: ${(error as Error).message.slice(0, 200)}`);
  }
  return new TreeNode({ source, report, offsetOf: (value) => originalOffset(offsets.get(value) ?? 0) }, root);
}

function addChild(parent: XmlData, tag: string, child: XmlData): void {
  const key = LISTS.get(tag);
  if (key) {
    const list = Array.isArray(parent[key]) ? parent[key] : [];
    list.push(child);
    parent[key] = list;
  } else if (tag === 'image') {
    Object.assign(parent, { image: child.source, imagewidth: child.width, transparentcolor: child.trans });
  } else if (tag === 'data' || tag === 'properties' || tag === 'animation') {
    Object.assign(parent, child);
  } else {
    parent[tag] = child;
  }
}

/** A string, perhaps as a key; a bare key; a comma before a closing brace; a brace, with what tells it has keys. */
const LUA = /\[?("[^"\\]*(?:\\.[^"\\]*)*")(\] =)?|([a-z]\w*) =|,(?=\s*\})|\{(?=(\s*(?:[a-z]\w* =|\["))?)|\}/gi;

/** Only as much Lua as Tiled writes. */
function luaToJson(text: string): string {
  const closers: string[] = [];
  return text
    .replace('return', '')
    .replace(LUA, (token, string?: string, isKey?: string, key?: string, keyed?: string) => {
      if (string) return isKey ? `${string}:` : string;
      if (key) return `"${key}":`;
      if (token === '{') closers.push(keyed ? '}' : ']');
      return token === '{' ? (keyed ? '{' : '[') : token === '}' ? (closers.pop() ?? '') : '';
    });
}
