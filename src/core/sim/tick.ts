import { CHUNK } from '../world/chunk.ts';
import { breakBlock, placeBlock } from './building.ts';
import { wield } from './combat.ts';
import type { GameEvent } from './events.ts';
import { tendLine } from './fishing.ts';
import type { Game } from './game.ts';
import { ATTACK, BREAK, IDLE, type Intent, PLACE, SWITCH, TICKS_PER_SECOND, USE } from './intent.ts';
import { collect } from './items.ts';
import { TOOLS } from './kinds.ts';
import { expireMessages } from './messages.ts';
import { ATTACK_TICKS, notice, runMonster } from './monsters.ts';
import { runMover } from './movers.ts';
import { STROLLS_WITHIN, wander } from './people.ts';
import { FULL_HEALTH, type Player } from './player.ts';
import { fly } from './shots.ts';
import { isMonster, isWanderer } from './things.ts';
import { promptFor, use } from './use.ts';
import { movePlayer } from './walking.ts';

/** Ticks before Space leaves the closing screen, so that a key pressed in the last moments of play does not. */
export const CLOSING_PAUSE = TICKS_PER_SECOND;
const RESPAWN_TICKS = 3 * TICKS_PER_SECOND;
/** Sleepers are looked for ten times a second. */
const TICKS_PER_LOOK = 6;

/** Advances a game by 1/60 s. `intents[i]` is what `game.players[i]` does; a player with none does nothing. */
export function tick(game: Game, intents: readonly Intent[]): GameEvent[] {
  game.ticks++;
  game.events = [];
  if (game.outcome !== 'playing') {
    if (game.ticks <= game.endedAt + CLOSING_PAUSE) game.revision++;
    else if (intents.some(({ buttons }) => buttons & USE)) game.events.push({ type: 'continue' });
    return game.events;
  }
  for (const mover of game.movers) runMover(game, mover);
  for (let i = 0; i < game.players.length; i++) runPlayer(game, game.players[i], intents[i] ?? IDLE);
  for (const thing of game.awake) (isMonster(thing.kind) ? runMonster : wander)(game, thing);
  for (const shot of game.shots) fly(game, shot);
  if (game.ticks % TICKS_PER_SECOND === 0) {
    game.world.stacks.keepNear(game.players, game.map.sight + 2 * CHUNK);
    game.lights.keepNear(game.players, game.map.sight + 2 * CHUNK);
  }
  return game.events;
}

function runPlayer(game: Game, player: Player, intent: Intent): void {
  expireMessages(game, player);
  // Wounds, blows and the tool in hand are all animated for no longer than an attack.
  if (game.ticks <= Math.max(player.hurtAt, player.hitAt, player.usedAt) + ATTACK_TICKS) game.revision++;
  if (player.health === 0) {
    if (game.respawn && game.ticks >= player.hurtAt + RESPAWN_TICKS) revive(game, player);
    return;
  }
  if (player.action !== 'walk' && game.ticks >= player.since + ATTACK_TICKS) player.action = 'stand';
  movePlayer(game, player, intent);
  player.vision.update(player);
  collect(game, player);
  pressButtons(game, player, intent.buttons);
  if (player.line) tendLine(game, player, player.line);
  if ((game.ticks + player.number) % TICKS_PER_LOOK === 0) lookAround(game, player);
}

function pressButtons(game: Game, player: Player, buttons: number): void {
  const { palette } = game.map;
  const fresh = buttons & ~player.held;
  player.held = buttons;
  if (buttons & USE) use(game, player);
  // Holding the key keeps a weapon going, but would reel a line in as soon as it was cast.
  const repeats = game.tools.length > 0 && !TOOLS[game.tools[player.tool]].fishes;
  if ((repeats ? buttons : fresh) & ATTACK) player.pressedAt = game.ticks;
  wield(game, player);
  if (buttons & BREAK) breakBlock(game, player);
  if (buttons & PLACE) placeBlock(game, player);
  if (buttons & SWITCH) {
    // One key serves for both: it goes through the blocks, and takes the next tool each time round.
    player.block = (player.block + 1) % (palette.length || 1);
    if (player.block === 0) player.tool = (player.tool + 1) % (game.tools.length || 1);
    game.revision++;
  }
}

/** Wakes those who are near, and finds out what Space would do. */
function lookAround(game: Game, player: Player): void {
  for (const thing of game.things.near(player.x, player.y, STROLLS_WITHIN)) {
    if (thing.health > 0) notice(game, thing, player);
    else if (thing.solid && isWanderer(thing.kind)) game.awake.add(thing);
  }
  const prompt = promptFor(game, player);
  if (prompt !== player.prompt) game.revision++;
  player.prompt = prompt;
}

function revive(game: Game, player: Player): void {
  player.place(game.map.start);
  player.health = FULL_HEALTH;
  player.action = 'stand';
  game.revision++;
}
