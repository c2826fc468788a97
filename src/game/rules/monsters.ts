import { isInReach } from '../../engine/sim/aim.ts';
import { distance } from '../../engine/sim/body.ts';
import { openDoor } from '../../engine/sim/calls/blocks.ts';
import { emit, memory, randomBetween, set } from '../../engine/sim/calls/change.ts';
import { hurt } from '../../engine/sim/calls/health.ts';
import { makeSound } from '../../engine/sim/calls/messages.ts';
import { advance } from '../../engine/sim/calls/motion.ts';
import { begin, setAwake } from '../../engine/sim/calls/things.ts';
import { findPlayer, type Game, type Rule } from '../../engine/sim/game.ts';
import { ATTACK_TICKS, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import { isMonster, type Kind } from '../../engine/sim/kinds.ts';
import { isUnlocked, moverAt } from '../../engine/sim/movers.ts';
import { emptyField, type FlowField, nextCell, stepsFrom, updateField } from '../../engine/sim/paths.ts';
import type { Player, PlayerId } from '../../engine/sim/player.ts';
import type { Thing } from '../../engine/sim/things.ts';
import { toolOf } from '../../engine/sim/tools.ts';
import { sees } from '../../engine/sim/vision.ts';
import { bearing, cos, length, sin } from '../../engine/world/math.ts';
import type { Point } from '../../engine/world/ray.ts';

/** Cells. */
const NOTICES = 9;
const HEARS = 7;
const STRIKES = 1;
/** A blow lands a little further than it begins, but backing away during the wind-up still escapes it. */
const LANDS = 1.35;
const SHOOTS = 9;
const KEEPS_OFF = 4;
/** Ticks, as the figures are drawn. */
export const WIND_UP = 20;
const HURT_TICKS = 14;
const DYING_TICKS = 40;
const REACTION = 30;
/** A blow that takes less than this share of a monster's health does not make it flinch. */
const STAGGERS = 0.2;
/** Degrees between the shots of a volley. */
const FAN = 16;

const noFields = (): Record<PlayerId, FlowField> => ({});

export const monsters: Rule = {
  id: 'monsters',
  near(game, thing, player) {
    if (thing.health > 0 && spots(thing, player)) wake(game, thing);
  },
  eachThing(game, thing) {
    if (isMonster(thing.kind)) act(game, thing);
  },
  on(event, game) {
    if (event.type === 'hurt') flinch(game, game.things.get(event.target), event.damage);
    else if (event.type === 'attack' && toolOf(game, event.tool).weapon)
      makeNoise(game, findPlayer(game, event.player));
    else if (event.type === 'leave') delete memory(game, monsters.id, noFields)[event.player];
  },
};

export function wake(game: Game, monster: Thing): void {
  if (monster.awake) return;
  setAwake(game, monster, true);
  set(game, monster, 'readyAt', game.ticks + randomBetween(game, REACTION, 2 * REACTION));
  makeSound(game, 'alert', monster);
}

function flinch(game: Game, monster: Thing | undefined, damage: number): void {
  if (!monster) return;
  wake(game, monster);
  if (monster.health > 0 && damage >= (monster.kind.health ?? 0) * STAGGERS) begin(game, monster, 'hurt');
}

/** Sight is taken to be mutual, so the player's own MRPAS field serves for every monster. */
function spots(monster: Thing, player: Player): boolean {
  return (
    player.health > 0 &&
    Math.abs(monster.z - player.z) < 1.5 &&
    length(monster.x - player.x, monster.y - player.y) <= NOTICES &&
    sees(player.vision, monster.x, monster.y)
  );
}

/** Noise goes round corners and through doors, as monsters do. */
function makeNoise(game: Game, player: Player | undefined): void {
  if (!player) return;
  for (const thing of game.things.near(player.x, player.y, HEARS)) {
    if (thing.health > 0 && stepsFrom(waysTo(game, player), thing) <= HEARS) wake(game, thing);
  }
}

/** The ways that monsters take to a player. */
function waysTo(game: Game, player: Player): FlowField {
  const fields = memory(game, monsters.id, noFields);
  fields[player.id] ??= emptyField();
  if (player.ground) updateField(game, fields[player.id], player);
  return fields[player.id];
}

function act(game: Game, monster: Thing): void {
  const elapsed = game.ticks - monster.since;
  if (monster.action === 'die') {
    if (elapsed > DYING_TICKS) setAwake(game, monster, false);
    return;
  }
  if (monster.action === 'hurt' && elapsed < HURT_TICKS) return;
  const prey = nearestPlayer(game, monster);
  const { shield } = monster.kind;
  if (monster.action === 'attack' && elapsed < (shield ? WIND_UP + shield * TICKS_PER_SECOND : ATTACK_TICKS)) {
    if (prey && elapsed === WIND_UP) strike(game, monster, prey);
    return;
  }
  const ways = prey && waysTo(game, prey);
  if (prey && ways && (stepsFrom(ways, monster) < Infinity || spots(monster, prey))) hunt(game, monster, prey, ways);
  else {
    begin(game, monster, 'stand');
    setAwake(game, monster, false);
  }
}

/** Height counts four times over, so that a monster keeps to the players on its own storey. */
function nearestPlayer(game: Game, monster: Thing): Player | undefined {
  let nearest: Player | undefined;
  let least = Infinity;
  for (const player of game.players) {
    const cost = length(player.x - monster.x, player.y - monster.y) + 4 * Math.abs(player.z - monster.z);
    if (player.health === 0 || cost >= least) continue;
    nearest = player;
    least = cost;
  }
  return nearest;
}

const isWithin = (game: Game, monster: Thing, prey: Player, reach: number): boolean =>
  distance(prey, monster) <= reach && isInReach(game, monster, prey);

function strike(game: Game, monster: Thing, prey: Player): void {
  const { shoots, blast, damage = 10 } = monster.kind;
  makeSound(game, shoots ? 'shoot' : 'swing', monster);
  if (shoots) fire(game, monster, shoots, damage, prey);
  // Twice its health is the death of it at any difficulty.
  else if (blast) hurt(game, monster, 2 * monster.health);
  else if (isWithin(game, monster, prey, LANDS)) hurt(game, prey, damage, monster);
}

function fire(game: Game, monster: Thing, kind: string | Kind, damage: number, prey: Player): void {
  const { volley = 1 } = monster.kind;
  const [x, y, dz] = [prey.x - monster.x, prey.y - monster.y, prey.z - monster.z];
  for (let shot = 0; shot < volley; shot++) {
    const turn = FAN * (shot - (volley - 1) / 2);
    const [dx, dy] = [x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)];
    emit(game, { type: 'shoot', by: monster.id, kind, damage, dx, dy, dz });
  }
}

const waypoint: Point = { x: 0.5, y: 0.5, z: 0.5 };

function hunt(game: Game, monster: Thing, prey: Player, ways: FlowField): void {
  const { shoots, darts, cooldown = 1.5 } = monster.kind;
  const ready = game.ticks >= monster.readyAt;
  const steps = stepsFrom(ways, monster);
  let facing = bearing(prey.x - monster.x, prey.y - monster.y);

  if (ready && (!shoots || spots(monster, prey)) && isWithin(game, monster, prey, shoots ? SHOOTS : STRIKES)) {
    begin(game, monster, 'attack');
    set(game, monster, 'readyAt', game.ticks + ATTACK_TICKS + Math.round(cooldown * TICKS_PER_SECOND));
  } else if (!ready && (darts || shoots) && isWithin(game, monster, prey, shoots ? KEEPS_OFF / 2 : 2 * STRIKES)) {
    advance(game, monster, facing + 150);
  } else if (steps === Infinity || isWithin(game, monster, prey, shoots ? KEEPS_OFF : 0.9 * STRIKES)) {
    begin(game, monster, 'stand');
  } else {
    nextCell(ways, monster, waypoint);
    const goal = steps <= 1 ? prey : waypoint;
    const door = moverAt(game.world, Math.floor(waypoint.x), Math.floor(waypoint.y), Math.floor(waypoint.z));
    if (door && isUnlocked(game, door)) openDoor(game, door);
    facing = bearing(goal.x - monster.x, goal.y - monster.y);
    advance(game, monster, facing + (darts ? 50 * sin(6 * game.ticks + 90 * monster.home.x) : 0));
  }
  set(game, monster, 'angle', facing);
}
