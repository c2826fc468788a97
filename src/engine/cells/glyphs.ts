import { eastAsianWidth, eastAsianWidthType } from 'get-east-asian-width';
import { printable } from '../world/text.ts';
import { MOSAIC, mosaicCodePoint } from './mosaic.ts';

// A glyph is the number that one cell holds: a code point, `PIXELS`, a mosaic, or one of these two.

/** The right half of a character two columns wide. It has the colours of the cell before it, which draws both. */
export const WIDE_TAIL = 0x110000;
/** From here on: a letter with its combining marks, as an index into `clusters`. */
const FIRST_CLUSTER = 0x110001;

/** Past these limits marks are left off, so that no text can fill the memory or tower over its neighbours. */
const MAX_CLUSTERS = 1 << 16;
const MAX_MARKS = 3;
/** The most that one glyph takes in UTF-8. */
export const MAX_GLYPH_BYTES = 4 * (1 + MAX_MARKS);

const clusters: string[] = [];
const clusterGlyphs = new Map<string, number>();

/** Most of a frame's text is that of the frame before, so the glyphs of this many short texts are cache. */
const MAX_CACHED = 512;
const MAX_CACHED_LENGTH = 1000;
const cache = new Map<string, readonly number[]>();

/** Text in which each character is a glyph as it stands: ASCII, and the signs, arrows and lines that the game draws with. */
const PLAIN = /^[ -~·×←-↙─-●♥]*$/;

function clusterGlyph(base: string, marks: string): number {
  const cluster = base + [...marks].slice(0, MAX_MARKS).join('');
  if (marks && !clusterGlyphs.has(cluster) && clusters.length < MAX_CLUSTERS) {
    clusterGlyphs.set(cluster, FIRST_CLUSTER + clusters.push(cluster) - 1);
  }
  return clusterGlyphs.get(cluster) ?? (base.codePointAt(0) as number);
}

/** Anyone's text as one glyph for each column that it takes. Control codes become `?`. */
export function glyphsOf(text: string): readonly number[] {
  const known = cache.get(text);
  if (known) return known;
  const glyphs = PLAIN.test(text) ? Array.from(text, (character) => character.charCodeAt(0)) : clustersOf(text);
  if (cache.size === MAX_CACHED) cache.clear();
  if (text.length <= MAX_CACHED_LENGTH) cache.set(text, glyphs);
  return glyphs;
}

function clustersOf(text: string): number[] {
  // Joiners and variation selectors make terminals disagree on widths, and text reads well enough without them.
  const unjoined = text.replace(/[\p{Variation_Selector}\p{Join_Control}]/gu, '');
  // A character and all that takes no column after it: marks, and the later parts of a Hangul syllable.
  const cluster = /([^\p{Mn}\p{Me}\u1160-\u11ff])([\p{Mn}\p{Me}\u1160-\u11ff]*)/gu;
  const glyphs: number[] = [];
  for (const [, base, marks] of printable(unjoined.normalize()).matchAll(cluster)) {
    glyphs.push(clusterGlyph(base, marks));
    if (eastAsianWidth(base.codePointAt(0) as number) === 2) glyphs.push(WIDE_TAIL);
  }
  return glyphs;
}

/** What to print for a glyph: nothing for the right half of a wide character. */
export function charactersOf(glyph: number): string {
  if (glyph >= MOSAIC) return String.fromCodePoint(mosaicCodePoint(glyph));
  return glyph < WIDE_TAIL ? String.fromCodePoint(glyph) : (clusters[glyph - FIRST_CLUSTER] ?? '');
}

/** Whether a terminal that is set up for East Asian text draws it in two columns, where others take one. */
export const isAmbiguous = (glyph: number): boolean =>
  glyph > 0x7f && eastAsianWidthType(charactersOf(glyph).codePointAt(0) ?? 0) === 'ambiguous';

export const textOf = (glyphs: readonly number[]): string => glyphs.map(charactersOf).join('');

/** In columns. */
export const widthOf = (text: string): number => glyphsOf(text).length;

/** As much of the text as fits in `width` columns. */
export function clip(text: string, width: number): string {
  if (PLAIN.test(text)) return text.slice(0, Math.max(width, 0));
  const glyphs = glyphsOf(text);
  return textOf(glyphs.slice(0, Math.max(glyphs[width] === WIDE_TAIL ? width - 1 : width, 0)));
}

/** The text with spaces after it, up to `width` columns. */
export const pad = (text: string, width: number): string => text + ' '.repeat(Math.max(width - widthOf(text), 0));

/** Breaks text at spaces into lines of at most `width` columns, keeping its own spacing. */
export function wrapText(text: string, width: number): string[] {
  const glyphs = glyphsOf(text);
  const lines: string[] = [];
  let start = 0;
  while (glyphs.length - start > width) {
    const space = glyphs.slice(start, start + width + 1).lastIndexOf(0x20);
    const most = glyphs[start + width] === WIDE_TAIL ? width - 1 : width;
    const end = start + (space > 0 ? space : Math.max(most, 1));
    lines.push(textOf(glyphs.slice(start, end)));
    start = space > 0 ? end + 1 : end;
  }
  return [...lines, textOf(glyphs.slice(start))];
}
