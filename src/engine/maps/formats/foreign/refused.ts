// Formats that we know but do not read, by how their files begin.

import type { Report } from '../../problems.ts';

const AS_PNG = 'save it as a PNG with a pixel for each cell';

// biome-ignore format: a table
const FORMATS: readonly (readonly [start: RegExp, what: string, advice: string])[] = [
  [/^P[14]\s+(?:#.*\s+)*\d+\s+\d+\s/, 'a PBM image', AS_PNG],
  [/^P[25]\s+(?:#.*\s+)*\d+\s+\d+\s/, 'a PGM image', AS_PNG],
  [/^P[36]\s+(?:#.*\s+)*\d+\s+\d+\s/, 'a PPM image', AS_PNG],
  [/^P7\s+(?:#.*\s+)*WIDTH/, 'a PAM image', AS_PNG],
  [/^GIF8[79]a/, 'a GIF image', AS_PNG],
  [/^\xff\xd8\xff/, 'a JPEG image', `draw it in flat colours, and ${AS_PNG}`],
  [/^BM.{4}\0{4}/s, 'a BMP image', AS_PNG],
  [/^RIFF.{4}WEBP/s, 'a WebP image', AS_PNG],
  [/^(?:II\*\0|MM\0\*)/, 'a TIFF image', AS_PNG],
  [/^.{4}\xe0\xa5.\0/s, 'an Aseprite image', AS_PNG],
  [/^(?:\/\* XPM \*\/|!XPM42)/, 'an XPM image', AS_PNG],
  [/^#define \w+_width \d+\s+#define \w+_height \d+\s[^{]*_bits\[/, 'an XBM image', AS_PNG],
  [/^\s*(?:<[?!][^>]*>\s*)*<svg\b/, 'an SVG image', AS_PNG],
  [/^\s*(?:<[?!][^>]*>\s*)*<(?:tileset|template)\b/, 'a Tiled tileset or template', 'open a map that uses it'],
  [/^(?:8BPS\0|gimp xcf )/, 'a Photoshop or GIMP image', AS_PNG],
  [/^\s*raycast-term recording \d/i, 'a recording', 'watch it with `raycast-term replay FILE`'],
  [/^\s*\{\s*"format":\s*"raycast-term (?:run|snapshot)"/, 'a saved game', 'carry on with --continue, or with `from` in the library'],
  [/^[IP]WAD.{3}\0/s, 'a Doom WAD', 'its maps are not grids, and cannot be played'],
  [/^TED5v1\.0/, "Wolfenstein 3D's GAMEMAPS", 'copy a level into Tiled or a text grid'],
  [/^[^ -~]\x8b/, 'a gzip file', 'unpack it first'],
];

/** Why a file cannot be played, if it is of one of these formats. */
export function refusalOf(bytes: Uint8Array, report: Report): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 1000)).replace(/^\xef\xbb\xbf/, '');
  if (/^\s*namespace\s*=\s*"[^"\n]*"\s*;/im.test(start) && report.applies('refusing UDMF')) {
    return 'this is a UWMF or UDMF text map, which is not read; copy the map into Tiled or a text grid';
  }
  const [, what, advice] = FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  return what && `this is ${what}, which is not read as a map; ${advice}`;
}
