import { printable } from '../core/world/text.ts';
import { UsageError } from './view.ts';

declare const console: { warn(text: string): void };

const warned = new Set<string>();

export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (!choices.includes(value)) throw new UsageError(`${name} must be one of '${choices.join("', '")}', not ${value}`);
  return value;
}

/** Says once, for each slip, that something given to `call` has no effect. Programs that make one must keep running. */
export function warnOfUnknown(call: string, options: unknown, known: readonly string[]): void {
  const slips =
    typeof options === 'object'
      ? Object.keys(options ?? {}).flatMap((key) => (known.includes(key) ? [] : `ignores "${printable(key)}"`))
      : [`ignores a ${typeof options} given in place of an object`];
  for (const slip of slips) {
    if (!warned.has(call + slip)) console.warn(`raycast-term: ${call} ${slip}; it takes { ${known.join(', ')} }`);
    warned.add(call + slip);
  }
}
