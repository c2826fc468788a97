// The members of `Game` that change it: each checks its arguments and makes one of the engine's calls.
// sim/interface.ts documents them.

import { didYouMean, quote } from '../maps/problems.ts';
import { actions } from '../maps/schema/action-keys.ts';
import { MAX_CHOICES, MAX_TEXT } from '../maps/schema/limits.ts';
import { runSteps } from '../rules/triggers/lists.ts';
import { checkSound, checkSteps } from '../rules/triggers/steps.ts';
import { check, checkObject, UsageError } from '../schema/check.ts';
import { array, flag, number, oneOf, record, string } from '../schema/types.ts';
import { materialId, openDoor, setBlock } from '../sim/calls/blocks.ts';
import { emit, markChanged, random, set } from '../sim/calls/change.ts';
import { heal, hurt } from '../sim/calls/health.ts';
import { carryMemory, createMemory, memoryKey } from '../sim/calls/memory.ts';
import { makeSound, retract, setHud, showMessage } from '../sim/calls/messages.ts';
import { addPlayer } from '../sim/calls/players.ts';
import { count, end, give, giveTool } from '../sim/calls/progress.ts';
import { ask, MAX_QUESTIONS } from '../sim/calls/questions.ts';
import { ownToolOf } from '../sim/content.ts';
import { findEntity, type Simulation } from '../sim/game.ts';
import { MAX_DIGITS, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { GameCommands } from '../sim/interface.ts';
import type { Kind } from '../sim/kinds.ts';
import { isUnlocked, moverAt } from '../sim/movers.ts';
import { LEVELS, LOWEST } from '../world/chunk.ts';
import { AIR } from '../world/world.ts';
import {
  checkNumber,
  checkPlace,
  checkPoint,
  checkText,
  entityById,
  LARGEST,
  playerById,
  playersById,
} from './arguments.ts';
import { floorOf } from './queries.ts';
import { thingCommands } from './things.ts';

const MAX_PLAYERS = 1000;
const WHOLE = number(-LARGEST, LARGEST, 1);
const NAME = string(1000);

const QUESTION = record(
  { id: NAME, text: string(MAX_TEXT) },
  { title: NAME, choices: array(NAME, MAX_CHOICES), digits: number(1, MAX_DIGITS, 1) },
);
const MEMORY_OPTIONS = { carry: flag };

const RULE_EVENTS = {
  take: record({ type: NAME, player: WHOLE, thing: WHOLE, kind: NAME }),
  attack: record({ type: NAME, player: WHOLE, tool: NAME }),
  tally: record({ type: NAME, player: WHOLE, list: NAME, name: NAME }),
};

export function commandsOf(game: Simulation): GameCommands {
  const { map, world, content } = game;
  /** By name. A memory is never replaced, and a crowd asks for its own in every tick. */
  const memories = new Map<string, unknown>();
  const carried = new Set<string>();
  return {
    ...thingCommands(game),
    hurt(id, amount, by, from) {
      const target = entityById(game, id);
      checkNumber(amount, 'the amount', 0);
      if (target)
        hurt(game, target, amount, by === undefined ? undefined : findEntity(game, by), from && checkPoint(from));
    },
    heal(id, amount) {
      const target = entityById(game, id);
      checkNumber(amount, 'the amount', 0);
      if (target && target.health > 0) heal(game, target, amount);
    },

    give(what, playerId) {
      const holders = playerId === undefined ? [] : playersById(game, playerId);
      const isTool = (name: string): boolean => content.tools.has(name) || Boolean(map.kit?.ownTools.has(name));
      const byName = (name: string): Partial<Kind> => (isTool(name) ? { tool: name } : { key: name });
      const item = typeof what === 'object' ? what : byName(checkText(what, 'a key').toLowerCase());
      const [{ key, tool }, own] = [item, ownToolOf(content, item)];
      if (tool && !own && !isTool(tool)) throw new UsageError(`there is no tool ${quote(tool)}`);
      if (key) give(game, 'keys', checkText(key, 'a key'));
      if (tool) giveTool(game, tool, own ?? map.kit?.ownTools.get(tool), holders);
    },
    addScore: (points) => count(game, 'score', check(WHOLE, points, 'points')),
    addPlayer(name) {
      if (game.players.length >= MAX_PLAYERS) throw new UsageError(`a game holds at most ${MAX_PLAYERS} players`);
      const bot = addPlayer(game, checkText(name, 'a name'));
      set(game, bot, 'isBot', true);
      return bot.id;
    },
    end: (outcome) => end(game, check(oneOf(['won', 'lost'] as const), outcome, 'the outcome')),

    setBlock(x, y, z, name) {
      const block = {
        x: checkNumber(Math.floor(x), 'x', 0, map.width - 1),
        y: checkNumber(Math.floor(y), 'y', 0, map.height - 1),
        z: checkNumber(Math.floor(z), 'z', LOWEST, LOWEST + LEVELS - 1),
      };
      const texture = checkText(name, 'a texture').toLowerCase();
      const id = texture === 'air' ? AIR : materialId(game, texture);
      if (id === undefined) {
        const hint = didYouMean(texture, content.textures.names, '; `raycast-term list` shows the built-in ones');
        throw new UsageError(`there is no texture ${quote(name)}${hint}`);
      }
      if (setBlock(game, block, id)) return;
      throw new UsageError(`a door, lift or secret wall moves through ${x},${y},${z}, so it cannot be changed`);
    },
    openDoor(x, y, z = 0) {
      const door = moverAt(world, floorOf(x, 'x'), floorOf(y, 'y'), floorOf(z, 'z'));
      if (!door || !isUnlocked(game, door)) return false;
      openDoor(game, door);
      markChanged(game);
      return true;
    },
    run(list, playerId) {
      const steps = check(actions, list, 'actions').map(({ where, ...step }) => step);
      checkSteps(game, steps);
      const player = playerId === undefined ? undefined : playerById(game, playerId);
      if (playerId === undefined || player) runSteps(game, steps, player);
      markChanged(game);
    },

    say(text, playerId, seconds) {
      checkText(text, 'a message');
      const ticks = seconds === undefined ? undefined : checkNumber(seconds, 'seconds', 0) * TICKS_PER_SECOND;
      for (const player of playersById(game, playerId)) {
        if (ticks === 0) retract(game, player, (message) => message.text === text);
        else showMessage(game, player, text, undefined, ticks);
      }
    },
    ask(playerId, question) {
      const player = playerById(game, playerId);
      const { choices = [], ...rest } = check(QUESTION, question, 'question');
      if (choices.length > 0 === (rest.digits !== undefined))
        throw new UsageError('a question needs either choices, or digits for a keypad');
      if (player && !ask(game, player, { ...rest, choices }))
        throw new UsageError(`a player can have at most ${MAX_QUESTIONS} questions waiting`);
    },
    setHud: (name, text) => setHud(game, checkText(name, 'a name'), checkText(text ?? '', 'a line')),
    sound(name, place) {
      const sound = checkSound(game, checkText(name, 'a sound'));
      const places = place === undefined ? game.players : [checkPlace(place)];
      for (const { x, y, z = 0 } of places) makeSound(game, sound, { x, y, z });
    },
    emit(event) {
      check<object>(
        RULE_EVENTS[check(oneOf(['take', 'attack', 'tally'] as const), event?.type, 'type')],
        event,
        'the event',
      );
      emit(game, event);
    },

    random(low?: number, high?: number) {
      if (low === undefined) return random(game);
      const [least, most] = [Math.ceil(checkNumber(low, 'low')), Math.floor(checkNumber(high, 'high', low))];
      return least + Math.floor(random(game) * (most - least + 1));
    },
    memory<T>(name: string, fresh?: T, options?: { carry?: boolean }) {
      const known = memories.get(name);
      if (known && (!options || carried.has(name))) return known as T;
      const { carry } = checkObject('memory', options ?? {}, MEMORY_OPTIONS);
      const key = memoryKey(String(name));
      if (Object.hasOwn(game.ruleData, key)) memories.set(name, game.ruleData[key]);
      else if (fresh !== undefined) memories.set(name, createMemory(game, String(name), fresh));
      if (carry && memories.has(name)) {
        carryMemory(game, String(name));
        carried.add(name);
      }
      return memories.get(name) as T;
    },
  };
}
