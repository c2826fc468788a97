// Angles are degrees. JavaScript leaves the last bits of Math.sin, atan2, pow and hypot to the engine, so these
// use only + − × ÷ and square roots, which IEEE 754 fixes: frames and replays are then the same everywhere.

const RADIANS = Math.PI / 180;

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);

type Position = { readonly x: number; readonly y: number; readonly z?: number };

/** A place with no `z` counts as level with the other. */
export const distance = (a: Position, b: Position): number =>
  length(length(a.x - b.x, a.y - b.y), a.z === undefined || b.z === undefined ? 0 : a.z - b.z);

/** The same direction, from 0 up to 360. It gives the bits of `((angle % 360) + 360) % 360`, but `%` is slow. */
export function wrap(angle: number): number {
  const turn = (angle > -360 && angle < 720 ? (angle < 360 ? angle : angle - 360) : angle % 360) + 360;
  return turn < 360 ? turn : turn === 720 ? 0 : turn - 360;
}

/** The shortest turn from one direction to another, −180 to 180. */
export const turnTo = (from: number, to: number): number => wrap(to - from + 180) - 180;

export function sin(angle: number): number {
  const half = turnTo(0, angle);
  const quarter = half > 90 ? 180 - half : half < -90 ? -180 - half : half;
  if (Math.abs(quarter) === 90) return Math.sign(quarter);
  const x = quarter * RADIANS;
  let sum = 1;
  for (let n = 19; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return x * sum;
}

export const cos = (angle: number): number => sin(angle + 90);

export const tan = (angle: number): number => sin(angle) / cos(angle);

/** The direction of (x, y), to a hundredth of a degree: 0 east, 90 south. */
export function bearing(x: number, y: number): number {
  const long = Math.max(Math.abs(x), Math.abs(y));
  if (long === 0) return 0;
  // Halving the angle once makes the arctangent's series converge in a few terms.
  const ratio = Math.min(Math.abs(x), Math.abs(y)) / long;
  const t = ratio / (1 + length(1, ratio));
  let sum = 0;
  for (let n = 9; n > 0; n -= 2) sum = 1 / n - t * t * sum;
  const octant = (2 * t * sum) / RADIANS;
  const quadrant = Math.abs(y) > Math.abs(x) ? 90 - octant : octant;
  const half = x < 0 ? 180 - quadrant : quadrant;
  return wrap(y < 0 ? -half : half);
}

/**
 * How poor a target a place is for someone who faces `from.angle`: the lowest is near, and near the middle of the view. It
 * is Infinity beyond `reach` cells, or beyond `spread` degrees to either side, which widen for a target that is close.
 */
export function aimCost(
  from: Position & { readonly angle: number },
  at: Position,
  reach: number,
  spread: number,
): number {
  const range = distance(at, from);
  const off = Math.abs(turnTo(from.angle, bearing(at.x - from.x, at.y - from.y)));
  return range > reach || off > spread + 15 / range ? Infinity : range * (1 + off / spread);
}
