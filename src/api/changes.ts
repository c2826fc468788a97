// The library's ways to change a game: each checks what it is given, and makes one of the engine's calls.

import type { LoadedMap } from '../engine/maps/load.ts';
import { didYouMean, quote } from '../engine/maps/problems.ts';
import { check, UsageError } from '../engine/schema/check.ts';
import { number, oneOf } from '../engine/schema/types.ts';
import { materialId, setBlock } from '../engine/sim/calls/blocks.ts';
import { random, set } from '../engine/sim/calls/change.ts';
import { heal, hurt } from '../engine/sim/calls/health.ts';
import { announce, setHud, tell } from '../engine/sim/calls/messages.ts';
import { moveTo } from '../engine/sim/calls/motion.ts';
import { placePlayer } from '../engine/sim/calls/players.ts';
import { count, end, give, giveTool } from '../engine/sim/calls/progress.ts';
import { remove, spawn } from '../engine/sim/calls/things.ts';
import { type Game as Engine, type Entity, findEntity, findPlayer, isPlayer } from '../engine/sim/game.ts';
import type { Kind } from '../engine/sim/kinds.ts';
import { LEVELS, LOWEST } from '../engine/world/chunk.ts';
import { wrap } from '../engine/world/math.ts';
import { AIR } from '../engine/world/world.ts';
import { KINDS, TOOLS } from '../game/rules/rows.ts';
import type { Game } from './game-types.ts';
import { ownMemory } from './memory.ts';
import { poseAt } from './place.ts';

type Changes = Pick<
  Game,
  | 'setBlock'
  | 'spawn'
  | 'move'
  | 'hurt'
  | 'remove'
  | 'heal'
  | 'give'
  | 'addScore'
  | 'say'
  | 'setHud'
  | 'end'
  | 'random'
  | 'memory'
>;

const MOST_THINGS = 200_000;
const LONGEST_TEXT = 500;
const LARGEST = 1e9;

function checkText(name: string, text: string): string {
  if (typeof text === 'string' && text.length <= LONGEST_TEXT) return text;
  throw new UsageError(`${name} must be a string of at most ${LONGEST_TEXT} characters`);
}

function checkPlace(place: unknown): void {
  if (typeof place !== 'object' || place === null)
    throw new UsageError('a place is needed, such as { x: 2.5, y: 1.5 }');
}

/** The map's own kinds go before the built-in ones. */
function findKind({ map }: Engine, name: string): Kind {
  const { legend } = (map as LoadedMap).description;
  const own = [...legend.values()].flatMap(({ thing }) =>
    thing && KINDS.get(thing.base ?? '')?.name !== thing.name ? thing : [],
  );
  const kind = legend.get(name)?.thing ?? own.find((each) => each.name === name) ?? KINDS.get(name);
  if (kind) return kind;
  const names = [...own.map((each) => each.name), ...KINDS.keys()];
  throw new UsageError(`there is no kind of thing ${quote(name)}${didYouMean(name, names)}`);
}

/** @internal */
export function changesOf(game: Engine): Changes {
  const { map, world } = game;
  const found = <T extends Entity>(entity: T | undefined, id: number, what: string): T => {
    if (!entity) throw new UsageError(`no ${what} has the id ${id}`);
    return entity;
  };
  const entityOf = (id: number): Entity => found(findEntity(game, id), id, 'thing or player');
  return {
    setBlock(x, y, z, name) {
      check(number(0, map.width - 1), Math.floor(x), 'x');
      check(number(0, map.height - 1), Math.floor(y), 'y');
      check(number(LOWEST, LOWEST + LEVELS - 1), Math.floor(z), 'z');
      const texture = checkText('a texture', name).toLowerCase();
      const id = texture === 'air' ? AIR : materialId(game, texture);
      if (id === undefined)
        throw new UsageError(`there is no texture ${quote(name)}; \`raycast-term list\` shows the built-in ones`);
      if (setBlock(game, { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) }, id)) return;
      throw new UsageError(`a door, lift or secret wall moves through ${x},${y},${z}, so it cannot be changed`);
    },
    spawn(name, place) {
      checkPlace(place);
      const kind = findKind(game, checkText('a kind', name));
      if (game.entities.length >= MOST_THINGS) throw new UsageError(`a game holds at most ${MOST_THINGS} things`);
      return spawn(game, { ...poseAt(map, { ...place, angle: place.angle ?? 90 }, world), kind }).id;
    },
    move(id, place) {
      checkPlace(place);
      const entity = entityOf(id);
      const { angle = entity.angle, pitch = isPlayer(entity) ? entity.pitch : 0 } = place;
      const pose = poseAt(map, { ...place, angle, pitch }, world);
      if (isPlayer(entity)) return placePlayer(game, entity, pose);
      moveTo(game, entity, pose.x, pose.y, pose.z);
      set(game, entity, 'angle', wrap(angle));
    },
    hurt: (id, amount) => hurt(game, entityOf(id), check(number(0, LARGEST), amount, 'the amount')),
    remove: (id) => remove(game, found(game.things.get(id), id, 'thing')),
    heal(id, amount) {
      const player = found(findPlayer(game, id), id, 'player');
      if (player.health > 0) heal(game, player, check(number(0, LARGEST), amount, 'the amount'));
    },
    give(what) {
      const name = checkText('a key', what).toLowerCase();
      const own = map.kit?.weapons.get(name);
      if (own || Object.hasOwn(TOOLS, name)) giveTool(game, name, own);
      else give(game, 'keys', name);
    },
    addScore: (points) => count(game, 'score', check(number(-LARGEST, LARGEST, 1), points, 'points')),
    say(text, id) {
      if (id === undefined) announce(game, checkText('a message', text));
      else tell(game, found(findPlayer(game, id), id, 'player'), checkText('a message', text));
    },
    setHud: (name, text) => setHud(game, checkText('a name', name), checkText('a line', text ?? '')),
    end: (outcome) => end(game, check(oneOf(['won', 'lost']), outcome, 'the outcome')),
    random: () => random(game),
    memory: (name, fresh) => ownMemory(game, name, fresh),
  };
}
