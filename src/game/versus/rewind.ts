// Lag compensation, after Yahn Bernier: a blow is aimed by where everyone was on the attacker's screen.

import { type Game, type Player, type Point, TICKS_PER_SECOND } from 'raycast-term/core';

/** 250 ms. Any further back, and a victim would be struck long after reaching cover. */
const MOST_REWOUND = TICKS_PER_SECOND / 4;
/** A client that predicts sends its keys in batches and draws the others in the past, which adds about 150 ms. */
const MOST_REWOUND_PREDICTED = 24;

/** A player who can be aimed at: where they appear to be, and how the one who aims appears to stand. */
export interface Sighting {
  readonly target: Player;
  readonly at: Point;
  readonly from: Point & { readonly angle: number };
}

type Stance = [x: number, y: number, z: number, angle: number];

/** For each living player, how they stood at the end of each of the last ticks, latest first. */
const trailsOf = (game: Game): Record<number, Stance[]> => game.memory('builtin:trails', {});

export function noteTrails(game: Game): void {
  const trails = trailsOf(game);
  const { players } = game;
  const most = players.some(({ predicts }) => predicts) ? MOST_REWOUND_PREDICTED : MOST_REWOUND;
  for (const id of Object.keys(trails).map(Number)) {
    if (!game.find(id)?.health) delete trails[id];
  }
  for (const { id, x, y, z, angle, health } of players) {
    if (health > 0) trails[id] = [[x, y, z, angle], ...(trails[id]?.slice(0, most - 1) ?? [])];
  }
}

/** The other living players as they were `attacker.lag` ticks ago, and the attacker too unless their client predicts. */
export function rivalsAsSeen(game: Game, attacker: Player): Sighting[] {
  const asSeen = (player: Player): Sighting['from'] => {
    const trail = trailsOf(game)[player.id] ?? [];
    const back = Math.min(attacker.lag, trail.length, attacker.predicts ? MOST_REWOUND_PREDICTED : MOST_REWOUND);
    if (back === 0 || (player.id === attacker.id && attacker.predicts)) return player;
    const [x, y, z, angle] = trail[back - 1];
    return { x, y, z, angle };
  };
  return game
    .playersNear(attacker)
    .filter((rival) => rival.id !== attacker.id && rival.health > 0)
    .map((rival) => ({ target: rival, at: asSeen(rival), from: asSeen(attacker) }));
}
