import { aimAt, rivalsOf } from '../../engine/sim/aim.ts';
import { emit, set } from '../../engine/sim/calls/change.ts';
import { hurt } from '../../engine/sim/calls/health.ts';
import { makeSound } from '../../engine/sim/calls/messages.ts';
import { begin } from '../../engine/sim/calls/things.ts';
import type { Game, Rule } from '../../engine/sim/game.ts';
import { ATTACK, NEVER, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import type { Tool } from '../../engine/sim/kinds.ts';
import { type Player, toolInHand } from '../../engine/sim/player.ts';
import { toolOf } from '../../engine/sim/tools.ts';
import { cos, sin, tan } from '../../engine/world/math.ts';

/** A press made this many ticks before a tool is ready still counts. */
const EARLY_PRESS = 12;

/** Uses the tool in hand. Another rule gives a tool that is no weapon its meaning, by the `attack` event. */
export const weapons: Rule = {
  id: 'weapons',
  // Aim is generous: a tap turns 10°, and over a slow link the picture is a fifth of a second old.
  tools: {
    sword: { cooldown: 0.4, weapon: { damage: 20, reach: 1.6, spread: 35 } },
    wand: { cooldown: 0.55, weapon: { damage: 12, reach: 14, spread: 12, shoots: 'bolt' } },
    bomb: { cooldown: 1.2, weapon: { damage: 45, reach: 8, spread: 15, shoots: 'grenade' } },
  },
  eachPlayer(game, player, pressed) {
    const tool = toolInHand(game, player);
    const { cooldown = 0, weapon } = tool === undefined ? {} : toolOf(game, tool);
    // Holding the key keeps a weapon going. Any other tool takes a press for each use.
    if ((weapon ? player.held : pressed) & ATTACK) set(game, player, 'pressedAt', game.ticks);
    if (tool === undefined || game.ticks > player.pressedAt + EARLY_PRESS) return;
    if (game.ticks < player.usedAt + cooldown * TICKS_PER_SECOND) return;
    set(game, player, 'pressedAt', NEVER);
    set(game, player, 'usedAt', game.ticks);
    begin(game, player, 'attack');
    if (weapon) makeSound(game, weapon.shoots ? 'shoot' : 'swing', player);
    emit(game, { type: 'attack', player: player.id, tool });
    if (weapon) strike(game, player, weapon);
  },
};

function strike(game: Game, player: Player, { damage, reach, spread, shoots }: NonNullable<Tool['weapon']>): void {
  const target = aimAt(game, player, reach, spread, (thing) => thing.health > 0, rivalsOf(game, player));
  if (shoots) {
    const [dx, dy, dz] = target
      ? [target.x - player.x, target.y - player.y, target.z - player.z]
      : [cos(player.angle), sin(player.angle), tan(player.pitch)];
    emit(game, { type: 'shoot', by: player.id, kind: shoots, damage, dx, dy, dz });
  } else if (target) hurt(game, target, damage, player);
}
