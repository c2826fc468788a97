// A game as its author defines it, once for every host: a map, rules, and a title screen.

import { decodeImage } from '../engine/maps/compile/images.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { check } from '../engine/schema/check.ts';
import { array, color, record, string, text, unchecked } from '../engine/schema/types.ts';
import type { Rule } from '../engine/sim/rule.ts';
import { bannerDrawer } from '../engine/ui/banner.ts';
import { titleOf } from './scenes/run.ts';
import type { OwnGame } from './session/runs.ts';

/** What the file that `--game` names exports by default. Paths are relative to that file. */
export interface GameDefinition {
  /** A map or a campaign, in any format; or the name of a packaged one. */
  readonly map: string;
  /** The map is read with these, so its legend may name their kinds. */
  readonly rules?: readonly Rule[];
  /** The game's name; by default, its map's or campaign's. With a title or an image, play begins at the title screen. */
  readonly title?: string;
  /** A line under the title. */
  readonly subtitle?: string;
  /** A PNG to show in place of the title's large letters. */
  readonly image?: string;
  /** The colour of those letters, such as `'#60d0ff'`. */
  readonly color?: string;
  /** Text for an About item in the menus, such as the story and the credits. */
  readonly about?: string;
}

/** Returns the definition as it is. It only adds types. */
export const defineGame = <Definition extends GameDefinition>(definition: Definition): Definition => definition;

/** `withRules` checks each rule. */
const rules = array(unchecked<Rule>, 1000);

const DEFINITION = record(
  { map: text },
  { rules, title: string(80), subtitle: string(200), image: text, color, about: string(1000) },
);

/** @internal */
export type CheckedDefinition = Omit<GameDefinition, 'color'> & { readonly color?: number };

/** @internal The body of a game's bundle, which is CommonJS. */
export type GameModule = (module: { exports: { default?: unknown } }, require: (name: string) => unknown) => void;

/**
 * @internal Runs a game's bundle, and checks its default export. Its imports of `raycast-term` get `library`, so that
 * there is only one engine: that of the command, or of the page.
 */
export function runGameModule(
  run: GameModule,
  library: object,
  requireOther?: (name: string) => unknown,
): CheckedDefinition {
  const module: Parameters<GameModule>[0] = { exports: {} };
  run(module, (name) => (/^raycast-term(\/core)?$/.test(name) ? library : requireOther?.(name)));
  const definition = module.exports.default;
  if (definition === undefined)
    throw new Error("it has no default export; end it with: export default defineGame({ map: 'level.txt', rules })");
  return check(DEFINITION, definition, 'game');
}

/** @internal What the menus need. `image` is the bytes of the definition's, and `tag` tells this game's saves from others. */
export function ownGame(definition: CheckedDefinition, map: LoadedMap, tag: string, image?: Uint8Array): OwnGame {
  const title = definition.title?.trim() || titleOf(map);
  const decoded = image && decodeImage(image, () => {});
  return {
    title,
    tag,
    map,
    about: definition.about,
    opensAtTitle: Boolean(definition.title || image),
    drawBanner: bannerDrawer({ ...definition, title, image: decoded }),
  };
}
