import { type Game, math, NEVER, type Player, type Rule, TICKS_PER_SECOND, type Tool } from 'raycast-term/core';
import { soundOr } from '../sound/sound.ts';
import { SHOT_SPRITES } from './art/shots.ts';
import { WEAPON_SPRITES } from './art/weapons.ts';

const { cos, sin, tan } = math;

/** A press made this many ticks before a tool is ready still counts. */
const EARLY_PRESS = 12;
/** Cells. A weapon that strikes at once from further away sounds like a gun. */
const LONGEST_BLADE = 3;

/** Aim is generous: a tap turns 10°, and over a slow link the picture is a fifth of a second old. */
export const WEAPONS: Readonly<Record<string, Tool>> = {
  sword: { cooldown: 0.4, weapon: { damage: 20, reach: 1.6, spread: 35 } },
  wand: { cooldown: 0.55, weapon: { damage: 12, reach: 14, spread: 12, shoots: 'bolt' } },
  bomb: { cooldown: 1.2, weapon: { damage: 45, reach: 8, spread: 15, shoots: 'grenade' } },
};

/** Uses the tool in hand. For a tool that is no weapon, another rule acts on the `attack` event. */
export const weapons: Rule = {
  id: 'builtin:weapons',
  kinds: {
    sword: { tool: 'sword' },
    wand: { tool: 'wand' },
    bomb: { name: 'bag of bombs', tool: 'bomb' },
    bolt: { shot: true, speed: 9, light: '#60a0ff', lightRadius: 3 },
    fireball: { shot: true, speed: 4, light: '#ff7020', lightRadius: 3 },
    hex: { shot: true, speed: 4.5, light: '#30e080', lightRadius: 3 },
    grenade: { shot: true, speed: 6, light: '#805020', lightRadius: 2, lobbed: true, blast: 2 },
  },
  tools: WEAPONS,
  sprites: { ...WEAPON_SPRITES, ...SHOT_SPRITES },
  eachPlayer(game, player, held, pressed) {
    const tool = game.inHand(player.id);
    const { cooldown = 0, weapon } = game.tool(tool ?? '') ?? {};
    // Holding the key keeps a weapon going. Any other tool takes a press for each use.
    if ((weapon ? held : pressed).attack) game.update(player.id, { pressedAt: game.ticks });
    if (tool === undefined || game.ticks > player.pressedAt + EARLY_PRESS) return;
    if (game.ticks < player.usedAt + cooldown * TICKS_PER_SECOND) return;
    game.update(player.id, { pressedAt: NEVER, usedAt: game.ticks, action: 'attack' });
    if (weapon) game.sound(soundOr(game, weapon.sound, usualSound(weapon)), player);
    game.emit({ type: 'attack', player: player.id, tool });
    if (weapon) strike(game, player, weapon);
  },
};

function usualSound({ shoots, reach }: NonNullable<Tool['weapon']>): string {
  if (shoots) return 'shoot';
  return reach > LONGEST_BLADE ? 'pistol' : 'swing';
}

function strike(game: Game, player: Player, { damage, reach, spread, shoots }: NonNullable<Tool['weapon']>): void {
  const { id, x, y, z, angle, pitch } = player;
  const target = game.aim(id, (thing) => thing.health > 0, { reach, spread, rivals: game.rivals(id) });
  if (shoots) {
    const ahead = { x: cos(angle), y: sin(angle), z: tan(pitch) };
    game.shoot(id, shoots, target ? { x: target.x - x, y: target.y - y, z: target.z - z } : ahead, damage);
  } else if (target) game.hurt(target.id, damage, id);
}
