import { set } from '../sim/calls/change.ts';
import { restorePlayer } from '../sim/calls/players.ts';
import { count, give, giveTool, setCounter } from '../sim/calls/progress.ts';
import { findPlayer, type Simulation, simulationOf } from '../sim/game.ts';
import { isKillable } from '../sim/kinds.ts';
import type { Kit } from '../sim/map.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Rule } from '../sim/rule.ts';
import { allLists } from '../sim/triggers.ts';

/** What players start with: the map's tools, health, ammunition and armour, and whatever they carry from the last level. */
export const kit: Rule = {
  id: 'builtin:kit',
  start(api) {
    const game = simulationOf(api);
    const { tools = [], ownTools = {}, keys = [], score = 0, counters = {} } = game.carried ?? {};
    for (const name of game.map.kit?.tools ?? defaultTools(game))
      giveTool(game, name, game.map.kit?.ownTools.get(name));
    for (const name of tools) giveTool(game, name, Object.hasOwn(ownTools, name) ? ownTools[name] : undefined);
    for (const key of keys) give(game, 'keys', key);
    for (const [name, value] of Object.entries(counters)) setCounter(game, name, value);
    count(game, 'score', score);
  },
  on(event, api) {
    const game = simulationOf(api);
    const player = (event.type === 'join' || event.type === 'respawn') && findPlayer(game, event.player);
    if (!player) return;
    // Someone who lay dead as the last level ended starts afresh, as does anyone who comes later.
    const health = (event.type === 'join' && player.carriedHealth) || game.map.kit?.health;
    if (health) restorePlayer(game, player, { health });
    const carried = event.type === 'join' && game.carried?.supplies?.find(({ name }) => name === player.name);
    for (const supplies of [game.map.kit, carried]) if (supplies) topUp(game, player, supplies);
  },
};

/** Raises a player's ammunition and armour to at least these amounts. */
function topUp(game: Simulation, player: PlayerState, { ammo = {}, armor = 0 }: Pick<Kit, 'ammo' | 'armor'>): void {
  for (const [name, count] of Object.entries(ammo))
    if (!(player.ammo[name] >= count)) set(game, player, 'ammo', { ...player.ammo, [name]: count });
  set(game, player, 'armor', Math.max(player.armor, armor));
}

/** Where there is something to kill, or may come to be: each starting tool that the map does not leave to be found. */
function defaultTools({ map, totals, entities, peaceful, content }: Simulation): string[] {
  const steps = map.triggers ? allLists(map.triggers).flat() : [];
  const made = steps.flatMap((step) => (step.type === 'spawn' ? step.target : step.type === 'become' ? step.into : []));
  const later = made.flatMap((symbol) => map.triggers?.roles.get(symbol)?.thing ?? []);
  if (totals.kills === 0 && (peaceful || !later.some(isKillable))) return [];
  return content.startingTools.filter(
    (name) =>
      !entities.some(({ traits }) => traits.tool === name) &&
      !later.some(({ tool }) => tool === name) &&
      !steps.some((step) => step.type === 'give' && step.name === name),
  );
}
