// The one drawing of the map, which the minimap and the full map both use: the ground, and the symbols and names on it.
// Each character cell also gets its ASCII form, so that any picture can be turned into text.

import { PIXELS } from '../../cells/cells.ts';
import { clip, widthOf } from '../../cells/glyphs.ts';
import type { Picture } from '../../cells/picture.ts';
import { roleOf } from '../../render/surfaces.ts';
import type { PlayerState } from '../../sim/player.ts';
import { lightTestFor } from '../../sim/sight.ts';
import type { ThingState } from '../../sim/things.ts';
import { remembers, sees } from '../../sim/vision.ts';
import type { Point } from '../../world/ray.ts';
import { type Area, write, writeCell } from '../draw.ts';
import { drawGround, type MapSubject, mapLevels, type Viewport } from './ground.ts';
import { type MapSymbol, playerSymbol, ROLES, SCENERY, thingSymbol, viewerSymbol } from './legend.ts';
import { type Tile, tilesOf } from './tiles.ts';

/** Things further above or below the player than this are on another storey. */
const STOREY = 1.5;
/** The lengths that a name is cut to, in turn, until there is room for it. */
const NAME_LENGTHS = [8, 4];

/** Draws the player's storey into an area of the picture. Returns the symbols that it used, for a legend. */
export function drawMap(picture: Picture, area: Area, subject: MapSubject, viewport: Viewport): Set<MapSymbol> {
  const markers = new Markers(picture, area, subject, viewport);
  drawGround(picture, area, subject, viewport, markers.symbols);
  markers.drawThings();
  markers.drawDoors();
  markers.drawPlayers();
  return markers.symbols;
}

/** Draws what lies or stands on the ground. */
class Markers {
  readonly symbols = new Set<MapSymbol>();
  private readonly picture: Picture;
  private readonly area: Area;
  private readonly subject: MapSubject;
  private readonly viewport: Viewport;
  /** 1 for each cell of the picture that has a symbol or a name, which no name may cover. */
  private readonly taken: Uint8Array;

  constructor(picture: Picture, area: Area, subject: MapSubject, viewport: Viewport) {
    this.picture = picture;
    this.area = area;
    this.subject = subject;
    this.viewport = viewport;
    this.taken = new Uint8Array((area.row + area.rows) * picture.columns);
  }

  /** Creatures are shown while they are in sight. Other things stay, if they lie on the ground that the map shows. */
  drawThings(): void {
    const { game } = this.subject;
    const shown: { thing: ThingState; symbol: MapSymbol; rank: number }[] = [];
    // Where a character covers several cells, scenery would hide the shape of the rooms.
    const lowestRank = this.viewport.scale.rows < 1 ? 1 : 0;
    for (const thing of game.things.near(...this.bounds())) {
      const symbol = this.placeOf(thing.x, thing.y) && thingSymbol(thing);
      if (!symbol) continue;
      const role = roleOf(thing);
      const rank = ROLES.indexOf(role);
      const isShown = role === 'enemy' || role === 'person' ? this.isVisible(thing) : this.liesOnMap(thing);
      if (isShown && rank >= lowestRank) shown.push({ thing, symbol, rank });
    }
    for (const { thing, symbol } of shown.sort((a, b) => a.rank - b.rank)) this.mark(thing.x, thing.y, symbol);
  }

  /** Doors and lifts keep a whole character however small their cells are, and no name covers them. */
  drawDoors(): void {
    const isSmall = this.viewport.scale.rows < 1;
    this.subject.game.moversByRegion.around(...this.bounds(), (movers) => {
      for (const { plan } of movers) {
        const place = this.placeOf(plan.x + 0.5, plan.y + 0.5);
        if (!place || plan.type === 'secret') continue;
        const symbol = this.knownTile(plan.x, plan.y)?.symbol;
        if (!symbol?.glyph) continue;
        const cell = place.row * this.picture.columns + place.column;
        if (isSmall && !this.taken[cell]) this.mark(plan.x + 0.5, plan.y + 0.5, symbol);
        this.taken[cell] = 1;
        // This moves it toward the front of the legend.
        this.symbols.delete(symbol);
        this.symbols.add(symbol);
      }
    });
  }

  drawPlayers(): void {
    const { game, player } = this.subject;
    const others = game.players.filter(
      (other) => other !== player && this.placeOf(other.x, other.y) && this.isVisible(other),
    );
    for (const other of others) this.mark(other.x, other.y, playerSymbol(other));
    this.mark(player.x, player.y, viewerSymbol(player));
    for (const other of others) this.drawName(other);
  }

  /** Writes a name beside, above or below its player, wherever it covers no symbol and no other name. */
  private drawName(player: PlayerState): void {
    const place = this.placeOf(player.x, player.y);
    if (!place) return;
    for (const most of NAME_LENGTHS) {
      const name = clip(player.name, most);
      const width = widthOf(name);
      const offsets = [
        [1, 0],
        [-width, 0],
        [-(width >> 1), -1],
        [-(width >> 1), 1],
      ];
      for (const [dx, dy] of offsets) {
        if (!this.reserve(place.column + dx, place.row + dy, width)) continue;
        write(this.picture, place.column + dx, place.row + dy, name, playerSymbol(player).background);
        return;
      }
    }
  }

  /** Takes a run of cells and one more at each end, so that two names never touch. Returns false if they are not free. */
  private reserve(column: number, row: number, width: number): boolean {
    const { area, taken } = this;
    if (row < area.row || row >= area.row + area.rows) return false;
    if (column < area.column || column + width > area.column + area.columns) return false;
    const first = row * this.picture.columns + column;
    for (let cell = first; cell < first + width; cell++) if (taken[cell]) return false;
    for (let cell = first - 1; cell <= first + width; cell++) taken[cell] = 1;
    return true;
  }

  private mark(x: number, y: number, symbol: MapSymbol): void {
    const place = this.placeOf(x, y);
    if (!place) return;
    const { glyph = ' ', color, ascii } = symbol;
    const { pixels, cellWidth, cellHeight } = this.picture;
    // Scenery keeps the colour of the floor behind it, so that it does not catch the eye.
    const isOnFloor =
      symbol === SCENERY && this.picture.text.glyph[place.row * this.picture.columns + place.column] === PIXELS;
    const background = isOnFloor ? pixels.get(place.column * cellWidth, place.row * cellHeight) : symbol.background;
    writeCell(this.picture, place.column, place.row, glyph, color, background, ascii);
    this.symbols.add(symbol);
    this.taken[place.row * this.picture.columns + place.column] = 1;
  }

  /** The cell of the picture that shows a point of the world, if it is inside the area. */
  private placeOf(x: number, y: number): { column: number; row: number } | undefined {
    const { area, viewport } = this;
    const column = Math.floor((x - viewport.left) * viewport.scale.columns);
    const row = Math.floor((y - viewport.top) * viewport.scale.rows);
    if (column < 0 || row < 0 || column >= area.columns || row >= area.rows) return undefined;
    return { column: area.column + column, row: area.row + row };
  }

  /** The middle of a square of the world that holds all that is shown, and half of its side. */
  private bounds(): [x: number, y: number, reach: number] {
    const { area, viewport } = this;
    const [wide, high] = [area.columns / viewport.scale.columns, area.rows / viewport.scale.rows];
    return [viewport.left + wide / 2, viewport.top + high / 2, Math.max(wide, high) / 2];
  }

  private knownTile(x: number, y: number): Tile | null {
    const { game, player } = this.subject;
    const { vision } = player;
    if (!remembers(vision, x, y, mapLevels(game, player))) return null;
    const tiles = tilesOf(game);
    return this.viewport.scale.columns < 1 ? tiles.overviewAt(x, y, vision.level) : tiles.at(x, y, vision.level);
  }

  private isVisible(point: Point): boolean {
    const { game, player } = this.subject;
    const isOnStorey = game.map.landscape || Math.abs(point.z - player.z) < STOREY;
    return isOnStorey && sees(player.vision, point.x, point.y) && (lightTestFor(game, player)?.point(point) ?? true);
  }

  private liesOnMap({ x, y, z }: Point): boolean {
    const tile = this.knownTile(Math.floor(x), Math.floor(y));
    return tile !== null && (this.subject.game.map.landscape || (z >= tile.level && z <= tile.level + STOREY));
  }
}
