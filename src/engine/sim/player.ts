import type { Color } from '../world/color.ts';
import { wrap } from '../world/math.ts';
import type { Fade, Light } from '../world/weather.ts';
import type { Body } from './body.ts';
import type { Player, Question } from './entities.ts';
import { NEVER } from './intent.ts';
import type { Pose } from './map.ts';
import { blindVision, type Vision } from './vision.ts';

export const FULL_HEALTH = 100;
/** Those of the sprites `player-0` to `player-7`: blue, red, green, yellow, violet, cyan, orange and white. */
export const PLAYER_COLORS: readonly Color[] = [
  0x3870f0, 0xe83030, 0x30b840, 0xf8e030, 0xb848e8, 0x30d8e0, 0xff8418, 0xf0f0f8,
];
export const FIGURES = PLAYER_COLORS.length;

const NO_AMMO = Object.freeze({});

export type PlayerId = number;

export interface Message {
  readonly text: string;
  /** The tick at which it goes away. */
  readonly until: number;
  /** Who says it, if it is speech or a sign. */
  readonly speaker?: string;
}

type Holdings = NonNullable<Player['own']>;

/** A player, with the fields that only the engine uses. */
export interface PlayerState extends Player, Readonly<Body> {
  /** The lowest number that no other player had on joining. It picks the figure's colour. */
  readonly number: number;
  /** Whether `game.addPlayer` added them, so that `game.remove` may take them out. */
  readonly isBot: true | undefined;
  /** How far the eye still is from its true height after a step up or down, so that stairs do not jolt. */
  readonly eyeLag: number;
  /** The index, in the map's palette, of the block in hand. */
  readonly block: number;
  /** The buttons that are down, as in `Intent.buttons`. */
  readonly held: number;
  /** The ticks at which they last landed a blow, were hurt, and changed a block. */
  readonly hitAt: number;
  readonly hurtAt: number;
  readonly builtAt: number;
  /** The direction that the last wound came from; none for lava. */
  readonly hurtFrom: number | undefined;
  /** The health that they brought from the last level, or 0. */
  readonly carriedHealth: number;
  /** Until this tick they cannot be hurt, having just come back to a checkpoint. */
  readonly safeUntil: number | undefined;
  /** The ambient light that they see in place of the map's, as in a dark cave that only they have entered. */
  readonly ownLight: Fade<Required<Light>> | undefined;
  /** The questions that wait for `question` to be answered. */
  readonly laterQuestions: readonly Question[] | undefined;
  readonly messages: readonly Message[];
  readonly vision: Vision;
}

export const holdingsOf = (shared: Holdings, player: PlayerState): Holdings => player.own ?? shared;

export const toolInHand = (shared: Holdings, player: PlayerState): string | undefined =>
  holdingsOf(shared, player).tools.at(player.tool);

/** A player who is in no game yet, and whose vision has not been computed. */
export function makePlayer(id: PlayerId, name: string, number: number, pose: Readonly<Pose>): PlayerState {
  return {
    id,
    name,
    number,
    isBot: undefined,
    x: pose.x,
    y: pose.y,
    z: pose.z,
    angle: wrap(pose.angle),
    pitch: pose.pitch,
    rise: 0,
    ground: undefined,
    eyeLag: 0,
    health: FULL_HEALTH,
    action: 'stand',
    since: 0,
    own: undefined,
    ammo: NO_AMMO,
    armor: 0,
    flashlight: undefined,
    lag: 0,
    predicts: undefined,
    tool: 0,
    block: 0,
    held: 0,
    bumped: '',
    pressedAt: NEVER,
    usedAt: NEVER,
    hitAt: NEVER,
    hurtAt: NEVER,
    builtAt: NEVER,
    hurtFrom: undefined,
    carriedHealth: 0,
    prompt: '',
    safeUntil: undefined,
    ownLight: undefined,
    question: undefined,
    laterQuestions: undefined,
    messages: [],
    vision: blindVision(),
  };
}
