import { set } from '../../engine/sim/calls/change.ts';
import { freePose, placePlayer, restorePlayer } from '../../engine/sim/calls/players.ts';
import { begin } from '../../engine/sim/calls/things.ts';
import type { Game } from '../../engine/sim/game.ts';
import { NEVER } from '../../engine/sim/intent.ts';
import type { Pose } from '../../engine/sim/map.ts';
import type { Player } from '../../engine/sim/player.ts';
import { endGrace, roundOf } from '../../game/rules/versus/versus.ts';

/** What is kept of a player who is out of a game that goes on. */
export interface KeptPlace extends Pick<Player, 'health' | 'tool' | 'block' | 'own'> {
  readonly pose: Pose;
  readonly carriedHealth?: number;
  /** For the dead, the tick from which they wait. */
  readonly hurtAt?: number;
  /** As JSON already: it can be large, and is written again at each save. */
  readonly explored: string;
  readonly round?: number;
}

export function notePlace(game: Game, player: Player): KeptPlace {
  const { x, y, z, angle, pitch, health, carriedHealth, hurtAt, tool, block, own, vision } = player;
  const pose = { x, y, z, angle, pitch };
  return {
    pose,
    health,
    carriedHealth,
    hurtAt,
    tool,
    block,
    own,
    explored: JSON.stringify(vision.memory),
    round: roundOf(game),
  };
}

/** For a player who has just joined. The dead go on waiting, and a new round of versus begins afresh. */
export function returnTo(game: Game, player: Player, place: KeptPlace): void {
  const explored = JSON.parse(place.explored);
  const goesOn = place.round === roundOf(game) && (place.health > 0 || game.respawn);
  set(game, player, 'carriedHealth', place.carriedHealth ?? 0);
  if (goesOn) {
    set(game, player, 'own', place.own);
    placePlayer(game, player, freePose(game, place.pose, player));
    endGrace(game, player);
  }
  restorePlayer(game, player, goesOn ? { ...place, explored } : { explored });
  if (player.health > 0) return;
  set(game, player, 'hurtAt', place.hurtAt ?? NEVER);
  begin(game, player, 'die');
}
