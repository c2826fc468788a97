import type { Rule } from '../../engine/sim/game.ts';
import type { Mode } from '../../engine/sim/map.ts';
import { blasts } from './blasts.ts';
import { building } from './building.ts';
import { switching, using } from './buttons.ts';
import { difficulty } from './difficulty.ts';
import { doors } from './doors.ts';
import { fishing } from './fishing/fishing.ts';
import { items } from './items.ts';
import { kit } from './kit.ts';
import { lifts } from './lifts.ts';
import { monsters } from './monsters.ts';
import { people } from './people.ts';
import { shields } from './shields.ts';
import { shots } from './shots.ts';
import { triggers } from './triggers/triggers.ts';
import { versus } from './versus/versus.ts';
import { weapons } from './weapons.ts';

/** Their order is part of how a game plays, so recordings depend on it: add new ones at the end. */
const ALWAYS: readonly Rule[] = [
  items,
  using,
  weapons,
  building,
  switching,
  fishing,
  monsters,
  people,
  triggers,
  lifts,
  doors,
  shots,
  difficulty,
  shields,
  blasts,
  kit,
];

/** The built-in rules of each mode. */
export const RULES: Readonly<Record<Mode, readonly Rule[]>> = { coop: ALWAYS, versus: [...ALWAYS, versus] };
