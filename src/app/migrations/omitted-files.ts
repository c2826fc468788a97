// A page of version 0.2 saved only 200 kB of a map's files. It listed the others as `omitted`, to be read from the page.

import { encodeFile, type MapPack } from '../../engine/maps/pack.ts';

/** The pack with all its files, or the same pack if it omits none. Throws if `read` lacks one of them. */
export function withOmittedFiles(pack: MapPack, read: (path: string) => Uint8Array | undefined): MapPack {
  const { omitted, ...rest } = pack as MapPack & { readonly omitted?: readonly string[] };
  if (!omitted) return pack;
  const found = omitted.map((path) => {
    const bytes = read(path);
    if (!bytes) throw new Error(`it needs ${path}, which the game no longer has`);
    return [path, encodeFile(bytes)];
  });
  return { ...rest, files: { ...pack.files, ...Object.fromEntries(found) } };
}
