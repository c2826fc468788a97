// The rule of the descent. It deals perks onto each landing, keeps those that were taken, and sums up a run that has ended.

import { FULL_HEALTH, type Game, type GameEvent, isPlayer, type Rule, type Thing, type Ui } from 'raycast-term/core';
import { aim } from '../weapons/aim.ts';
import { SPRITES } from './art.ts';
import { type Floor, parseTitle } from './names.ts';
import { damageWith, isFrenzied, onAttack, onHurt, onKill, onShoot, PERKS, type Perk, tickEffects } from './perks.ts';
import { randomFor, shuffled } from './regions.ts';

/** What goes on from floor to floor. A game that has met no perk has none. */
interface Run {
  readonly perks: Perk[];
  /** The landings that it has come to. */
  landings: number;
  /** The floor that it is on, which sets how hard the monsters are. */
  floor: number;
  kills: number;
  killer?: string;
}

const runOf = (game: Game): Run | undefined => game.memory<Run>(descent.id);

/** Cells from which a perk can be read. */
const READING_DISTANCE = 8;
const GOLD = 0xffd860;

const isOnOffer = ({ traits }: Thing): boolean => traits.base === 'perk';
const perkOf = ({ traits }: Thing): Perk | undefined =>
  (Object.keys(PERKS) as Perk[]).find((perk) => traits.sprite === `perk-${perk}`);

export const descent: Rule = {
  id: 'builtin:descent',
  kinds: { perk: { sprite: 'perk-vampire', light: '#9090a0', lightRadius: 3 } },
  sprites: SPRITES,
  start(game) {
    if (game.map.things.some(({ kind }) => kind.base === 'perk')) deal(game);
  },
  on(event, game) {
    const run = runOf(game);
    if (run) onEvent(event, game, run);
  },
  damage(game, target, amount, by) {
    const run = runOf(game);
    if (!run) return amount;
    // Each floor adds 5% to the wounds that players take, and every fifth makes monsters a quarter tougher.
    const toughness = 1 + 0.25 * Math.floor((run.floor - 1) / 5);
    // A puffball bursts by wounding itself, which must always kill it.
    const scale = isPlayer(target) ? 1 + 0.05 * (run.floor - 1) : by && !target.traits.breakable ? 1 / toughness : 1;
    return Math.round(scale * damageWith(game, run.perks, target, amount, by));
  },
  eachPlayer(game, player) {
    if (game.ticks % 6 !== 1 || !runOf(game)) return;
    const aimed = aim(game, player, isOnOffer, { reach: READING_DISTANCE, spread: 8 });
    const perk = aimed && !isPlayer(aimed) && perkOf(aimed);
    if (perk) game.setHud('perk', describe(perk));
  },
  tick(game) {
    if (runOf(game)?.perks.length) tickEffects(game);
  },
  draw(game, player, ui) {
    const run = runOf(game);
    if (!run) return;
    const offered = game.thingsNear(player, READING_DISTANCE).filter(isOnOffer);
    // The middle label is higher, so that long ones do not meet.
    for (const [i, { x, y, z, name }] of offered.entries()) ui.label({ x, y, z: z + (i % 2 ? 1.3 : 0.8) }, ` ${name} `);
    if (offered.length > 0) listPerks(ui, run.perks);
    if (isFrenzied(game)) ui.status('Frenzy!', { color: GOLD });
  },
};

const describe = (perk: Perk): string => `${PERKS[perk].name}: ${PERKS[perk].about}.`;
const namesOf = (perks: readonly Perk[]): string => perks.map((perk) => PERKS[perk].name).join(', ');

function listPerks(ui: Ui, perks: readonly Perk[]): void {
  if (perks.length > 0) ui.text(0, 0, ` Yours: ${namesOf(perks)} `, { anchor: 'bottom-left', color: GOLD });
}

/** Turns each thing of the kind `perk` into a perk that the players lack, or into full health when none is left. */
function deal(game: Game): void {
  const run = game.memory<Run>(descent.id, { perks: [], landings: 0, floor: 1, kills: 0 }, { carry: true });
  run.landings++;
  const place = parseTitle(game.name);
  run.floor = place?.floor ?? 1;
  const random = place ? randomFor(place.seed + 1, place.floor) : randomFor(game.random(0, 1e9), run.landings);
  const lacking = shuffled(Object.keys(PERKS) as Perk[], random).filter((perk) => !run.perks.includes(perk));
  for (const [i, { id, traits, home }] of game.things.filter(isOnOffer).entries()) {
    const perk = lacking.at(i);
    const offer = perk
      ? { name: PERKS[perk].name, sprite: `perk-${perk}` }
      : { name: 'Full health', sprite: 'potion', heals: FULL_HEALTH };
    game.remove(id);
    game.spawn({ ...traits, ...offer, item: true }, home);
  }
}

function onEvent(event: GameEvent, game: Game, run: Run): void {
  if (event.type === 'attack') onAttack(game, run.perks, event);
  else if (event.type === 'shoot') onShoot(game, run.perks, event);
  else if (event.type === 'hurt') onHurt(game, run.perks, event);
  else if (event.type === 'death' && event.kind === 'player') run.killer = killerOf(game, event.by);
  else if (event.type === 'death') onKill(game, run.perks, event);
  else if (event.type === 'end') run.kills += game.kills;
  else if (event.type === 'take') {
    const thing = game.find<Thing>(event.thing);
    if (!thing || !isOnOffer(thing)) return;
    const perk = perkOf(thing);
    game.setHud('perk', '');
    // Someone who walks between two perks can reach both in one tick.
    if (!perk || run.perks.length >= run.landings) return;
    run.perks.push(perk);
    game.say(describe(perk));
  }
}

function killerOf(game: Game, by: number | undefined): string {
  const thing = game.find(by);
  if (!thing || isPlayer(thing)) return by === undefined ? 'lava' : 'a stray shot';
  if (game.players.some(({ id }) => id === thing.owner)) return 'a bomb of my own';
  if (['lich', 'warden'].includes(thing.name)) return `the ${thing.name}`;
  return `${/^[aeiou]/.test(thing.name) ? 'an' : 'a'} ${thing.name}`;
}

/** Whether a run has come all the way from floor 1 with one life. */
export const isFromTheTop = (game: Game, { floor }: Floor): boolean => runOf(game)?.landings === floor;

/** How a run ended. Its last two lines are for sharing: the result, and the command that plays the same floors. */
export function summaryOf(game: Game, place: Floor): string[] {
  const { perks = [], kills = game.kills, killer, landings = 1 } = runOf(game) ?? {};
  const notes = [
    game.difficulty !== 'normal' && game.difficulty,
    landings < place.floor && `from floor ${place.floor - landings + 1}`,
  ].filter(Boolean);
  return [
    `Seed ${place.seed} · ${kills} ${kills === 1 ? 'kill' : 'kills'} · score ${game.score}`,
    ...(perks.length > 0 ? [`Perks: ${namesOf(perks)}`] : []),
    '',
    `I fell${killer ? ` to ${killer}` : ''} on floor ${place.floor}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}. Beat that:`,
    `npx raycast-term descent-${place.seed}`,
  ];
}
