import { wrap } from '../world/math.ts';
import type { Action } from '../world/sprite.ts';
import type { World } from '../world/world.ts';
import type { Body } from './body.ts';
import { NEVER } from './intent.ts';
import type { Pose } from './map.ts';
import { blindVision, look, type Vision } from './vision.ts';

export const FULL_HEALTH = 100;
/** How many colours of figure there are. */
export const FIGURES = 8;

export type PlayerId = number;

export interface Message {
  readonly text: string;
  /** The tick at which it goes away. */
  readonly until: number;
  /** Who says it, if it is speech or a sign. */
  readonly speaker?: string;
}

interface Holdings {
  readonly tools: readonly string[];
  readonly score: number;
}

export interface Player extends Readonly<Pose>, Readonly<Body> {
  readonly id: PlayerId;
  readonly name: string;
  /** The lowest number that no other player had on joining. It picks the figure's colour. */
  readonly number: number;
  /** How far the eye still is from its true height after a step up or down, so that stairs do not jolt. */
  readonly eyeLag: number;
  readonly health: number;
  /** What other players see the figure doing, and the tick at which that began. */
  readonly action: Action;
  readonly since: number;
  /** What they have for themselves, where players do not share. */
  readonly own: Holdings | undefined;
  /** As in their last intent. */
  readonly lag: number;
  /** Indexes into their tools and the map's palette. */
  readonly tool: number;
  readonly block: number;
  /** The buttons that are down, and the material of the wall being walked into. */
  readonly held: number;
  readonly bumped: string;
  /** Ticks: of the last press of attack not yet acted on, use of a tool, blow landed, wound, and block changed. */
  readonly pressedAt: number;
  readonly usedAt: number;
  readonly hitAt: number;
  readonly hurtAt: number;
  readonly builtAt: number;
  /** The direction that the last wound came from; none for lava. */
  readonly hurtFrom: number | undefined;
  /** The health that they brought from the last level, or 0. */
  readonly carriedHealth: number;
  /** What Space would do here. */
  readonly prompt: string;
  readonly messages: readonly Message[];
  readonly vision: Vision;
}

export const holdingsOf = (shared: Holdings, player: Player): Holdings => player.own ?? shared;

export const toolInHand = (shared: Holdings, player: Player): string | undefined =>
  holdingsOf(shared, player).tools.at(player.tool);

/** A player who is in no game yet, and has not looked round. */
export function makePlayer(id: PlayerId, name: string, number: number, pose: Readonly<Pose>): Player {
  return {
    id,
    name,
    number,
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
    lag: 0,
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
    messages: [],
    vision: blindVision(),
  };
}

/** Someone to look at a game through, who takes no part in it. */
export function makeViewer(world: World, pose: Readonly<Pose>): Player {
  const viewer = makePlayer(0, '', 0, pose);
  look(world, viewer.vision, viewer);
  return viewer;
}
