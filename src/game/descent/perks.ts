// What the perks do. They combine because each answers to events, and the wounds that one deals are events for the rest.

import {
  type Entity,
  EYE,
  type Game,
  type GameEvents,
  isPlayer,
  math,
  type Player,
  type Point,
  type Thing,
  TICKS_PER_SECOND,
} from 'raycast-term/core';
import { aim } from '../weapons/aim.ts';
import { combatOf, weaponOf } from '../weapons/legend.ts';
import { explode, isInMap } from '../weapons/shots.ts';
import { inHand } from '../weapons/weapons.ts';

const { cos, distance, length, sin } = math;

export const PERKS = {
  piercing: { name: 'Piercing', about: 'bolts also strike all that stands behind their target' },
  fork: { name: 'Fork', about: 'every bolt and bomb flies as three' },
  bounce: { name: 'Bounce', about: 'bombs bounce on, and burst twice more' },
  vampire: { name: 'Vampire', about: 'each kill gives you 4 health' },
  whirlwind: { name: 'Whirlwind', about: 'your sword strikes everything around you' },
  parry: { name: 'Parry', about: 'swing your sword to send shots back, and halve any blow that lands as you do' },
  wildfire: { name: 'Wildfire', about: 'what you kill explodes, and hurts only monsters' },
  frost: { name: 'Frost', about: 'the first wound freezes a monster for two seconds' },
  storm: { name: 'Storm', about: 'every hit leaps on to another monster' },
  ambush: { name: 'Ambush', about: 'triple damage to a monster that is unaware, frozen or turned away' },
  frenzy: { name: 'Frenzy', about: 'after a kill, you attack twice as fast for four seconds' },
  salamander: { name: 'Salamander', about: 'blasts, fireballs and lava cannot hurt you' },
};

export type Perk = keyof typeof PERKS;

/** An explosion to come. */
interface Charge extends Point {
  readonly at: number;
  readonly by: number;
  readonly damage: number;
  readonly radius: number;
}

/** A bomb that will bounce: where it was last seen, and its heading as a unit vector. */
interface Bomb extends Point {
  readonly thing: number;
  readonly by: number;
  readonly damage: number;
  readonly dx: number;
  readonly dy: number;
  /** The bounces so far, and the tick of the last. */
  readonly bounces: number;
  readonly since: number;
}

/** What perks have set going on this floor. */
interface Effects {
  /** By a monster's id, the tick at which it thaws. */
  readonly thawsAt: Record<number, number>;
  frenzyUntil: number;
  /** Ids, each with the tick at which it goes. */
  sparks: [number, number][];
  charges: Charge[];
  bombs: Bomb[];
}

const effectsOf = (game: Game): Effects =>
  game.memory<Effects>('builtin:perks', { thawsAt: {}, frenzyUntil: 0, sparks: [], charges: [], bombs: [] });

/** Cells. */
const PIERCE_REACH = 7;
const STORM_REACH = 4;
const SWORD_REACH = 2;
const BOUNCE_LENGTH = 1.8;
/** Ticks. */
const BOUNCE_TICKS = 24;
const SPARK_TICKS = 12;
const PARRY_TICKS = 15;
const FORK_DEGREES = 13;

/** The perk whose wounds or shots are being dealt at this instant, so that it does not answer to its own. */
let acting: Perk | undefined;

function actAs(perk: Perk, act: () => void): void {
  const before = acting;
  acting = perk;
  try {
    act();
  } finally {
    acting = before;
  }
}

const monstersNear = (game: Game, place: Point, reach: number): Thing[] =>
  game
    .thingsNear(place, reach)
    .filter(
      (thing) =>
        thing.health > 0 && !thing.traits.breakable && distance(place, thing) <= reach && game.sees(place, thing),
    );

/** The player who dealt a wound, in person or by a blast. */
function playerBehind(game: Game, by: number | undefined): Player | undefined {
  const cause = game.find(by);
  const owner = cause && !isPlayer(cause) ? game.find(cause.owner) : cause;
  return owner && isPlayer(owner) ? owner : undefined;
}

function spark(game: Game, { x, y, z }: Point): void {
  // A swing reaches through the map's outer wall.
  if (!isInMap(game, x, y)) return;
  const id = game.spawn({ name: 'spark', sprite: 'spark', size: 0.4 }, { x, y, z: z + 0.2, angle: 0 });
  game.update(id, { action: 'die' });
  effectsOf(game).sparks.push([id, game.ticks + SPARK_TICKS]);
}

/** Wounds a monster, with a trail of sparks to it. */
function zap(game: Game, from: Point, target: Thing, damage: number, by: Player): void {
  for (const share of [0.33, 0.67, 1]) {
    spark(game, { x: from.x + share * (target.x - from.x), y: from.y + share * (target.y - from.y), z: target.z });
  }
  game.hurt(target.id, damage, by.id);
}

export function onAttack(game: Game, perks: readonly Perk[], event: GameEvents['attack']): void {
  const player = game.find<Player>(event.player);
  const weapon = weaponOf(game, event.tool);
  if (!player || !weapon || event.tool !== 'sword') return;
  const { id, x, y, z, angle } = player;
  if (perks.includes('whirlwind')) {
    const aimed = aim(game, player, ({ health }) => health > 0, weapon);
    for (const side of [-40, -20, 20, 40])
      spark(game, { x: x + 1.4 * cos(angle + side), y: y + 1.4 * sin(angle + side), z });
    for (const monster of monstersNear(game, player, SWORD_REACH)) {
      if (monster.id !== aimed?.id) game.hurt(monster.id, weapon.damage, id);
    }
  }
  if (!perks.includes('parry')) return;
  for (const shot of game.thingsNear(player, SWORD_REACH + 0.5)) {
    if (shot.action !== 'stand' || !['fireball', 'hex'].includes(shot.traits.base ?? '')) continue;
    game.remove(shot.id);
    game.sound('clang', player);
    game.shoot(id, 'bolt', { x: shot.home.x - x, y: shot.home.y - y, z: 0 }, 2 * weapon.damage);
  }
}

export function onShoot(
  game: Game,
  perks: readonly Perk[],
  { by, kind, damage, dx, dy, dz }: GameEvents['shoot'],
): void {
  const player = game.find(by);
  if (!player || !isPlayer(player)) return;
  const { bombs } = effectsOf(game);
  const isNew = (shot: Thing): boolean =>
    Boolean(combatOf(shot).lobbed) &&
    shot.home.x === player.x &&
    shot.home.y === player.y &&
    !bombs.some(({ thing }) => thing === shot.id);
  const bomb = perks.includes('bounce') && game.thingsNear(player, 1).find(isNew);
  if (bomb) {
    const size = length(dx, dy) || 1;
    const { id: thing, x, y } = bomb;
    bombs.push({ thing, by, damage, x, y, z: player.z, dx: dx / size, dy: dy / size, bounces: 0, since: 0 });
  }
  if (!perks.includes('fork') || acting === 'fork') return;
  actAs('fork', () => {
    for (const turn of [-FORK_DEGREES, FORK_DEGREES]) {
      const direction = { x: dx * cos(turn) - dy * sin(turn), y: dx * sin(turn) + dy * cos(turn), z: dz };
      game.shoot(by, kind, direction, Math.ceil(damage * 0.6));
    }
  });
}

export function onHurt(game: Game, perks: readonly Perk[], { target, by, damage }: GameEvents['hurt']): void {
  const [monster, player] = [game.find(target), playerBehind(game, by)];
  if (!monster || isPlayer(monster) || !player || monster.traits.breakable) return;
  if (perks.includes('frost')) effectsOf(game).thawsAt[target] ??= game.ticks + 2 * TICKS_PER_SECOND;
  const others = (reach: number): Thing[] => monstersNear(game, monster, reach).filter(({ id }) => id !== target);
  const bolt =
    perks.includes('piercing') &&
    acting !== 'piercing' &&
    acting !== 'storm' &&
    game.thingsNear(monster, 0.5).find(({ traits, action }) => traits.base === 'bolt' && action === 'stand');
  if (bolt) {
    const [dx, dy] = [monster.x - bolt.home.x, monster.y - bolt.home.y];
    const isBehind = ({ x, y }: Thing): boolean =>
      (x - monster.x) * dx + (y - monster.y) * dy > 0 &&
      Math.abs((x - monster.x) * dy - (y - monster.y) * dx) < 0.8 * length(dx, dy);
    actAs('piercing', () => {
      for (const other of others(PIERCE_REACH).filter(isBehind)) zap(game, monster, other, damage, player);
    });
  }
  if (!perks.includes('storm') || acting === 'storm') return;
  const [next] = others(STORM_REACH).sort((a, b) => distance(monster, a) - distance(monster, b));
  if (next) actAs('storm', () => zap(game, monster, next, Math.ceil(damage / 2), player));
}

export function onKill(game: Game, perks: readonly Perk[], { target, by }: GameEvents['death']): void {
  const [monster, player] = [game.find(target), playerBehind(game, by)];
  if (!monster || isPlayer(monster) || !player || monster.traits.breakable) return;
  const effects = effectsOf(game);
  if (perks.includes('vampire')) game.heal(player.id, 4);
  if (perks.includes('frenzy')) effects.frenzyUntil = game.ticks + 4 * TICKS_PER_SECOND;
  if (!perks.includes('wildfire')) return;
  const { x, y, z } = monster;
  effects.charges.push({ x, y, z: z + EYE, at: game.ticks + 10, by: player.id, damage: 40, radius: 2.2 });
}

export const isFrenzied = (game: Game): boolean =>
  game.ticks < (game.memory<Effects>('builtin:perks')?.frenzyUntil ?? 0);

export function damageWith(game: Game, perks: readonly Perk[], target: Entity, amount: number, by?: Entity): number {
  if (isPlayer(target)) {
    const cause = by && !isPlayer(by) ? combatOf(by) : undefined;
    const shot = typeof cause?.shoots === 'object' ? cause.shoots.base : cause?.shoots;
    const isFire = !by || Boolean(cause?.blast) || shot === 'fireball';
    if (isFire && (perks.includes('salamander') || acting === 'wildfire')) return 0;
    const isParrying = inHand(game, target) === 'sword' && game.ticks < target.usedAt + PARRY_TICKS;
    return perks.includes('parry') && isParrying && !isFire ? Math.ceil(amount / 2) : amount;
  }
  const player = perks.includes('ambush') && playerBehind(game, by?.id);
  if (!player) return amount;
  const isTurnedAway = (player.x - target.x) * cos(target.angle) + (player.y - target.y) * sin(target.angle) < 0;
  return !target.awake || isTurnedAway || game.ticks < effectsOf(game).thawsAt[target.id] ? 3 * amount : amount;
}

export function tickEffects(game: Game): void {
  const effects = effectsOf(game);
  const { ticks } = game;
  for (const [id, thawsAt] of Object.entries(effects.thawsAt)) {
    const monster = ticks < thawsAt && game.find<Thing>(Number(id));
    if (!monster || monster.health === 0) continue;
    game.update(monster.id, { action: 'hurt' });
    if ((thawsAt - ticks) % SPARK_TICKS === 0) spark(game, { x: monster.x, y: monster.y, z: monster.z + 0.5 });
  }
  // A weapon is ready by the time since it was used, so this halves the wait.
  if (isFrenzied(game)) for (const { id, usedAt } of game.players) game.update(id, { usedAt: usedAt - 1 });
  for (const [id, until] of effects.sparks) if (until <= ticks) game.remove(id);
  effects.sparks = effects.sparks.filter(([, until]) => until > ticks);
  const due = effects.charges.filter(({ at }) => at <= ticks);
  effects.charges = effects.charges.filter(({ at }) => at > ticks);
  for (const charge of due) actAs('wildfire', () => explode(game, charge, charge.radius, charge.damage, charge.by));
  effects.bombs = effects.bombs.flatMap((bomb) => followBomb(game, bomb) ?? []);
}

/** One tick of a bomb: the shots' rule flies it until it first bursts, and then it hops on from there. */
function followBomb(game: Game, bomb: Bomb): Bomb | undefined {
  const { x, y, z, dx, dy, bounces } = bomb;
  const thing = game.find<Thing>(bomb.thing);
  if (thing && bounces === 0) return { ...bomb, x: thing.x, y: thing.y };
  const share = (game.ticks - bomb.since) / BOUNCE_TICKS;
  if (thing && share < 1) {
    const pace = game.trace({ x, y, z: z + EYE }, { x: dx, y: dy, z: 0 }, 0.4) ? 0 : BOUNCE_LENGTH / BOUNCE_TICKS;
    const moved = { x: x + pace * dx, y: y + pace * dy };
    game.update(thing.id, { ...moved, z: z + 2 * share * (1 - share) });
    return { ...bomb, ...moved };
  }
  if (bounces > 0) {
    game.remove(bomb.thing);
    explode(game, { x, y, z: z + EYE }, 2, bomb.damage, bomb.by);
  }
  if (bounces === 2) return undefined;
  const next = game.spawn({ name: 'bomb', sprite: 'grenade', size: 0.4 }, { x, y, z, angle: 0 });
  return { ...bomb, thing: next, bounces: bounces + 1, since: game.ticks };
}
