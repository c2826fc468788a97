import type { FrameSource } from '../../../app/session/presenter.ts';
import type { Pose } from '../../../engine/sim/map.ts';

/**
 * Milliseconds without motion after which the picture is made as fine as it can be. Shorter pauses are part of moving.
 */
export const REST_DELAY = 120;
/** The share of the bandwidth that animated scenery, such as flames and water, may use while the viewer rests. */
export const SCENERY_SHARE = 0.1;
/** The longest that the scenery then waits between steps, in milliseconds. */
export const MAX_SCENERY_PAUSE = 10_000;

export interface SenderOptions {
  readonly columns: number;
  readonly rows: number;
  /** Milliseconds from one frame to the next, at best. */
  readonly interval: number;
  /** `auto` lets a moving picture be slightly off, to send fewer bytes. */
  readonly quality?: 'auto' | 'exact';
  /** Whether other players wait while these frames are made. If so, frames get coarser when the host falls behind. */
  readonly sharesHost?: boolean;
}

/** Makes the frames for one size and style of picture, and knows what the terminal shows of them. */
export interface Sender {
  /** Called at every tick: whether there may be something to send. */
  wants(source: FrameSource, now: number): boolean;
  /** Called after that, if the terminal is ready. The parts of a frame, valid until the next; they may all be empty. */
  frame(source: FrameSource, now: number): readonly Uint8Array[];
  /** The terminal may now show anything, so the next frame must be a whole one. */
  forget(): void;
}

const POSE = ['x', 'y', 'z', 'angle', 'pitch'] as const;

/** Follows the viewer's own motion. In a shared world something is always moving somewhere. */
export class ViewerMotion {
  private readonly pose: Pose = { x: 0, y: 0, z: 0, angle: 0, pitch: 0 };
  private seen = false;

  /** Whether the viewer has moved since the last call. The first call returns true. */
  moved({ view }: FrameSource): boolean {
    const { pose } = this;
    const now = view?.player ?? pose;
    const moved = !this.seen || POSE.some((field) => pose[field] !== now[field]);
    for (const field of POSE) pose[field] = now[field];
    this.seen = true;
    return moved;
  }
}
