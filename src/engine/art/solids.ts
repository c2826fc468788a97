import type { Color } from '../world/color.ts';
import { cos, sin } from '../world/math.ts';

/** In texels from between a figure's feet: x to its own left, y up, z the way it faces. */
export type Vector = readonly [x: number, y: number, z: number];

/** What figures are modelled from. A colour may carry `GLOW`, and is then neither shaded nor outlined. */
export interface Solid {
  readonly shape: 'ball' | 'rod' | 'plate' | 'mark';
  readonly color: Color;
  /** Moving these moves the solid. */
  readonly points: readonly Vector[];
  readonly sizes: readonly number[];
}

/** An ellipsoid, kept as its centre and the ends of its three radii. */
export function ball(color: Color, [x, y, z]: Vector, wide: number, high = wide, deep = wide): Solid {
  const ends: Vector[] = [
    [x + wide, y, z],
    [x, y + high, z],
    [x, y, z + deep],
  ];
  return { shape: 'ball', color, points: [[x, y, z], ...ends], sizes: [wide, high, deep] };
}

/** A limb or a cone, with round ends. */
export function rod(color: Color, from: Vector, to: Vector, radius: number, endRadius = radius): Solid {
  return { shape: 'rod', color, points: [from, to], sizes: [radius, endRadius] };
}

/** A sheet of one flat colour: a fan of triangles about its first corner. */
export function plate(color: Color, ...corners: Vector[]): Solid {
  return { shape: 'plate', color, points: corners, sizes: [] };
}

/** A rectangle of whole texels, painted on whatever surface is at that point. It stays crisp from every side. */
export function mark(color: Color, at: Vector, width: number, height: number): Solid {
  return { shape: 'mark', color, points: [at], sizes: [width, height] };
}

/** The crescent a blade leaves in the x–y plane, between two angles from upright. It is thickest near its end. */
export function arc(color: Color, radius: number, thickness: number, from: number, to: number): Solid[] {
  const shares = [0, 0.2, 0.4, 0.6, 0.8, 1, 1, 0.8, 0.3];
  const point = (i: number, inset: number): Vector => {
    const angle = from + ((to - from) * i) / (shares.length - 1);
    const reach = radius - inset * shares[i];
    return [reach * sin(angle), reach * cos(angle), 0];
  };
  return shares
    .slice(1)
    .map((_, i) => plate(color, point(i, 0), point(i + 1, 0), point(i + 1, thickness), point(i, thickness)));
}

type Transform = (point: Vector) => Vector;

export const moved = (solids: readonly Solid[], move: Transform): Solid[] =>
  solids.map((solid) => ({ ...solid, points: solid.points.map(move) }));

/** The solids and their mirror images: eyes, ears, wings. */
export const pair = (...solids: Solid[]): Solid[] => [...solids, ...moved(solids, ([x, y, z]) => [-x, y, z])];

/** Tips the top of a part forward by `pitch` degrees, then toward +x by `roll`, and puts its origin `at` a point. */
export function joint(at: Vector, pitch = 0, roll = 0): Transform {
  const [pitchCos, pitchSin, rollCos, rollSin] = [cos(pitch), sin(pitch), cos(roll), sin(roll)];
  return ([x, y, z]) => {
    const up = y * pitchCos - z * pitchSin;
    return [
      at[0] + x * rollCos + up * rollSin,
      at[1] + up * rollCos - x * rollSin,
      at[2] + y * pitchSin + z * pitchCos,
    ];
  };
}
