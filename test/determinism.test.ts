import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

/** What ECMAScript leaves to the engine, the clock or the locale. */
const UNPINNED =
  /Math\.(a?(sin|cos|tan)h?|atan2|pow|exp|expm1|log\w*|hypot|cbrt|random)\b| \*\* |Date\b|Intl\b|[lL]ocale/;

test.each(['engine/world', 'engine/sim', 'engine/render', 'engine/cells', 'engine/ui', 'engine/maps/compile', 'game'])(
  'src/%s uses nothing that differs between machines',
  (name) => {
    const folder = new URL(`../src/${name}/`, import.meta.url);
    const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
    const code = files.flatMap((file) => readFileSync(new URL(file, folder), 'utf8').split('\n'));
    expect(code.length).toBeGreaterThan(100);
    expect(code.filter((line) => !/^\s*(\/\/|\/?\*)/.test(line) && UNPINNED.test(line))).toEqual([]);
  },
);
