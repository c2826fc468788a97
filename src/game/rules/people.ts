import { reachForThing } from '../../engine/sim/aim.ts';
import { randomBetween, set } from '../../engine/sim/calls/change.ts';
import { makeSound, tell } from '../../engine/sim/calls/messages.ts';
import { advance } from '../../engine/sim/calls/motion.ts';
import { begin, setAwake } from '../../engine/sim/calls/things.ts';
import { findPlayer, type Game, type Rule } from '../../engine/sim/game.ts';
import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import { isWanderer } from '../../engine/sim/kinds.ts';
import type { Player } from '../../engine/sim/player.ts';
import type { Thing } from '../../engine/sim/things.ts';
import { bearing, length } from '../../engine/world/math.ts';

/** Cells: people stop strolling when every player is this far off; they keep this near home; and stop for a player. */
const UNWATCHED = 32;
const LEASH = 3;
const PERSONAL_SPACE = 1.2;
/** Ticks for which someone spoken to stands still. */
const LISTENS = 5 * TICKS_PER_SECOND;

/** Townspeople who stroll, and whatever speaks or can be read. */
export const people: Rule = {
  id: 'people',
  near(game, thing) {
    if (thing.solid && isWanderer(thing.kind)) setAwake(game, thing, true);
  },
  eachThing(game, thing) {
    if (isWanderer(thing.kind)) wander(game, thing);
  },
  usable(game, player) {
    const speaker = reachForThing(game, player, ({ kind }) => (kind.says?.length ?? 0) > 0);
    return speaker && { verb: isWanderer(speaker.kind) ? 'talk' : 'read', thing: speaker.id };
  },
  on(event, game) {
    if (event.type !== 'use') return;
    const speaker = game.things.get(event.thing);
    const player = findPlayer(game, event.player);
    if (speaker && player) speak(game, speaker, player);
  },
};

function speak(game: Game, speaker: Thing, player: Player): void {
  const { name, says } = speaker.kind;
  if (!says?.length) return;
  tell(game, player, says[speaker.spoken % says.length], name);
  set(game, speaker, 'spoken', speaker.spoken + 1);
  heed(game, speaker, player);
}

/** Someone who is spoken to stops, and turns to answer. */
export function heed(game: Game, speaker: Thing, player: Player): void {
  makeSound(game, 'talk', speaker);
  set(game, speaker, 'angle', bearing(player.x - speaker.x, player.y - speaker.y));
  set(game, speaker, 'readyAt', game.ticks + LISTENS);
  begin(game, speaker, 'stand');
}

/** Stroll a little, stand a little, and keep near home. */
function wander(game: Game, person: Thing): void {
  const isWithin = (reach: number): boolean =>
    game.players.some((player) => length(player.x - person.x, player.y - person.y) < reach);
  if (person.action === 'walk') {
    // Someone who is met stops soon, but not at once, or they could block a doorway for good.
    if (isWithin(PERSONAL_SPACE)) set(game, person, 'readyAt', Math.min(person.readyAt, game.ticks + 20));
    if (game.ticks < person.readyAt && advance(game, person, person.angle)) return;
    begin(game, person, 'stand');
    set(game, person, 'readyAt', game.ticks + randomBetween(game, 90, 300));
  } else if (!isWithin(UNWATCHED)) {
    setAwake(game, person, false);
  } else if (game.ticks >= person.readyAt) {
    const homeX = person.home.x - person.x;
    const homeY = person.home.y - person.y;
    set(game, person, 'angle', length(homeX, homeY) > LEASH ? bearing(homeX, homeY) : 45 * randomBetween(game, 0, 7));
    begin(game, person, 'walk');
    set(game, person, 'readyAt', game.ticks + randomBetween(game, 60, 180));
  }
}
