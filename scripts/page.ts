import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { licence } from './bundle.ts';

const SOURCE = 'src/hosts/server/websocket/page';
const INSIDE = ['@xterm/xterm', '@xterm/addon-webgl', '@xterm/addon-fit'];

/** Makes the files that `serve --web` sends, with xterm.js and its licences in them. */
export function buildPage(): void {
  const licences = INSIDE.map(licence);
  buildSync({
    entryPoints: ['index.html', 'page.ts', 'page.css'].map((file) => `${SOURCE}/${file}`),
    outdir: 'dist/page',
    loader: { '.html': 'copy' },
    bundle: true,
    format: 'esm',
    minify: true,
    footer: { js: licences.join('\n'), css: licences[0] },
    logLevel: 'warning',
  });
}

/** Makes the page that `export` puts a map into, with its script and the licences of all that is in that. */
export function buildExportPage(): void {
  const folder = 'src/hosts/browser';
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`${folder}/main.ts`],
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
  writeFileSync(
    'dist/export.html',
    page.replace('<script></script>', () => `<script>${script}</script>`),
  );
}
