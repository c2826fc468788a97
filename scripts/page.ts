import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const SOURCE = 'src/hosts/socket/page';
const INSIDE = ['@xterm/xterm', '@xterm/addon-webgl', '@xterm/addon-fit'];

/** Makes the files that `serve --web` sends, with xterm.js and its licences in them. */
export function buildPage(): void {
  const licences = INSIDE.map((name) => `/* ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}*/`);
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
