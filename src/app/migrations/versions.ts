// What each old version number means. A recording has to reach the same end from the same input, so it cannot be converted
// ahead of time. Instead, the engine is handed these differences.
//
// Release 0.1 played by rules version 1, and release 0.2 by rules version 2. Both read maps by reader version 1.

import type { Migrations } from '../../engine/sim/content.ts';
import type { Rule } from '../../engine/sim/rule.ts';
import { act, isMonster } from '../../game/monsters/behaviour.ts';
import { monsters } from '../../game/monsters/monsters.ts';
import { createVersus, versus } from '../../game/versus/versus.ts';
import type { WeaponTool } from '../../game/weapons/legend.ts';

/** The built-in rules that played differently up to version 2. A program's own replacement for one is left alone. */
const RULES_UP_TO_2 = new Map<Rule, Rule>([
  [versus, createVersus({ countdown: 0, holdsWand: false })],
  // A monster attacked even if its damage was 0.
  [monsters, { ...monsters, eachThing: (game, thing) => isMonster(thing) && act(game, thing, false) }],
]);

/** Reader version 1 ignored these properties of an editor's level or object, which another game may have put there. */
const PROPERTIES_SINCE_2 = new Set(
  'include fog flashlight minimap ammo armor breakable knockback boss charges debris flinch eyesight view hearing needslight'
    .split(' ')
    .map((key) => `property ${key}`),
);

export const MIGRATIONS: Migrations = {
  quirksOf: (version) => ({
    noJumpWhenPlaced: version <= 1,
    placesInWalls: version <= 1,
    countsUndoneEdits: version <= 2,
    landsOnBlockingFloors: version <= 2,
  }),
  ruleOf: (version, rule) => (version <= 2 && RULES_UP_TO_2.get(rule)) || rule,
  // Every other convention that a reader asks about came with version 2.
  readerVersionOf: (convention) => (convention.startsWith('property ') && !PROPERTIES_SINCE_2.has(convention) ? 1 : 2),
  upgradeState({ rulesVersion, mode, hud, carried, players, ruleData }, hasSprite) {
    // Up to 0.2, only versus knew which players were its bots.
    for (const player of players) if (player.id in Object(ruleData.bots)) player.isBot = true;
    // Up to 0.2, versus kept its scoreboard in the lines `place 0` to `place 4` of the HUD. Nothing else would remove them.
    for (const name of Object.keys(hud)) if (mode === 'versus' && /^place [0-4]$/.test(name)) delete hud[name];
    // A weapon was carried without its sprites, and another try at the level hands it out again.
    const tools = (rulesVersion <= 2 && carried?.ownTools) || {};
    for (const [name, tool] of Object.entries(tools)) tools[name] = withBuiltinArt(tool, hasSprite);
  },
};

function withBuiltinArt(tool: WeaponTool, hasSprite: (name: string) => boolean): WeaponTool {
  const { hand, weapon } = tool;
  const shot = weapon?.shoots;
  const lacksShot = typeof shot === 'object' && shot.sprite !== undefined && !hasSprite(shot.sprite);
  return {
    ...tool,
    hand: hand === undefined || hasSprite(hand) ? hand : shot ? 'hand-wand' : 'hand-sword',
    weapon: weapon && lacksShot ? { ...weapon, shoots: { ...shot, sprite: 'bolt' } } : weapon,
  };
}
