import { CHUNK } from '../world/chunk.ts';
import { findUsable } from './aim.ts';
import { emit, markChanged, set, writable } from './calls/change.ts';
import { retract } from './calls/messages.ts';
import { revive } from './calls/players.ts';
import { movePlayer } from './calls/walking.ts';
import type { GameEvent } from './events.ts';
import type { Game } from './game.ts';
import { ATTACK_TICKS, CLOSING_PAUSE, IDLE, type Intent, TICKS_PER_SECOND, USE } from './intent.ts';
import type { Player, PlayerId } from './player.ts';

const RESPAWN_TICKS = 3 * TICKS_PER_SECOND;
/** Sleepers are looked for ten times a second, within this many cells. */
const TICKS_PER_LOOK = 6;
const NEAR = 16;

/** Advances a game by 1/60 s, and returns what happened. A player with no intent does nothing. */
export function step(game: Game, intents: ReadonlyMap<PlayerId, Intent>): readonly GameEvent[] {
  const { rulesWith } = game;
  writable(game).ticks++;
  writable(game).events = [];
  if (game.ticks <= game.animatedUntil) markChanged(game);
  if (game.outcome !== 'playing') {
    const goesOn = [...intents.values()].some(({ buttons }) => buttons & USE);
    if (goesOn && game.ticks > game.endedAt + CLOSING_PAUSE) emit(game, { type: 'continue' });
    return game.events;
  }
  for (const rule of rulesWith.early) rule.early?.(game);
  for (const player of game.players)
    stepPlayer(game, player, ruledIntent(game, player) ?? intents.get(player.id) ?? IDLE);
  for (const id of game.awake.slice()) {
    const thing = game.things.get(id);
    for (const rule of rulesWith.eachThing) if (thing?.awake) rule.eachThing?.(game, thing);
  }
  for (const rule of rulesWith.tick) rule.tick?.(game);
  if (game.ticks % TICKS_PER_SECOND === 0) game.world.stacks.keepNear(game.players, game.map.sight + 2 * CHUNK);
  return game.events;
}

function ruledIntent(game: Game, player: Player): Intent | undefined {
  for (const rule of game.rulesWith.intent) {
    const intent = rule.intent?.(game, player);
    if (intent) return intent;
  }
  return undefined;
}

function stepPlayer(game: Game, player: Player, intent: Intent): void {
  retract(game, player, ({ until }) => until <= game.ticks);
  if (player.health === 0) {
    if (game.respawn && game.ticks >= player.hurtAt + RESPAWN_TICKS) revive(game, player);
    return;
  }
  if (player.action !== 'walk' && game.ticks >= player.since + ATTACK_TICKS) writable(player).action = 'stand';
  movePlayer(game, player, intent);
  const pressed = intent.buttons & ~player.held;
  writable(player).held = intent.buttons;
  writable(player).lag = intent.lag ?? 0;
  for (const rule of game.rulesWith.eachPlayer) rule.eachPlayer?.(game, player, pressed);
  if ((game.ticks + player.number) % TICKS_PER_LOOK !== 0) return;
  for (const thing of game.things.near(player.x, player.y, NEAR)) {
    for (const rule of game.rulesWith.near) rule.near?.(game, thing, player);
  }
  set(game, player, 'prompt', findUsable(game, player)?.verb ?? '');
}

/** `step`, for a game of one player. */
export const stepAlone = (game: Game, intent: Intent): readonly GameEvent[] =>
  step(game, new Map([[game.players[0].id, intent]]));
