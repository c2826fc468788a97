import { isInReach } from '../../engine/sim/aim.ts';
import { distance, EYE } from '../../engine/sim/body.ts';
import { set } from '../../engine/sim/calls/change.ts';
import { hurt } from '../../engine/sim/calls/health.ts';
import { makeSound } from '../../engine/sim/calls/messages.ts';
import { begin, remove, setAwake, spawn } from '../../engine/sim/calls/things.ts';
import type { Game, Rule } from '../../engine/sim/game.ts';
import { isMonster } from '../../engine/sim/kinds.ts';
import type { Point } from '../../engine/world/ray.ts';

/** Ticks for which a dead monster swells, as it is drawn. The delay also makes a chain of blasts ripple. */
const FUSE = 7;
const FLASH_TICKS = 24;
/** The share of its damage that a blast has lost at its edge. */
const FALLOFF = 0.5;

/** A monster with `blast` explodes as it dies. */
export const blasts: Rule = {
  id: 'blasts',
  eachThing(game, thing) {
    const { x, y, z, kind, action, since } = thing;
    if (!kind.blast || action !== 'die') return;
    const elapsed = game.ticks - since;
    if (isMonster(kind) && elapsed === FUSE) explode(game, { x, y, z: z + EYE }, kind.blast, kind.damage ?? 10);
    else if (!isMonster(kind) && elapsed >= FLASH_TICKS) remove(game, thing);
  },
};

/** Wounds players and monsters alike, unless a wall shelters them. The wound is by the flash, a thing of its own. */
export function explode(game: Game, { x, y, z }: Point, radius: number, damage: number, owner = 0): void {
  const size = 0.8 * radius;
  const kind = { name: 'blast', sprite: 'blast', size, blast: radius, light: 0xffa040, lightRadius: 2 * radius };
  const flash = spawn(game, { kind, x, y, z: z - size / 2, angle: 0 });
  set(game, flash, 'owner', owner);
  begin(game, flash, 'die');
  setAwake(game, flash, true);
  makeSound(game, 'blast', flash);
  // Where the feet of someone would be whose eyes were at the centre.
  const feet = { x, y, z: z - EYE };
  for (const body of [...game.players, ...game.things.near(x, y, radius)]) {
    const share = distance(body, feet) / radius;
    if (body.health <= 0 || share > 1 || !isInReach(game, feet, body)) continue;
    hurt(game, body, Math.round(damage * (1 - FALLOFF * share)), flash);
  }
}
