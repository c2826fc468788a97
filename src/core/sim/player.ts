import type { Material } from '../world/material.ts';
import { wrap } from '../world/math.ts';
import type { Action } from '../world/sprite.ts';
import type { World } from '../world/world.ts';
import type { Body } from './body.ts';
import type { Line } from './fishing.ts';
import type { Pose } from './map.ts';
import type { Message } from './messages.ts';
import { Paths } from './paths.ts';
import { Vision } from './vision.ts';

export const FULL_HEALTH = 100;
/** How many colours of figure there are. */
export const FIGURES = 8;
/** A tick long ago. */
export const NEVER = -1000;

export class Player implements Pose, Body {
  readonly name: string;
  /** The lowest number that no other player had on joining. It picks the figure's colour. */
  readonly number: number;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  angle = 0.5;
  pitch = 0.5;
  rise = 0;
  ground: Material | undefined = undefined;
  /** How far the eye still is from its true height after a step up or down, so that stairs do not jolt. */
  eyeLag = 0;
  health = FULL_HEALTH;
  /** What other players see the figure doing, and the tick at which that began. */
  action: Action = 'stand';
  since = 0;
  /** Indexes into the game's tools and the map's palette. */
  tool = 0;
  block = 0;
  /** The buttons of the last tick, and the wall then walked into. */
  held = 0;
  bumped: Material | undefined = undefined;
  /** Ticks: of the last press of attack not yet acted on, use of a tool, blow landed, wound, and block changed. */
  pressedAt = NEVER;
  usedAt = NEVER;
  hitAt = NEVER;
  hurtAt = NEVER;
  builtAt = NEVER;
  /** The direction that the last wound came from; none for lava. */
  hurtFrom: number | undefined = undefined;
  line: Line | undefined = undefined;
  /** What Space would do here. */
  prompt = '';
  readonly messages: Message[] = [];
  readonly vision: Vision;
  /** The ways that monsters take to this player. */
  readonly paths = new Paths();

  constructor(world: World, name: string, number: number, pose: Readonly<Pose>) {
    this.name = name;
    this.number = number;
    this.vision = new Vision(world);
    this.place(pose);
  }

  place(pose: Readonly<Pose>): void {
    this.x = pose.x;
    this.y = pose.y;
    this.z = pose.z;
    this.angle = wrap(pose.angle);
    this.pitch = pose.pitch;
    this.rise = 0;
    this.eyeLag = 0;
    this.ground = undefined;
    this.vision.update(this);
  }
}
