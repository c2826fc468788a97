// Mingos' Restrictive Precise Angle Shadowcasting (MRPAS), by Dominik Marczuk.

export interface FovMap {
  readonly width: number;
  readonly height: number;
  isTransparent(x: number, y: number): boolean;
}

export interface FovOptions {
  readonly x: number;
  readonly y: number;
  /** Cells seen along each axis: the field is a square. With none, the whole map. */
  readonly radius?: number;
  /** Whether the walls that stop sight are themselves seen. True unless set. */
  readonly lightWalls?: boolean;
}

export interface Fov {
  has(x: number, y: number): boolean;
}

/** For each octant, the step from one row to the next and the step along a row: x, y, x, y. */
const OCTANTS = [1, -1].flatMap((a) =>
  [1, -1].flatMap((b) => [
    [a, 0, 0, b],
    [0, a, b, 0],
  ]),
);

/** The cells visible from one cell. Its cost depends on the radius, not on the size of the map. */
export function computeFov(map: FovMap, { x, y, radius = Infinity, lightWalls = true }: FovOptions): Fov {
  if (!Number.isInteger(x) || !Number.isInteger(y) || x < 0 || y < 0 || x >= map.width || y >= map.height) {
    throw new RangeError(`the origin ${x},${y} is not a cell of the ${map.width}×${map.height} map`);
  }
  if (!(radius >= 0)) throw new RangeError(`the radius must be 0 or more, not ${radius}`);
  const reach = Math.floor(radius);
  const left = Math.max(x - reach, 0);
  const top = Math.max(y - reach, 0);
  const right = Math.min(x + reach, map.width - 1);
  const bottom = Math.min(y + reach, map.height - 1);
  const width = right - left + 1;
  const visible = new Uint8Array(width * (bottom - top + 1));
  const mark = (cellX: number, cellY: number, transparent: boolean): void => {
    if (transparent || lightWalls) visible[(cellY - top) * width + cellX - left] = 1;
  };
  const room = (dx: number, dy: number): number =>
    dx > 0 ? right - x : dx < 0 ? x - left : dy > 0 ? bottom - y : y - top;

  mark(x, y, true);
  for (const octant of OCTANTS)
    scanOctant(map, x, y, octant, room(octant[0], octant[1]), room(octant[2], octant[3]), mark);
  return {
    has: (cellX, cellY) =>
      cellX >= left &&
      cellX <= right &&
      cellY >= top &&
      cellY <= bottom &&
      visible[(cellY - top) * width + cellX - left] === 1,
  };
}

/** A range of slopes. Each end is an exact fraction, so that ties fall the same way in every octant. */
interface Shadow {
  from: number;
  fromOver: number;
  to: number;
  toOver: number;
}

/**
 * Scans rows outward. Cell `n` of row `row` spans the slopes (2n − 1) / 2row to (2n + 1) / 2row.
 * An octant reads only its own results, so the order of the octants does not matter.
 */
function scanOctant(
  map: FovMap,
  x: number,
  y: number,
  [rowX, rowY, cellX, cellY]: number[],
  rows: number,
  cells: number,
  mark: (x: number, y: number, transparent: boolean) => void,
): void {
  const shadows: Shadow[] = [];
  /** Everything below this slope is dark: the shadow that touches the axis is kept here, so rows can skip it. */
  let dark = 0;
  let darkOver = 1;
  /** The last row in which cell n was seen and transparent. */
  const openIn = new Int32Array(Math.min(rows, cells) + 1).fill(-1);
  openIn[0] = 0;

  for (let row = 1; row <= rows && dark <= darkOver; row++) {
    const over = 2 * row;
    const cast = shadows.length;
    const first = Math.floor((dark * over + darkOver) / (2 * darkOver));
    let diagonalOpen = first > 0 && openIn[first - 1] === row - 1;
    for (let n = first; n <= row && n <= cells; n++) {
      const straightOpen = openIn[n] === row - 1;
      const reachable = cast === 0 || straightOpen || diagonalOpen;
      diagonalOpen = straightOpen;
      if (!reachable) continue;

      const atX = x + row * rowX + n * cellX;
      const atY = y + row * rowY + n * cellY;
      const from = n === first ? -over : 2 * n - 1;
      const to = 2 * n + 1;
      if (map.isTransparent(atX, atY)) {
        if (coversCentre(shadows, cast, 2 * n, over)) continue;
        openIn[n] = row;
        mark(atX, atY, true);
        continue;
      }
      const overlap = widen(shadows, cast, from, to, over);
      if (overlap === 'whole') continue;
      mark(atX, atY, false);
      if (dark * over >= from * darkOver) {
        dark = to;
        darkOver = over;
      } else if (overlap === 'none') {
        shadows.push({ from, fromOver: over, to, toOver: over });
      }
    }
  }
}

/** A transparent cell is hidden when its centre lies strictly inside one of the first `count` shadows. */
function coversCentre(shadows: readonly Shadow[], count: number, centre: number, over: number): boolean {
  for (let i = 0; i < count; i++) {
    const shadow = shadows[i];
    if (centre * shadow.fromOver > shadow.from * over && centre * shadow.toOver < shadow.to * over) return true;
  }
  return false;
}

/** A wall is hidden only when a shadow covers all of it. A shadow that it merely touches grows to include it. */
function widen(shadows: Shadow[], count: number, from: number, to: number, over: number): 'none' | 'part' | 'whole' {
  let overlap: 'none' | 'part' = 'none';
  for (let i = 0; i < count; i++) {
    const shadow = shadows[i];
    if (from * shadow.toOver > shadow.to * over || to * shadow.fromOver < shadow.from * over) continue;
    const startsBefore = from * shadow.fromOver < shadow.from * over;
    const endsAfter = to * shadow.toOver > shadow.to * over;
    if (!startsBefore && !endsAfter) return 'whole';
    if (startsBefore) {
      shadow.from = from;
      shadow.fromOver = over;
    }
    if (endsAfter) {
      shadow.to = to;
      shadow.toOver = over;
    }
    overlap = 'part';
  }
  return overlap;
}
