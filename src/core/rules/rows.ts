// Every built-in kind and tool that a map or a program may name.

import { COMMON_KINDS, type Kind, kindsOf, type Tool } from '../sim/kinds.ts';
import { RULES } from './index.ts';

const rules = Object.values(RULES).flat();

export const KINDS: ReadonlyMap<string, Kind> = new Map([
  ...COMMON_KINDS,
  ...rules.flatMap(({ kinds = {} }) => kindsOf(kinds)),
]);

export const TOOLS: Readonly<Record<string, Tool>> = Object.assign({}, ...rules.map(({ tools }) => tools));
