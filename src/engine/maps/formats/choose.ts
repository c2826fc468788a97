import { quote, type Report, type Where } from '../problems.ts';
import type { ReadOptions } from '../schema/description.ts';

const SHOWN = 8;

/** One of the several maps that a file may hold: the one that `--level` names or numbers, or else the likeliest. */
export function chooseLevel<T extends { readonly name: string; readonly where: Where }>(
  all: readonly T[],
  plural: string,
  { level }: ReadOptions,
  report: Report,
  likeliest = all[0],
): T {
  const names = all.slice(0, SHOWN).map(({ name }, i) => `${i + 1} (${name})`);
  const list = names.join(', ') + (all.length > SHOWN ? ', ...' : '');
  if (level !== undefined) {
    const chosen = all.find(({ name }) => name.toLowerCase() === level.toLowerCase()) ?? all[Number(level) - 1];
    return chosen ?? report.stop(all[0].where, `there is no map ${quote(level)}; this file has ${list}`);
  }
  if (all.length > 1) {
    const taken = `this file has ${all.length} ${plural}, and number ${all.indexOf(likeliest) + 1} is read`;
    report.warn(likeliest.where, `${taken}; choose with --level: ${list}`);
  }
  return likeliest;
}
