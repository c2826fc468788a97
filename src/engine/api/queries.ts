// The members of `Game` that read it. sim/interface.ts documents them.

import { DEFAULT_KEYMAP } from '../input/bindings.ts';
import { UsageError } from '../schema/check.ts';
import { isInReach } from '../sim/aim.ts';
import { EYE, footing } from '../sim/body.ts';
import type { Entity, Player, Thing } from '../sim/entities.ts';
import type { GameEvent } from '../sim/events.ts';
import { flashlightOn } from '../sim/flashlight.ts';
import { findEntity, findPlayer, SIMULATION, type Simulation, toolOf } from '../sim/game.ts';
import type { GameQueries, GameValues } from '../sim/interface.ts';
import { isUnlocked, materialNow, moverAt } from '../sim/movers.ts';
import { emptyField, type FlowField, nextCell, stepsFrom, updateField } from '../sim/paths.ts';
import { lightAt, VIEWER_ID } from '../sim/sight.ts';
import { sees } from '../sim/vision.ts';
import { bearing, turnTo } from '../world/math.ts';
import { trace } from '../world/ray.ts';
import { MAX_SIDE } from '../world/world.ts';
import { checkNumber, checkPlace, checkPoint, entityById, playerById } from './arguments.ts';

/** `draw` may be given a viewer who is not in the game. A query about them finds nobody, and does not throw. */
const queried = <T>(find: (game: Simulation, id: number) => T, game: Simulation, id: number): T | undefined =>
  id === VIEWER_ID ? undefined : find(game, id);

/** A field that is an object is replaced when it changes, never written to, so a shallow copy is enough. */
function copyPlayer(player: Player): Player {
  const { id, name, x, y, z, angle, pitch, health, action, since } = player;
  const { ground, bumped, prompt, question, own, ammo, armor, tool, pressedAt, usedAt, flashlight, lag, predicts } =
    player;
  // biome-ignore format: several to a line
  return { id, name, x, y, z, angle, pitch, health, action, since, ground, bumped, prompt, question, own, ammo, armor, tool, pressedAt, usedAt, flashlight, lag, predicts };
}

function copyThing(thing: Thing): Thing {
  const { id, kind, name, x, y, z, angle, health, action, since, traits, home, solid, awake, readyAt, owner } = thing;
  return { id, kind, name, x, y, z, angle, health, action, since, traits, home, solid, awake, readyAt, owner };
}

const withKeys = (game: Simulation, text: string): string =>
  DEFAULT_KEYMAP.withActions(game.content.actions).fillKeys(text);

/** A class, so that all games share these getters and V8 can inline them. */
// biome-ignore format: one getter a line
export class Values implements GameValues {
  readonly [SIMULATION]: Simulation;
  /** The events of the last `step`, but for those of its last tick. */
  readonly #earlier: readonly GameEvent[];

  constructor(game: Simulation, earlier: readonly GameEvent[]) {
    this[SIMULATION] = game;
    this.#earlier = earlier;
  }

  get map() { return this[SIMULATION].map; }
  get name() { return this[SIMULATION].map.name; }
  get difficulty() { return this[SIMULATION].difficulty; }
  get kinds() { return this[SIMULATION].content.kinds; }
  get players() { return this[SIMULATION].players.map(copyPlayer); }
  get things() { return this[SIMULATION].entities.map(copyThing); }
  get ticks() { return this[SIMULATION].ticks; }
  get outcome() { return this[SIMULATION].outcome; }
  get score() { return this[SIMULATION].score; }
  get kills() { return this[SIMULATION].kills; }
  get keys() { return [...this[SIMULATION].keys]; }
  get tools() { return [...this[SIMULATION].tools]; }
  get counters() { return { ...this[SIMULATION].counters }; }
  get events() { return [...this.#earlier, ...this[SIMULATION].events]; }
  get messages() { return this[SIMULATION].players[0]?.messages.map(({ text }) => withKeys(this[SIMULATION], text)) ?? []; }

  get hud() {
    return Object.fromEntries(Object.entries(this[SIMULATION].hud).map(([name, text]) => [name, withKeys(this[SIMULATION], text)]));
  }

  get player() {
    const [first] = this[SIMULATION].players;
    if (!first) throw new UsageError('the game has no player yet; use game.players, or wait for a join event');
    return copyPlayer(first);
  }
}

export const floorOf = (value: number, name: string): number => Math.floor(checkNumber(value, name));

export function queriesOf(game: Simulation): GameQueries {
  const { world } = game;
  return {
    find: <T extends Entity>(id: number | undefined) => findEntity(game, id) as T | undefined,
    playersNear(place, reach) {
      if (reach === undefined) return game.players.slice();
      const { x, y } = checkPlace(place);
      return game.players.filter((player) => Math.abs(player.x - x) <= reach && Math.abs(player.y - y) <= reach);
    },
    thingsNear: (place, reach) =>
      game.things.near(checkPlace(place).x, place.y, Math.min(checkNumber(reach, 'reach', 0, Infinity), MAX_SIDE)),
    tool: (name) => toolOf(game, name),

    block(x, y, z) {
      if (![x, y, z].every(Number.isFinite))
        throw new UsageError('block needs the numbers x, y and z; walls stand at z 0');
      return materialNow(world, Math.floor(x), Math.floor(y), Math.floor(z))?.texture ?? 'air';
    },
    door(x, y, z = 0) {
      const door = moverAt(world, floorOf(x, 'x'), floorOf(y, 'y'), floorOf(z, 'z'));
      return door?.plan.type === 'door'
        ? { open: door.slide.offset === 1, locked: !isUnlocked(game, door) }
        : undefined;
    },
    floorAt(x, y, z) {
      const floor = footing(world, floorOf(x, 'x'), floorOf(y, 'y'), checkNumber(z, 'z'));
      return Number.isNaN(floor) ? undefined : floor;
    },
    trace(from, direction, reach) {
      const { x: dx, y: dy, z: dz } = checkPoint(direction);
      const hit = trace(world, checkPoint(from), dx, dy, dz, checkNumber(reach, 'reach', 0, MAX_SIDE));
      if (!hit) return undefined;
      const { x, y, z, distance } = hit;
      return { x, y, z, distance, water: world.materialAt(x, y, z)?.water === true };
    },
    sees(from, place, fov = 360) {
      const viewer = typeof from === 'number' ? queried(entityById, game, from) : checkPoint(from);
      const { x, y } = checkPoint(place);
      if (!viewer) return false;
      if (fov < 360 && Math.abs(turnTo(viewer.angle ?? 0, bearing(x - viewer.x, y - viewer.y))) > fov / 2) return false;
      const player = typeof from === 'number' ? findPlayer(game, from) : undefined;
      return player ? sees(player.vision, x, y) : isInReach(game, viewer, place);
    },
    lightAt(place, playerId) {
      const { x, y, z } = checkPoint(place);
      const point = { x, y, z: z + EYE };
      if (playerId === undefined) return lightAt(game, point);
      const player = queried(playerById, game, playerId);
      return player ? flashlightOn(game, player, point) : 0;
    },
    path(from, goal, search = {}) {
      const field = ('steps' in search ? search : Object.assign(search, emptyField())) as FlowField;
      if (goal) updateField(game, field, checkPoint(goal));
      const steps = stepsFrom(field, checkPoint(from));
      if (steps === Infinity) return undefined;
      const next = { x: 0.5, y: 0.5, z: 0.5, steps };
      nextCell(field, from, next);
      return next;
    },
  };
}
