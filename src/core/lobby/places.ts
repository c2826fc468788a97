import { restorePlayer } from '../sim/calls/players.ts';
import type { Game } from '../sim/game.ts';
import type { Pose } from '../sim/map.ts';
import type { Player } from '../sim/player.ts';

/** What is kept of a player who is out of a game that goes on. */
export interface Place extends Pick<Player, 'health' | 'tool' | 'block'> {
  readonly pose: Pose;
  /** As JSON already: it can be large, and is written again at each save. */
  readonly explored: string;
}

/** None for the dead, who come back at the start. */
export function placeOf({ x, y, z, angle, pitch, health, tool, block, vision }: Player): Place | undefined {
  if (health <= 0) return undefined;
  return { pose: { x, y, z, angle, pitch }, health, tool, block, explored: JSON.stringify(vision.memory) };
}

/** For a player who has joined at the place's pose. */
export function returnTo(game: Game, player: Player, place: Place): void {
  restorePlayer(game, player, { ...place, explored: JSON.parse(place.explored) });
}
