import { isPlayer, math, type Player, type Rule, type Thing } from 'raycast-term/core';
import { bat } from './art/bat.ts';
import { mage, ogre, skeleton } from './art/humanoids.ts';
import { knight } from './art/knight.ts';
import { lich } from './art/lich.ts';
import { puffball } from './art/puffball.ts';
import {
  act,
  BOSSES,
  flinch,
  forget,
  isMonster,
  isOpen,
  MAX_SENSES,
  makeNoise,
  spots,
  traitsOf,
  wake,
} from './behaviour.ts';

const { bearing, turnTo } = math;

const MONSTERS = {
  skeleton: { health: 40, speed: 1.5, damage: 10, cooldown: 1.2, score: 100 },
  bat: { health: 12, speed: 2.6, damage: 5, cooldown: 1.4, darts: true, score: 50 },
  mage: { health: 30, speed: 1.1, damage: 9, cooldown: 2.2, shoots: 'fireball', score: 200 },
  ogre: { health: 140, speed: 1.4, damage: 22, cooldown: 1.8, score: 500 },
  knight: { health: 60, speed: 1.3, damage: 16, cooldown: 1.3, shield: 1, score: 300 },
  puffball: { health: 10, speed: 1.9, damage: 40, blast: 2, score: 100 },
  lich: { size: 1.6, health: 300, speed: 1.2, damage: 10, cooldown: 2, shoots: 'hex', volley: 3, score: 2000 },
};

/** What damage is multiplied by. */
const DIFFICULTIES = { easy: { players: 0.5, monsters: 1.25 }, hard: { players: 1.5, monsters: 0.8 } };
/** Degrees to either side of its facing that a shield covers. */
const SHIELD_ARC = 70;
/** A running player makes a noise this often, in ticks. */
const FOOTSTEP = 20;
const BOSS_BAR = { anchor: 'top', color: 0xff5048, width: 16 } as const;

/** Anything with `health` and no `think` sleeps until it notices a player, and then hunts the nearest. */
export const monsters: Rule = {
  id: 'builtin:monsters',
  kinds: MONSTERS,
  legend: {
    cooldown: { type: 'number', min: 0.1, max: 60, needs: ['health'] },
    darts: { type: 'flag', needs: ['health', 'speed'] },
    volley: { type: 'number', min: 1, max: 9, whole: true },
    shield: { type: 'number', min: 0.1, max: 60 },
    charges: { type: 'flag', needs: ['health', 'speed'] },
    flinch: { type: 'number', min: 0, max: 1, needs: ['health'] },
    boss: { type: 'flag', needs: ['health'] },
    eyesight: { type: 'number', min: 0, max: MAX_SENSES, needs: ['health'] },
    view: { type: 'number', min: 1, max: 360, needs: ['health'] },
    hearing: { type: 'number', min: 0, max: MAX_SENSES, whole: true, needs: ['health'] },
    needsLight: { type: 'flag', needs: ['health'] },
  },
  sprites: { skeleton, bat, mage, ogre, knight, puffball, lich },
  eachPlayer(game, player, held) {
    if (held.run && player.action === 'walk' && game.ticks % FOOTSTEP === 0) makeNoise(game, player, -1);
  },
  near(game, thing, player) {
    if (!thing.awake && thing.health > 0 && spots(game, thing, player)) wake(game, thing);
  },
  eachThing(game, thing) {
    if (isMonster(thing)) act(game, thing);
  },
  on(event, game) {
    if (event.type === 'hurt') flinch(game, game.find(event.target), event.damage);
    else if (event.type === 'attack' && game.tool(event.tool)?.weapon) makeNoise(game, game.find<Player>(event.player));
    else if (event.type === 'leave') forget(game, event.player);
  },
  draw(game, _, ui) {
    // The first two rows have the compass and the goal.
    let row = 2;
    for (const id of game.memory<number[]>(BOSSES) ?? []) {
      const boss = game.find<Thing>(id);
      if (!boss?.awake || boss.health === 0) continue;
      const label = boss.name[0].toUpperCase() + boss.name.slice(1);
      ui.bar(0, row++, boss.health / (boss.traits.health ?? 1), { ...BOSS_BAR, label });
    }
  },
  damage(game, target, amount, by) {
    const { difficulty } = game;
    const scaled =
      difficulty === 'normal'
        ? amount
        : Math.ceil(amount * DIFFICULTIES[difficulty][isPlayer(target) ? 'players' : 'monsters']);
    // A shield turns a player's blows and shots from the front, except just after its bearer strikes.
    if (isPlayer(target) || !traitsOf(target).shield || !by || !isPlayer(by) || isOpen(target, game.ticks))
      return scaled;
    if (Math.abs(turnTo(target.angle, bearing(by.x - target.x, by.y - target.y))) > SHIELD_ARC) return scaled;
    wake(game, target);
    game.sound('clang', target);
    game.say('Blocked! Step back as it swings, then strike.', by.id);
    return 0;
  },
};
