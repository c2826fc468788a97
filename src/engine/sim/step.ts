import { CHUNK } from '../world/chunk.ts';
import { findUsable } from './aim.ts';
import { isFading } from './atmosphere.ts';
import { emit, markChanged, set, writable } from './calls/change.ts';
import { runDoors } from './calls/doors.ts';
import { runLifts } from './calls/lifts.ts';
import { checkMemories } from './calls/memory.ts';
import { retract } from './calls/messages.ts';
import { revive } from './calls/players.ts';
import { answer } from './calls/questions.ts';
import { begin, setAwake } from './calls/things.ts';
import { movePlayer } from './calls/walking.ts';
import type { GameEvent } from './events.ts';
import type { Simulation } from './game.ts';
import { buttonsOf, toIntent } from './input.ts';
import { ATTACK_TICKS, CLOSING_PAUSE, IDLE, type Intent, TICKS_PER_SECOND, USE } from './intent.ts';
import { isKillable } from './kinds.ts';
import { holdingsOf, type PlayerId, type PlayerState } from './player.ts';
import type { ThingState } from './things.ts';

const RESPAWN_TICKS = 3 * TICKS_PER_SECOND;
/** Sleeping things are offered to `near` hooks ten times a second, within this many cells of a player. */
const TICKS_PER_LOOK = 6;
const NEAR = 16;

/** Memories are checked every five seconds: a host saves when it likes, which is too late to say what would be lost. */
const TICKS_PER_CHECK = 300;

/** Advances a game by 1/60 s, and returns what happened. A player with no intent does nothing. */
export function step(game: Simulation, intents: ReadonlyMap<PlayerId, Intent>): readonly GameEvent[] {
  writable(game).ticks++;
  writable(game).events = [];
  if (game.ticks <= game.animatedUntil || isFading(game)) markChanged(game);
  if (game.outcome !== 'playing') {
    const goesOn = [...intents.values()].some(({ buttons }) => buttons & USE);
    if (goesOn && game.ticks > game.endedAt + CLOSING_PAUSE) emit(game, { type: 'continue' });
    return game.events;
  }
  writable(game).depth++;
  try {
    runRules(game, intents);
  } finally {
    writable(game).depth--;
  }
  if (game.ticks % TICKS_PER_CHECK === 1) checkMemories(game);
  if (game.ticks % TICKS_PER_SECOND === 0) game.world.stacks.keepNear(game.players, game.map.sight + 2 * CHUNK);
  return game.events;
}

function runRules(game: Simulation, intents: ReadonlyMap<PlayerId, Intent>): void {
  const { rulesWith, api } = game;
  runLifts(game);
  runDoors(game);
  game.controlled.length = 0;
  for (const player of game.players)
    stepPlayer(game, player, controlled(game, player) ?? intents.get(player.id) ?? IDLE);
  for (const id of game.awake.slice()) {
    const thing = game.things.get(id);
    if (!thing?.awake) continue;
    if (thing.traits.scripted) think(game, thing);
    else for (const rule of rulesWith.eachThing) if (thing.awake) rule.eachThing?.(api, thing);
  }
  for (const rule of rulesWith.tick) rule.tick?.(api);
}

function controlled(game: Simulation, player: PlayerState): Intent | undefined {
  for (const rule of game.rulesWith.control) {
    const input = rule.control?.(game.api, player);
    if (!input) continue;
    game.controlled.push(player.id);
    return toIntent(input, `the control hook of the rule "${rule.id}"`, game, player);
  }
  return undefined;
}

function think(game: Simulation, thing: ThingState): void {
  const { action, since, health, traits } = thing;
  if (isKillable(traits) && health === 0) {
    setAwake(game, thing, false);
    return;
  }
  if ((action === 'attack' || action === 'hurt') && game.ticks >= since + ATTACK_TICKS) begin(game, thing, 'stand');
  game.content.thinks.get(traits.base)?.(game.api, thing);
}

function stepPlayer(game: Simulation, player: PlayerState, intent: Intent): void {
  retract(game, player, ({ until }) => until <= game.ticks);
  if (player.health === 0) {
    if (game.respawn && game.ticks >= player.hurtAt + RESPAWN_TICKS) revive(game, player);
    return;
  }
  if (player.action !== 'walk' && game.ticks >= player.since + ATTACK_TICKS) writable(player).action = 'stand';
  movePlayer(game, player, intent);
  const [held, pressed] = [buttonsOf(intent.buttons), buttonsOf(intent.buttons & ~player.held)];
  writable(player).held = intent.buttons;
  writable(player).lag = intent.lag ?? 0;
  if (intent.tool !== undefined && intent.tool < holdingsOf(game, player).tools.length)
    set(game, player, 'tool', intent.tool);
  if (intent.answer !== undefined) answer(game, player, intent.answer);
  if (intent.actions) {
    for (const action of Object.keys(game.content.actions))
      if (intent.actions.includes(action)) emit(game, { type: 'key', player: player.id, action });
  }
  for (const rule of game.rulesWith.eachPlayer) rule.eachPlayer?.(game.api, player, held, pressed);
  if ((game.ticks + player.number) % TICKS_PER_LOOK !== 0) return;
  for (const thing of game.things.near(player.x, player.y, NEAR)) {
    if (!thing.traits.scripted) for (const rule of game.rulesWith.near) rule.near?.(game.api, thing, player);
  }
  set(game, player, 'prompt', findUsable(game, player)?.verb ?? '');
}

/** `step`, for a game of one player. */
export const stepAlone = (game: Simulation, intent: Intent): readonly GameEvent[] =>
  step(game, new Map([[game.players[0].id, intent]]));
