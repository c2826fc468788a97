import { type Color, mix } from '../world/color.ts';
import { clamp, cos, sin } from '../world/math.ts';
import { GLOW, type Image, OPAQUE } from '../world/texture.ts';
import { texel } from './pixels.ts';
import { moved, type Solid, type Vector } from './solids.ts';

// An orthographic rasteriser with a depth buffer. Here x is texels from the left, y from the top, z toward the viewer.

const SIDE = 32;
/** Shadows lean to violet and highlights to cream, as a painter's do. */
const INK = 0x140c24;
const CREAM = 0xfff8dc;
/** A surface this far behind its neighbour is in that neighbour's shadow. */
const STEP = 2.5;
/** A mark on the near half of a figure lands on any surface within this depth of it. */
const MARK_REACH = 4.2;

interface Buffers {
  readonly texels: Int32Array;
  readonly depth: Float64Array;
  /** The solid seen at each texel. */
  readonly owner: (Solid | undefined)[];
}

/** The picture of a model from one of a sprite's eight views, cel shaded and outlined. */
export function rasterize(model: readonly Solid[], view: number): Image {
  const [c, s] = [cos(view * 45), sin(view * 45)];
  const buffers: Buffers = {
    texels: new Int32Array(SIDE * SIDE),
    depth: new Float64Array(SIDE * SIDE).fill(-Infinity),
    owner: new Array(SIDE * SIDE),
  };
  const solids = moved(model, ([x, y, z]) => [SIDE / 2 + x * c - z * s, SIDE - y, x * s + z * c]);
  for (const solid of solids) {
    if (solid.shape === 'ball') drawBall(buffers, solid);
    if (solid.shape === 'rod') drawRod(buffers, solid);
    if (solid.shape === 'plate') drawPlate(buffers, solid);
  }
  const texels = outlined(buffers);
  for (const solid of solids) if (solid.shape === 'mark') drawMark(texels, buffers.depth, solid);
  return { width: SIDE, height: SIDE, texels };
}

/** Three flat tones, by how squarely a surface with this normal faces a light above the viewer's left shoulder. */
function shade(color: Color, nx: number, ny: number, nz: number): Color {
  const light = -0.45 * nx - 0.6 * ny + 0.66 * nz;
  if (color & GLOW || (light >= 0.3 && light <= 0.9)) return color;
  return light < 0.3 ? mix(color, INK, 0.27) : mix(color, CREAM, 0.22);
}

function plot(buffers: Buffers, solid: Solid, at: number, z: number, color: Color): void {
  if (z <= buffers.depth[at]) return;
  buffers.depth[at] = z;
  buffers.owner[at] = solid;
  buffers.texels[at] = texel(color);
}

/** Visits the centre of each texel within `margin` of the box around some points. */
function scan(points: readonly Vector[], margin: number, visit: (x: number, y: number, at: number) => void): void {
  const xs = points.map((point) => point[0]);
  const ys = points.map((point) => point[1]);
  const left = Math.max(Math.round(Math.min(...xs) - margin), 0);
  const right = Math.min(Math.round(Math.max(...xs) + margin), SIDE);
  const bottom = Math.min(Math.round(Math.max(...ys) + margin), SIDE);
  for (let y = Math.max(Math.round(Math.min(...ys) - margin), 0); y < bottom; y++) {
    for (let x = left; x < right; x++) visit(x + 0.5, y + 0.5, y * SIDE + x);
  }
}

function drawBall(buffers: Buffers, solid: Solid): void {
  const [centre, ...ends] = solid.points;
  // Dotting an offset from the centre with u, v and w takes it to where the ellipsoid is a unit sphere.
  const [u, v, w] = ends.map((end, i) =>
    end.map((value, k) => (value - centre[k]) / (solid.sizes[i] * solid.sizes[i])),
  );
  const a = u[2] * u[2] + v[2] * v[2] + w[2] * w[2];
  scan([centre], Math.max(...solid.sizes), (x, y, at) => {
    const dx = x - centre[0];
    const dy = y - centre[1];
    const p = dx * u[0] + dy * u[1];
    const q = dx * v[0] + dy * v[1];
    const r = dx * w[0] + dy * w[1];
    const b = p * u[2] + q * v[2] + r * w[2];
    const discriminant = b * b - a * (p * p + q * q + r * r - 1);
    if (discriminant < 0) return;
    const dz = (Math.sqrt(discriminant) - b) / a;
    const far = Math.sqrt(dx * dx + dy * dy + dz * dz);
    plot(buffers, solid, at, centre[2] + dz, shade(solid.color, dx / far, dy / far, dz / far));
  });
}

function drawRod(buffers: Buffers, solid: Solid): void {
  const [[x0, y0, z0], [x1, y1, z1]] = solid.points;
  const [from, to] = solid.sizes;
  const span = (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0);
  scan(solid.points, Math.max(from, to), (x, y, at) => {
    // Each texel shows the sphere at the nearest point of the axis; seen end on, that is the nearer end.
    const along = span < 1 ? Number(z1 > z0) : clamp(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / span, 0, 1);
    const radius = from + (to - from) * along;
    const nx = (x - x0 - (x1 - x0) * along) / radius;
    const ny = (y - y0 - (y1 - y0) * along) / radius;
    if (nx * nx + ny * ny > 1) return;
    const nz = Math.sqrt(1 - (nx * nx + ny * ny));
    plot(buffers, solid, at, z0 + (z1 - z0) * along + nz * radius, shade(solid.color, nx, ny, nz));
  });
}

function drawPlate(buffers: Buffers, solid: Solid): void {
  for (let i = 2; i < solid.points.length; i++) {
    const corners = [solid.points[0], solid.points[i - 1], solid.points[i]];
    const [[x0, y0, z0], [x1, y1, z1], [x2, y2, z2]] = corners;
    const area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
    scan(corners, 0, (x, y, at) => {
      const p = ((x - x0) * (y2 - y0) - (x2 - x0) * (y - y0)) / area;
      const q = ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) / area;
      if (p >= 0 && q >= 0 && p + q <= 1) plot(buffers, solid, at, z0 + p * (z1 - z0) + q * (z2 - z0), solid.color);
    });
  }
}

/** Where a mark starts. An eye or a socket, two or four texels across, starts on an even one to survive being halved. */
const snap = (centre: number, side: number): number =>
  side === 2 || side === 4 ? 2 * Math.round((centre - side / 2) / 2) : Math.round(centre - side / 2);

function drawMark(texels: Int32Array, depth: Float64Array, { color, points, sizes: [width, height] }: Solid): void {
  const [x, y, z] = points[0];
  if (z < 0) return;
  const left = snap(x, width);
  const top = snap(y, height);
  for (let row = top; row < top + height; row++) {
    for (let at = row * SIDE + left; at < row * SIDE + left + width; at++) {
      if (Math.abs(depth[at] - z) < MARK_REACH) texels[at] = texel(color);
    }
  }
}

/** Draws a dark line around the silhouette, and a softer one where one solid stands in front of another. */
function outlined({ texels, depth, owner }: Buffers): Int32Array {
  const nearer = (a: number, b: number): number => (depth[b] > depth[a] && texels[b] & OPAQUE ? b : a);
  return texels.map((own, at) => {
    let front = at >= SIDE ? nearer(at, at - SIDE) : at;
    if (at + SIDE < texels.length) front = nearer(front, at + SIDE);
    if (at % SIDE > 0) front = nearer(front, at - 1);
    if (at % SIDE < SIDE - 1) front = nearer(front, at + 1);
    const casting = owner[front];
    if (!casting || casting === owner[at] || own & GLOW) return own;
    if (own === 0) return mix(casting.color, INK, 0.82) | OPAQUE;
    return depth[front] - depth[at] > STEP ? mix(owner[at]?.color ?? 0, INK, 0.5) | OPAQUE : own;
  });
}
