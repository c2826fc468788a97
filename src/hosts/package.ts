import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

/** The package's own folder. This module and the command's bundle both lie two folders under it. */
export const PACKAGE = new URL('../../', import.meta.url ?? pathToFileURL(__filename));

/** One of the package's web pages, under a game's title if there is one. */
export function readPage(name: string, title?: string): string {
  const file = new URL(`dist/${name}.html`, PACKAGE);
  if (!existsSync(file))
    throw new Error("the page's file is missing: to serve it, leave raycast-term out of the bundle");
  const page = readFileSync(file, 'utf8');
  const escaped = title?.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return escaped ? page.replace(/<title>.*?<\/title>/, () => `<title>${escaped}</title>`) : page;
}
