import { roundOf } from '../rules/versus/versus.ts';
import { set } from '../sim/calls/change.ts';
import { freePose, placePlayer, restorePlayer } from '../sim/calls/players.ts';
import type { Game } from '../sim/game.ts';
import type { Pose } from '../sim/map.ts';
import type { Player } from '../sim/player.ts';

/** What is kept of a player who is out of a game that goes on. */
export interface KeptPlace extends Pick<Player, 'health' | 'tool' | 'block' | 'own'> {
  readonly pose: Pose;
  readonly carriedHealth?: number;
  /** As JSON already: it can be large, and is written again at each save. */
  readonly explored: string;
  readonly round?: number;
}

export function notePlace(game: Game, player: Player): KeptPlace {
  const { x, y, z, angle, pitch, health, carriedHealth, tool, block, own, vision } = player;
  const pose = { x, y, z, angle, pitch };
  return {
    pose,
    health,
    carriedHealth,
    tool,
    block,
    own,
    explored: JSON.stringify(vision.memory),
    round: roundOf(game),
  };
}

/** For a player who has just joined. The dead stay at the start, and a new round of versus begins afresh. */
export function returnTo(game: Game, player: Player, place: KeptPlace): void {
  const explored = JSON.parse(place.explored);
  const sameRound = place.round === roundOf(game);
  const alive = sameRound && place.health > 0;
  if (sameRound && place.own)
    set(game, player, 'own', alive ? place.own : { tools: player.own?.tools ?? [], score: place.own.score });
  set(game, player, 'carriedHealth', place.carriedHealth ?? 0);
  if (alive) placePlayer(game, player, freePose(game, place.pose, player));
  restorePlayer(game, player, alive ? { ...place, explored } : { explored });
}
