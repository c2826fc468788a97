import { reachForThing } from '../sim/aim.ts';
import { set } from '../sim/calls/change.ts';
import { makeSound, showMessage } from '../sim/calls/messages.ts';
import { begin } from '../sim/calls/things.ts';
import { findPlayer, type Simulation, simulationOf } from '../sim/game.ts';
import { TICKS_PER_SECOND } from '../sim/intent.ts';
import { isWanderer } from '../sim/kinds.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Rule } from '../sim/rule.ts';
import type { ThingState } from '../sim/things.ts';
import { bearing } from '../world/math.ts';

/** How long someone who is spoken to stands still. */
const LISTENING_TICKS = 5 * TICKS_PER_SECOND;

/** A thing with `says` speaks its next line when it is used. */
export const speech: Rule = {
  id: 'builtin:speech',
  usable(api, player: PlayerState) {
    const speaker = reachForThing(simulationOf(api), player, ({ traits }) => (traits.says?.length ?? 0) > 0);
    return speaker && { verb: isWanderer(speaker.traits) ? 'talk' : 'read', thing: speaker.id };
  },
  on(event, api) {
    if (event.type !== 'use') return;
    const game = simulationOf(api);
    const speaker = game.things.get(event.thing);
    const player = findPlayer(game, event.player);
    const says = speaker?.traits.says;
    if (!speaker || !player || !says?.length) return;
    showMessage(game, player, says[speaker.spoken % says.length], speaker.name);
    set(game, speaker, 'spoken', speaker.spoken + 1);
    turnToAnswer(game, speaker, player);
  },
};

export function turnToAnswer(game: Simulation, speaker: ThingState, player: PlayerState): void {
  makeSound(game, speaker.traits.sounds?.talk ?? 'talk', speaker);
  set(game, speaker, 'angle', bearing(player.x - speaker.x, player.y - speaker.y));
  set(game, speaker, 'readyAt', game.ticks + LISTENING_TICKS);
  begin(game, speaker, 'stand');
}
