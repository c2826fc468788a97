// Tiled writes one model in several notations. Each is turned into the shape of its JSON, so that one reader serves.

import { XMLParser, XMLValidator } from 'fast-xml-parser';
import type { Report } from '../../problems.ts';
import { at, type Source } from '../../source.ts';
import { Branch, jsonRoot } from '../tree.ts';

type Data = Record<string, unknown>;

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
  }),
);

/** A map, a tileset or a template, in any notation. */
export function readNotation(source: Source, report: Report): Branch {
  const { text } = source;
  if (/^\s*</.test(text)) return fromXml(source, report);
  if (/^\s*return\s*\{/.test(text)) return jsonRoot(source, report, luaToJson(text));
  // The JavaScript export is a function, and then a call of it with the JSON.
  const call = /^\s*\(function[\s\S]*?\}\}\)\(".*",/.exec(text)?.[0];
  return jsonRoot(source, report, call && call.replace(/./g, ' ') + text.slice(call.length, text.lastIndexOf(')')));
}

function fromXml(source: Source, report: Report): Branch {
  const verdict = XMLValidator.validate(source.text);
  if (verdict !== true) {
    const { line, col = 1, msg } = verdict.err;
    report.stop(at(source, line - 1, col - 1), `bad XML: ${msg.replace(/\s+/g, ' ').slice(0, 200)}`);
  }
  const offsets = new Map<object, number>();
  const convert = (element: Element): Data => {
    const [tag] = Object.keys(element);
    const data: Data = { ...(element[':@'] as Data) };
    offsets.set(data, (element[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number })?.startIndex);
    if (LISTS.get(tag) === 'layers') data.type = tag === 'layer' ? 'tilelayer' : tag;
    for (const child of element[tag] as Element[]) {
      const [name] = Object.keys(child);
      if (name === '#text') data[tag === 'property' ? 'value' : 'data'] = child[name];
      else adopt(data, name, convert(child));
    }
    return data;
  };
  let root: Data;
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
    }).parse(source.text);
    root = convert(elements[0]);
  } catch (error) {
    report.stop(at(source), `bad XML: ${(error as Error).message.slice(0, 200)}`);
  }
  return new Branch({ source, report, offsetOf: (value) => offsets.get(value) }, root);
}

function adopt(parent: Data, tag: string, child: Data): void {
  const key = LISTS.get(tag);
  if (key) {
    const list = Array.isArray(parent[key]) ? parent[key] : [];
    list.push(child);
    parent[key] = list;
  } else if (tag === 'image') {
    Object.assign(parent, { image: child.source, imagewidth: child.width, transparentcolor: child.trans });
  } else if (tag === 'data' || tag === 'properties') {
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
