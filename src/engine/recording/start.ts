import { createGame } from '../game.ts';
import { set } from '../sim/calls/change.ts';
import { addPlayer } from '../sim/calls/players.ts';
import type { Simulation } from '../sim/game.ts';
import type { MapData } from '../sim/map.ts';
import type { GameSettings } from '../sim/state.ts';
import { wrap } from '../world/math.ts';

/** How a new game began: everything that is needed to create it again from its map. */
export interface GameStart extends Partial<GameSettings> {
  /** `at` is x, y, z, angle and pitch, unless the player began at the map's start. */
  readonly players: readonly { readonly name: string; readonly at?: readonly number[] }[];
}

export function startOf({
  seed,
  peaceful,
  respawn,
  difficulty,
  rulesVersion,
  players,
  map: { start },
}: Simulation): GameStart {
  const mapStart = [start.x, start.y, start.z, wrap(start.angle), start.pitch];
  const placed = players.map(({ name, x, y, z, angle, pitch }) => {
    const at = [x, y, z, angle, pitch];
    return at.every((value, i) => value === mapStart[i]) ? { name } : { name, at };
  });
  return { rulesVersion, seed, peaceful, respawn, difficulty, players: placed };
}

export function gameFrom(map: MapData, { players, ...settings }: GameStart): Simulation {
  const game = createGame(map, settings);
  for (const { name, at } of players) {
    if (!at) {
      addPlayer(game, name);
      continue;
    }
    const [x, y, z, angle, pitch] = at;
    // Placing a player wraps the angle, and doing so a second time can change its last bit.
    set(game, addPlayer(game, name, { x, y, z, angle, pitch }), 'angle', angle);
  }
  return game;
}
