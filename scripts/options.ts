// What is generated from the table of options: docs/options.md, and the library's published option types.

import { readFileSync } from 'node:fs';
import { rowsOf } from '../src/app/options/options.ts';
import { type FunctionName, OPTIONS, type OptionRow } from '../src/app/options/table.ts';
import { boolean } from '../src/app/options/values.ts';
import { defaultText, describeOption, flagOf } from '../src/cli/flags.ts';
import { dashed } from '../src/engine/schema/types.ts';

/** The declarations of src/api/option-types.ts, with each type written out as an interface with doc comments. */
export function optionDeclarations(): string {
  const source = readFileSync('src/api/option-types.ts', 'utf8');
  const interfaces = [...source.matchAll(/export type (\w+) = OptionsOf<'(.+)'>;/g)].map(([, name, taker]) => {
    const members = rowsOf(taker as FunctionName).map(
      (row) => `    /** ${describeOption(row)} */\n    readonly ${row.name}?: ${row.type.typescript};\n`,
    );
    return `export interface ${name} {\n${members.join('')}}\n`;
  });
  return `import type { Place } from './core.ts';\n${interfaces.join('')}`;
}

const code = (text: string): string => text && `\`${text}\``;

/** A Markdown table with its columns aligned, as the formatter would leave it. */
function table(head: string[], body: string[][]): string {
  const widths = head.map((title, i) => Math.max(title.length, ...body.map((cells) => cells[i].length)));
  const lines = [head, widths.map((width) => '-'.repeat(width)), ...body];
  return lines.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |\n`).join('');
}

function section(title: string, intro: string, rows: OptionRow[], nameOf: (row: OptionRow) => string): string {
  const body = rows.map((row) => {
    const values = row.type.choices?.map((value) => code(String(value))).join(', ') ?? row.type.allowed ?? '';
    const name = nameOf(row);
    const isSwitch = row.type === boolean && name.startsWith('--');
    return [code(name), ...(isSwitch ? ['', ''] : [values, code(defaultText(row))]), row.help];
  });
  return `\n## ${title}\n\n${intro && `${intro}\n\n`}${table(['Name', 'Values', 'Default', 'Meaning'], body)}`;
}

const INTRO = `# Options

Every setting and flag, and the library's matching options. A wrong value or an unknown name gets a message that names it.
This page is generated from \`src/app/options/table.ts\` by \`npx vitest run test/options.test.ts -u\`.
`;

const NOTES: Record<string, string> = {
  play: '`explore` has the same flags, except for `--watch` and those that say how to read a map. A flag overrides the setting of its name, and `--no-` turns a setting off, as in `--no-mouse`.',
  serve: 'See [the server](server.md). `--detail` is for players who have chosen no settings.',
  'play()': 'It also accepts `rules`, `input`, `output`, `env` and `signal`: see [the library](library.md).',
  'serve()': 'It also accepts `rules` and `log`.',
  'createGame()': 'It also accepts `rules` and `from`.',
  'loadMap()': 'It also accepts `files`. `parseMap()` accepts the same options, and `file`.',
};

/** The text of docs/options.md. */
export function optionReference(): string {
  const settings = OPTIONS.filter((row: OptionRow) => row.setting);
  const takers = [...new Set(OPTIONS.flatMap((row) => row.in))].filter((name) => name !== 'explore');
  const commands = takers.filter((name) => !name.endsWith('()'));
  const functions = takers.filter((name) => name.endsWith('()'));
  const title = (command: string): string => code(`raycast-term ${command === 'play' ? '[MAP]' : command}`);
  return [
    INTRO,
    section('Settings', 'These are in the menu and in [the settings file](playing.md#settings).', settings, (row) =>
      dashed(row.name),
    ),
    ...commands.map((name) => section(title(name), NOTES[name] ?? '', rowsOf(name), flagOf)),
    ...functions.map((name) => section(code(name), NOTES[name] ?? '', rowsOf(name), (row) => row.name)),
  ].join('');
}
