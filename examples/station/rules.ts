import { type Game, isPlayer, math, type Rule, type Thing, TICKS_PER_SECOND } from 'raycast-term';

/** Degrees. This is wider than the screen, so that a suit at the edge of the picture stands still too. */
const VIEW = 120;
/** Cells. `sees` reaches only 14, so a suit that is further off than this must not move. */
const RANGE = 13;
const GRIP = 0.9;

const alarm = (game: Game) => game.memory('alarm', { raised: false });

/** A suit walks toward the nearest player, but only while nobody is looking at it. */
function stalk(game: Game, suit: Thing): void {
  // An attack would end by itself, and the arms would drop in plain sight. Starting it again holds the pose.
  if (suit.action === 'attack') game.update(suit.id, { action: 'attack' });
  const living = game.playersNear(suit, RANGE).filter((player) => player.health > 0);
  if (!alarm(game).raised || living.some((player) => game.sees(player.id, suit, VIEW))) return;
  const [prey] = living.sort((a, b) => math.distance(suit, a) - math.distance(suit, b));
  const next = prey && game.path(suit, prey);
  if (!next) return;

  const distance = math.distance(suit, prey);
  if (distance > GRIP) {
    game.walk(suit.id, next.steps > 1 ? next : prey);
    if (game.ticks % 24 === 0) game.sound('step', suit);
  } else if (game.ticks >= suit.readyAt) {
    game.hurt(prey.id, 20, suit.id);
    game.sound('shriek', suit);
    game.update(suit.id, { readyAt: game.ticks + 1.5 * TICKS_PER_SECOND });
  }
  // Each action has one frame, so this is the pose that the player finds on turning round.
  game.update(suit.id, { action: distance < 2 ? 'attack' : 'walk' });
}

export const suits: Rule = {
  id: 'suits',
  kinds: {
    suit: {
      name: 'empty suit',
      sprite: 'suit',
      size: 0.9,
      health: 100,
      speed: 2.2,
      light: '#701410',
      lightRadius: 2,
      think: stalk,
    },
  },
  start: alarm,
  on(event, game) {
    if (event.type === 'signal' && event.name === 'wake') alarm(game).raised = true;
  },
  damage(game, target, amount) {
    if (isPlayer(target) || target.kind !== 'suit') return amount;
    game.sound('ricochet', target);
    return 0;
  },
};

/** A full battery gives this many ticks of light. It recharges three times as fast while the light is off. */
const FULL = 45 * TICKS_PER_SECOND;

/** The ticks of light that each player has used, by name, since ids change from level to level. */
const used = (game: Game) => game.memory<Record<string, number>>('battery', {}, { carry: true });

export const flashlight: Rule = {
  id: 'flashlight',
  keys: { light: 'l' },
  start: used,
  on(event, game) {
    if (event.type === 'key' && event.action === 'light')
      game.run([{ flashlight: 'toggle' }, { sound: 'click' }], event.player);
  },
  eachPlayer(game, { id, name, flashlight }) {
    const ticks = Math.max(0, (used(game)[name] ?? 0) + (flashlight ? 1 : -3));
    used(game)[name] = Math.min(ticks, FULL);
    if (ticks > FULL) game.run([{ flashlight: 'off' }, { sound: 'click' }, { say: 'The battery needs a rest.' }], id);
  },
  draw(game, player, ui) {
    const charge = 1 - (used(game)[player.name] ?? 0) / FULL;
    ui.status('Battery', { bar: charge, color: player.flashlight ? 0xffe8a0 : 0x8090a0 });
  },
};
