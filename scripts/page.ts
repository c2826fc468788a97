import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync, transformSync } from 'esbuild';
import { licence } from './bundle.ts';

/** Makes a page of the one index.html and a script, with the licences of all that is in the script. */
function buildPage(entry: string): string {
  const folder = 'src/hosts/browser';
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`${folder}/${entry}`],
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    alias: { 'toml-eslint-parser': './scripts/no-toml-positions.ts' },
    charset: 'utf8',
    legalComments: 'none',
    logLevel: 'warning',
  });
  const inside = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(path)?.[1] ?? [],
  );
  const licences = [`/* raycast-term\n\n${readFileSync('LICENSE', 'utf8')}*/`, ...[...new Set(inside)].map(licence)];
  // Gzip, since a static host may not compress and a disk never does. It is less than half the size, base64 and all.
  const script = `const packed = Uint8Array.from(atob('${gzipSync(outputFiles[0].contents, { level: 9 }).toString('base64')}'), (c) => c.charCodeAt(0));
new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).text().then((text) =>
  document.body.append(Object.assign(document.createElement('script'), { text })));
${licences.join('')}`;
  const page = readFileSync(`${folder}/index.html`, 'utf8');
  const { code: style } = transformSync(readFileSync(`${folder}/page.css`, 'utf8'), { loader: 'css', minify: true });
  return page
    .replace('<style></style>', () => `<style>${style}</style>`)
    .replace('<script></script>', () => `<script>${script}</script>`);
}

/** Makes the pages that `export` puts a map or a game into, and the one that `serve --web` gives out. */
export function buildPages(): void {
  writeFileSync('dist/export.html', buildPage('map.ts'));
  writeFileSync('dist/export-game.html', buildPage('game.ts'));
  const policy = "default-src 'none';";
  writeFileSync('dist/online.html', buildPage('online.ts').replace(policy, `${policy} connect-src 'self';`));
}
