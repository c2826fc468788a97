// A player's place: the state that is saved for them while they are away from a game that continues.

import { ammoCounts } from '../../engine/maps/schema/rule-keys.ts';
import { check } from '../../engine/schema/check.ts';
import { array, flag, mustBe, record, type Type } from '../../engine/schema/types.ts';
import { set } from '../../engine/sim/calls/change.ts';
import { freePose, placePlayer, restorePlayer, switchFlashlight } from '../../engine/sim/calls/players.ts';
import { begin } from '../../engine/sim/calls/things.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { NEVER } from '../../engine/sim/intent.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import { endGrace, roundOf } from '../../game/versus/versus.ts';
import { openExplored, Part, saveExplored } from '../saves/parts.ts';
import { anyNumber, count, label, opaque } from '../saves/stored-json.ts';

/** A region's key, and then pairs of a value and a count that add up to its 256 columns. */
const region: Type<number[]> = (value, field) =>
  Array.isArray(value) &&
  value.every((each, i) => Number.isInteger(each) && (i % 2 === 1 || each >= 0)) &&
  value.reduce((sum, each, i) => (i > 0 && i % 2 === 0 ? sum + each : sum), 0) === 256
    ? value
    : mustBe(field, 'a region of a map');

const placeType = record(
  {
    pose: record({ x: anyNumber, y: anyNumber, z: anyNumber, angle: anyNumber, pitch: anyNumber }),
    health: anyNumber,
    tool: count,
    block: count,
    explored: array(region, 65_536),
  },
  {
    own: record({ tools: array(label, 10_000), score: anyNumber }),
    carriedHealth: anyNumber,
    flashlight: flag,
    ownLight: opaque<PlayerState['ownLight']>(),
    ammo: ammoCounts,
    armor: anyNumber,
    /** For a dead player, the tick from which they wait to respawn. */
    hurtAt: anyNumber,
    round: anyNumber,
  },
);

export function savePlace(game: Simulation, player: PlayerState): Part {
  const { x, y, z, angle, pitch, health, carriedHealth, hurtAt, tool, block, own, flashlight, vision } = player;
  const explored = saveExplored(vision.memory).flatMap((part) => part.get());
  const pose = { x, y, z, angle, pitch };
  return Part.of({
    pose,
    health,
    carriedHealth,
    hurtAt,
    tool,
    block,
    own,
    flashlight,
    ownLight: player.ownLight,
    ammo: player.ammo,
    armor: player.armor,
    explored,
    round: roundOf(game.api),
  });
}

/**
 * Puts a player who has just joined back in their place. A dead player goes on waiting, and in a new round of versus
 * only the explored map is restored. Throws, before changing anything, if the place is damaged.
 */
export function restorePlace(game: Simulation, player: PlayerState, saved: Part): void {
  const place = check(placeType, saved.get(), 'place');
  if (!game.world.contains(place.pose.x, place.pose.y)) throw new Error('it is outside the map');
  const explored = openExplored(place.explored);
  const goesOn = place.round === roundOf(game.api) && (place.health > 0 || game.respawn);
  set(game, player, 'carriedHealth', place.carriedHealth ?? 0);
  if (goesOn) {
    set(game, player, 'own', place.own);
    set(game, player, 'ammo', place.ammo ?? player.ammo);
    set(game, player, 'armor', place.armor ?? player.armor);
    switchFlashlight(game, player, place.flashlight === true);
    // A later change to everyone's light would have reached them too.
    if (place.ownLight && place.ownLight.start >= (game.fades?.light?.start ?? 0))
      set(game, player, 'ownLight', place.ownLight);
    placePlayer(game, player, freePose(game, place.pose, player));
    endGrace(game.api, player);
  }
  restorePlayer(game, player, goesOn ? { ...place, explored } : { explored });
  if (player.health > 0) return;
  set(game, player, 'hurtAt', place.hurtAt ?? NEVER);
  begin(game, player, 'die');
}
