import { AIR } from '../../world/world.ts';
import { isPlayer } from '../entities.ts';
import type { Simulation } from '../game.ts';
import { type Mover, missingKey, SECRET_TRAVEL } from '../movers.ts';
import type { PlayerState } from '../player.ts';
import { bodiesNear, openDoor, setMoverAwake, setSlide, stepMover } from './blocks.ts';
import { makeSound, showMessage, showMessageToAll } from './messages.ts';
import { shove } from './motion.ts';
import { count } from './progress.ts';

/** Cells a tick. */
const SECRET_SPEED = 1 / 64;

/** One tick of the doors, and of the secret walls that slide back. */
export function runDoors(game: Simulation): void {
  for (const id of game.awakeMovers.slice()) {
    const mover = game.movers[id];
    if (mover.plan.type === 'door') runDoor(game, mover);
    else if (mover.plan.type === 'secret') runSecret(game, mover);
  }
}

/** A player uses a door or a secret wall. */
export function useDoor(game: Simulation, player: PlayerState, mover: Mover): void {
  if (mover.plan.type === 'door' && mover.plan.locked) return;
  const key = missingKey(game, mover);
  if (key !== undefined) {
    showMessage(game, player, `Locked. It needs the ${key} key.`);
    makeSound(game, 'locked', mover.plan);
  } else if (mover.plan.type === 'door') openDoor(game, mover);
  else if (mover.plan.type === 'secret' && mover.slide.target === 0) pushSecret(game, player, mover);
}

function runDoor(game: Simulation, door: Mover): void {
  if (game.ticks >= door.slide.dueAt && door.slide.offset !== 0) {
    const isBlocked = bodiesNear(game, door.plan, 1).some((body) => Math.abs(body.z - door.plan.z) < 1);
    // One that an action has shut waits no longer than it must.
    if (isBlocked) openDoor(game, door, door.plan.type === 'door' && door.plan.locked ? 0 : undefined);
    else if (door.slide.target !== 0) {
      setSlide(game, door, { target: 0 });
      makeSound(game, 'door', door.plan);
    }
  }
  // An opening door slides into its own wall, and a closing one has just made sure that the way is clear.
  if (door.slide.offset !== door.slide.target) stepMover(game, door);
  else if (door.slide.target === 0) setMoverAwake(game, door, false);
}

/** Pushes a secret wall straight away from the player, as far as there is room. */
function pushSecret(game: Simulation, player: PlayerState, wall: Mover): void {
  const { world } = game;
  const { x, y, z } = wall.plan;
  const awayX = x + 0.5 - player.x;
  const awayY = y + 0.5 - player.y;
  const dx = Math.abs(awayX) >= Math.abs(awayY) ? Math.sign(awayX) : 0;
  const dy = dx === 0 ? Math.sign(awayY) : 0;
  const isFree = (cells: number): boolean =>
    world.contains(x + dx * cells, y + dy * cells) && world.get(x + dx * cells, y + dy * cells, z) === AIR;
  let target = 0;
  while (target < SECRET_TRAVEL && isFree(target + 1)) target++;
  if (target === 0) return;
  setSlide(game, wall, { dx, dy, target, speed: SECRET_SPEED });
  setMoverAwake(game, wall, true);
  count(game, 'secrets');
  showMessageToAll(game, 'A secret!');
  makeSound(game, 'secret', wall.plan);
}

function runSecret(game: Simulation, wall: Mover): void {
  const { offset, target, speed, dx, dy } = wall.slide;
  if (offset === target) {
    setMoverAwake(game, wall, false);
    return;
  }
  // A player can step aside, but a thing asleep behind the wall would seal it for good.
  for (const body of stepMover(game, wall, () => true).stuck)
    if (!isPlayer(body)) shove(game, body, dx * speed, dy * speed);
}
