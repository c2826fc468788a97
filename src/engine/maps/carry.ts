// What players take from one level to the next.

import { memoriesToCarry } from '../sim/calls/memory.ts';
import type { Content } from '../sim/content.ts';
import type { Simulation } from '../sim/game.ts';
import { hasSound, type MapData, soundOf } from '../sim/map.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Carried, CarriedArt } from '../sim/state.ts';
import { packSprite, unpackSprite } from '../world/sprite.ts';
import { fromBase64 } from './files.ts';
import { encodeFile } from './pack.ts';

/** The `carried` setting of the game that follows this one, on the map `next`. Another try keeps `game.carried`. */
export function carryOver(game: Simulation, next?: MapData): Carried {
  const carry = game.map.kit?.carry ?? [];
  return {
    ...(carry.includes('tools') && {
      tools: [...game.tools],
      ownTools: { ...game.ownTools },
      art: artToCarry(game, next),
    }),
    ...(carry.includes('keys') && { keys: [...game.keys] }),
    ...(carry.includes('score') && { score: game.score }),
    ...(carry.includes('counters') && { counters: { ...game.counters } }),
    ...((carry.includes('ammo') || carry.includes('armor')) && {
      supplies: game.players.map(({ name, ammo, armor }) => ({
        name,
        ammo: carry.includes('ammo') ? ammo : {},
        armor: carry.includes('armor') ? armor : 0,
      })),
    }),
    ...(game.carriedMemories && { memories: memoriesToCarry(game) }),
  };
}

/** A sound file is copied into every snapshot, so one of more bytes than this is carried as silence. */
const MAX_SOUND_BYTES = 1 << 20;
const SILENCE = { data: 'sine: c4', volume: 0 };

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : typeof value === 'object' ? Object.values(value ?? {}).flatMap(stringsIn) : [];

/** Only rules know which of a tool's keys name art, so every string in it is tried as a name. */
function artToCarry({ map, content, carried, ownTools }: Simulation, next?: MapData): CarriedArt | undefined {
  const sprites = new Map<string, CarriedArt['sprites'][string]>();
  const sounds = new Map<string, CarriedArt['sounds'][string]>();
  for (const name of stringsIn(ownTools)) {
    const key = name.toLowerCase();
    /** Whether a rule has it, as opposed to the last level. */
    const isRules = (table: keyof CarriedArt): boolean =>
      content[table].has(key) && !Object.hasOwn(carried?.art?.[table] ?? {}, key);
    const sprite =
      !isRules('sprites') && !next?.ownSprite(name) && (map.ownSprite(name) ?? content.sprites.get(key)?.());
    if (sprite) sprites.set(key, packSprite(sprite));
    if (isRules('sounds') || next?.sounds.has(key) || !hasSound({ map, content }, key)) continue;
    const { data, volume } = soundOf({ map, content }, key) ?? SILENCE;
    if (typeof data === 'string') sounds.set(key, { data, volume });
    else sounds.set(key, data.length > MAX_SOUND_BYTES ? SILENCE : { data: encodeFile(data), volume });
  }
  if (sprites.size + sounds.size === 0) return undefined;
  return { sprites: Object.fromEntries(sprites), sounds: Object.fromEntries(sounds) };
}

/** Adds the art that came with carried tools to that of the rules. */
export function withCarriedArt(content: Content, art: CarriedArt | undefined): Content {
  if (!art) return content;
  const [sprites, sounds] = [new Map(content.sprites), new Map(content.sounds)];
  for (const [name, packed] of Object.entries(art.sprites)) {
    const sprite = unpackSprite(packed);
    sprites.set(name, () => sprite);
  }
  for (const [name, { data, volume }] of Object.entries(art.sounds))
    sounds.set(name, { name, data: typeof data === 'string' ? data : fromBase64(data.base64), volume });
  return { ...content, sprites, sounds };
}

/** A player's `carriedHealth` in the game that follows this one. */
export const healthToCarry = ({ map }: Simulation, { health }: PlayerState): number =>
  map.kit?.carry?.includes('health') ? health : 0;
