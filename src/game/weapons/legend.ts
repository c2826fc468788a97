// The legend fields of weapons, shots and blasts, and the data that they give.

import type { Game, Kind, LegendField, Thing, Tool } from 'raycast-term/core';

/** A weapon strikes the best target within `reach` cells and `spread` degrees, or sends a shot at it. */
export interface Weapon {
  readonly damage: number;
  readonly reach: number;
  readonly spread: number;
  readonly shoots?: string | CombatKind;
  /** The name of the ammunition of which each use takes one. */
  readonly uses?: string;
  /** It fires this many at once, in a fan as wide as `spread`. Each does the full `damage`. */
  readonly pellets?: number;
  /** Cells by which a hit pushes its target back. */
  readonly knockback?: number;
  /** The name of the sound of each use. */
  readonly sound?: string;
}

export interface WeaponTool extends Tool {
  readonly weapon?: Weapon;
}

export interface CombatKind extends Kind {
  /** It attacks with shots of this kind. */
  readonly shoots?: string | CombatKind;
  /** The radius of its explosion: as it dies if it has `health`, and as it lands if it is a shot. */
  readonly blast?: number;
  /** Cells by which its blow, its explosion or, if it is a shot, its hit pushes a body back. */
  readonly knockback?: number;
  /** It is a shot that flies in an arc. */
  readonly lobbed?: boolean;
}

const blast: LegendField = { type: 'number', min: 0.5, max: 6 };
const knockback: LegendField = { type: 'number', min: 0, max: 8, needs: ['health'] };
const lobbed: LegendField = { type: 'flag' };
const shoots: LegendField = { type: 'shot', like: 'bolt', fields: { blast, lobbed, knockback }, needs: ['health'] };

const weapon: LegendField = {
  type: 'tool',
  like: 'sword',
  likeWith: { shoots: 'wand' },
  fields: {
    damage: { type: 'number', min: 0, max: 100_000, whole: true },
    reach: { type: 'number', min: 0.5, max: 32 },
    spread: { type: 'number', min: 1, max: 180 },
    shoots,
    uses: { type: 'ammo' },
    pellets: { type: 'number', min: 1, max: 32, whole: true },
    knockback,
    sound: { type: 'sound' },
  },
};

export const WEAPON_KEYS = { weapon, shoots, blast, knockback, lobbed };

export const combatOf = (thing: Thing): CombatKind => thing.traits;

/** Nothing for a tool that is no weapon. */
export const weaponOf = (game: Game, tool = ''): Weapon | undefined => game.tool(tool)?.weapon as Weapon | undefined;

export const shotOf = (game: Game, shot: string | CombatKind | undefined): CombatKind | undefined =>
  typeof shot === 'string' ? game.kinds.get(shot) : shot;
