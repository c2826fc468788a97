import { type Command, Option } from 'commander';
import { parseOption, rowsOf } from '../app/options/options.ts';
import type { CommandName, OptionRow } from '../app/options/table.ts';
import { boolean } from '../app/options/values.ts';
import { dashed } from '../engine/schema/types.ts';

/** A switch that is on by default exists only as `--no-NAME`, unless it is a setting, which may have been turned off. */
const isOnlyNegative = (row: OptionRow): boolean => row.default === true && !row.setting;

/** Such as `--max-players <n>`, `--solo` or `--no-compression`. */
export function flagOf(row: OptionRow): string {
  const flag = `--${isOnlyNegative(row) ? 'no-' : ''}${dashed(row.name)}`;
  return row.type === boolean ? flag : `${flag} <${row.argument ?? row.name}>`;
}

export const defaultText = (row: OptionRow): string => [row.default ?? []].flat().join('x');

/** A row's help, with its allowed values and its default. */
export function describeOption(row: OptionRow): string {
  const facts = [row.type.allowed, row.default !== undefined && `default: ${defaultText(row)}`].filter(Boolean);
  return facts.length > 0 ? `${row.help} (${facts.join('; ')})` : row.help;
}

/** Adds the flags that the table of options lists for a command. */
export function addFlags(command: Command, name: CommandName): Command {
  for (const row of rowsOf(name)) {
    const flag = `--${dashed(row.name)}`;
    const isSwitch = row.type === boolean;
    const option = new Option(flagOf(row), isSwitch ? row.help : describeOption(row));
    if (!isSwitch) option.argParser((text) => parseOption(row, text, flag));
    command.addOption(option.conflicts([...(row.conflicts ?? [])]).makeOptionMandatory(row.required === true));
    if (isSwitch && row.setting && ['play', 'explore', 'join'].includes(name)) {
      command.option(`--no-${dashed(row.name)}`, 'Turn that off, whatever the settings say.');
    }
  }
  return command;
}
