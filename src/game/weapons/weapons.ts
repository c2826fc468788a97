import { type Game, NEVER, type Player, type Rule, TICKS_PER_SECOND } from 'raycast-term/core';
import { SHOT_SPRITES } from './art/shots.ts';
import { WEAPON_SPRITES } from './art/weapons.ts';
import { shotOf, WEAPON_KEYS, type Weapon, type WeaponTool, weaponOf } from './legend.ts';
import { strike } from './strike.ts';

/** A press made this many ticks before a tool is ready still counts. */
const EARLY_PRESS = 12;
/** Cells. A weapon that strikes at once from further away sounds like a gun. */
const LONGEST_BLADE = 3;
const AMMO_COLOR = 0x70e0ff;
const EMPTY_COLOR = 0xff5048;

/** Aim is generous: a tap turns 10°, and over a slow connection the picture is a fifth of a second old. */
const WEAPONS: Readonly<Record<string, WeaponTool>> = {
  sword: { cooldown: 0.4, weapon: { damage: 20, reach: 1.6, spread: 35 } },
  wand: { cooldown: 0.55, weapon: { damage: 12, reach: 14, spread: 12, shoots: 'bolt' } },
  bomb: { cooldown: 1.2, weapon: { damage: 45, reach: 8, spread: 15, shoots: 'grenade' } },
  blunderbuss: {
    cooldown: 0.9,
    weapon: { damage: 13, reach: 9, spread: 13, pellets: 7, knockback: 1.4, uses: 'shells' },
    handX: 0.64,
  },
};

/** Uses the tool in hand. For a tool that is no weapon, another rule acts on the `attack` event. */
export const weapons: Rule = {
  id: 'builtin:weapons',
  kinds: {
    sword: { tool: 'sword' },
    wand: { tool: 'wand' },
    bomb: { name: 'bag of bombs', tool: 'bomb' },
    blunderbuss: { tool: 'blunderbuss', ammo: { shells: 8 } },
    'shell-box': { name: 'box of shells', ammo: { shells: 4 } },
    'wand-charge': { name: 'charged crystal', ammo: { charges: 12 } },
    'bomb-pouch': { name: 'pouch of bombs', ammo: { bombs: 3 } },
    bolt: { shot: true, speed: 9, light: '#60a0ff', lightRadius: 3 },
    fireball: { shot: true, speed: 4, light: '#ff7020', lightRadius: 3 },
    hex: { shot: true, speed: 4.5, light: '#30e080', lightRadius: 3 },
    grenade: { shot: true, speed: 6, light: '#805020', lightRadius: 2, lobbed: true, blast: 2 },
  },
  legend: WEAPON_KEYS,
  tools: WEAPONS,
  sprites: { ...WEAPON_SPRITES, ...SHOT_SPRITES },
  eachPlayer(game, player, held, pressed) {
    const tool = inHand(game, player);
    const { cooldown = 0, weapon }: Partial<WeaponTool> = game.tool(tool ?? '') ?? {};
    // Holding the key keeps a weapon going. Any other tool takes a press for each use.
    if ((weapon ? held : pressed).attack) game.update(player.id, { pressedAt: game.ticks });
    if (tool === undefined || game.ticks > player.pressedAt + EARLY_PRESS) return;
    if (game.ticks < player.usedAt + cooldown * TICKS_PER_SECOND) return;
    if (!isLoaded(player, weapon)) return clickEmpty(game, player, pressed.attack);
    if (weapon?.uses) game.update(player.id, { ammo: { [weapon.uses]: player.ammo[weapon.uses] - 1 } });
    game.update(player.id, { pressedAt: NEVER, usedAt: game.ticks, action: 'attack' });
    if (weapon) game.sound(weapon.sound ?? usualSound(weapon), player);
    game.emit({ type: 'attack', player: player.id, tool });
    if (weapon) strike(game, player, weapon);
  },
  draw(game, player, ui) {
    const uses = weaponOf(game, inHand(game, player))?.uses;
    if (!uses) return;
    const count = player.ammo[uses] ?? 0;
    ui.status(`${uses[0].toUpperCase()}${uses.slice(1)} ${count}`, { color: count > 0 ? AMMO_COLOR : EMPTY_COLOR });
  },
};

/** The name of the tool in a player's hand. */
export const inHand = (game: Game, { own, tool }: Player): string | undefined => (own ?? game).tools[tool];

const isLoaded = ({ ammo }: Player, weapon: Weapon | undefined): boolean => !weapon?.uses || ammo[weapon.uses] > 0;

/** Switches from an empty weapon to the last one found that is loaded. One that explodes is the last resort. */
function clickEmpty(game: Game, player: Player, isPress: boolean): void {
  const loaded = (player.own?.tools ?? game.tools).flatMap((name, index) => {
    const weapon = weaponOf(game, name);
    const shot = shotOf(game, weapon?.shoots);
    return weapon && isLoaded(player, weapon) ? { index, explodes: Boolean(shot?.blast) } : [];
  });
  const next = loaded.findLast(({ explodes }) => !explodes) ?? loaded.at(-1);
  if (next || isPress) game.sound('empty', player);
  game.update(player.id, { pressedAt: NEVER, tool: next?.index ?? player.tool });
}

function usualSound({ shoots, reach, pellets = 1 }: Weapon): string {
  if (shoots) return 'shoot';
  if (pellets > 1) return 'scatter';
  return reach > LONGEST_BLADE ? 'pistol' : 'swing';
}
