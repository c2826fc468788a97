import { restorePlayer } from '../../engine/sim/calls/players.ts';
import { count, give, giveTool, setCounter } from '../../engine/sim/calls/progress.ts';
import { findPlayer, type Game, type Rule } from '../../engine/sim/game.ts';
import { isMonster, type Tool } from '../../engine/sim/kinds.ts';
import { STARTING_WEAPONS, usualHand } from '../../engine/sim/tools.ts';
import { allLists } from '../../engine/sim/triggers.ts';

/** What players start with: the map's tools and health, and whatever they carry from the last level. */
export const kit: Rule = {
  id: 'kit',
  start(game) {
    const { tools = [], ownTools = {}, keys = [], score = 0, counters = {} } = game.carried ?? {};
    for (const name of game.map.kit?.tools ?? usualWeapons(game)) giveTool(game, name, game.map.kit?.weapons.get(name));
    for (const name of tools)
      giveTool(game, name, Object.hasOwn(ownTools, name) ? adopt(game, ownTools[name]) : undefined);
    for (const key of keys) give(game, 'keys', key);
    for (const [name, value] of Object.entries(counters)) setCounter(game, name, value);
    count(game, 'score', score);
  },
  on(event, game) {
    const player = (event.type === 'join' || event.type === 'respawn') && findPlayer(game, event.player);
    if (!player) return;
    // Someone who lay dead as the last level ended starts afresh, as does anyone who comes later.
    const health = (event.type === 'join' && player.carriedHealth) || game.map.kit?.health;
    if (health) restorePlayer(game, player, { health });
  },
};

/** Where there are monsters, or may come to be: each starting weapon that the map does not leave to be found. */
function usualWeapons({ map, totals, entities, peaceful }: Game): string[] {
  const steps = map.triggers ? allLists(map.triggers).flat() : [];
  const made = steps.flatMap((step) => (step.type === 'spawn' ? step.target : step.type === 'become' ? step.into : []));
  const later = made.flatMap((symbol) => map.triggers?.roles.get(symbol)?.thing ?? []);
  if (totals.kills === 0 && (peaceful || !later.some(isMonster))) return [];
  return STARTING_WEAPONS.filter(
    (name) =>
      !entities.some(({ kind }) => kind.tool === name) &&
      !later.some(({ tool }) => tool === name) &&
      !steps.some((step) => step.type === 'give' && step.name === name),
  );
}

/** A weapon from another map, with built-in art in the place of any that this map lacks. */
function adopt({ map }: Game, tool: Tool): Tool {
  const has = (sprite?: string): boolean => sprite === undefined || Boolean(map.hasSprite?.(sprite));
  const { weapon } = tool;
  const shot = weapon?.shoots;
  return {
    ...tool,
    hand: has(tool.hand) ? tool.hand : usualHand(tool),
    weapon:
      weapon && typeof shot === 'object' && !has(shot.sprite)
        ? { ...weapon, shoots: { ...shot, sprite: 'bolt' } }
        : weapon,
  };
}
