import { basename, extname } from 'pathe';
import { parseColor } from '../../schema/types.ts';
import { type Content, ownToolOf } from '../../sim/content.ts';
import type { Tool } from '../../sim/kinds.ts';
import type { Kit, MapData } from '../../sim/map.ts';
import type { Triggers } from '../../sim/triggers.ts';
import { type Blocks, CHUNK, COLUMNS, columnIndex, LEVELS, LOWEST } from '../../world/chunk.ts';
import type { Material } from '../../world/material.ts';
import { AIR, type Edit, type Terrain } from '../../world/world.ts';
import { isWall } from '../default-legend.ts';
import { firstPlace } from '../grid.ts';
import { didYouMean, quote, type Report, type Where } from '../problems.ts';
import { SKIES } from '../schema/atmosphere-keys.ts';
import { allOver, type Change, type Entry, type MapDescription, type MapSettings } from '../schema/description.ts';
import { MAX_HEIGHT } from '../schema/limits.ts';
import { atFile } from '../source.ts';
import { hasTriggers } from '../targets.ts';
import { levelsOf } from './column.ts';
import { Layout } from './layout.ts';
import { Materials } from './materials.ts';
import { Pictures } from './pictures.ts';
import { FloorPlan, isFullWall } from './plan.ts';
import { compileSky } from './sky.ts';
import { compileSounds } from './sounds.ts';
import { findStart } from './start.ts';
import { compileTriggers } from './triggers.ts';

export interface CompiledMap extends Omit<MapData, 'warnings'> {
  /** The height of the tallest wall, in whole levels. */
  readonly levels: number;
  /** How many cells of the grids hold a wall. */
  readonly walls: number;
}

const BUILDING_BLOCKS = ['stone', 'brick', 'wood', 'sandstone', 'marble', 'moss', 'roof', 'window'];

/** Turns any reader's description into a map that a game can start from. */
export function compile(description: MapDescription, file: string, report: Report): CompiledMap {
  const { storeys, legend, seed, fog, flashlight, minimap, build = false } = description;
  const pictures = new Pictures(description, file, report);
  const materials = new Materials(pictures, report);
  const { content } = report;
  let plans: FloorPlan[] = [];
  let triggers: Triggers | undefined;
  const allTriggers = (): Triggers => {
    triggers ??= compileTriggers(description, plans, pictures, report);
    return triggers;
  };
  const cube = (name: string): Material | undefined =>
    pictures.isNamed(name) || parseColor(name) !== undefined
      ? materials.withoutId(allOver(name, atFile(file)))
      : allTriggers().extra.findMaterial(name);
  const { sky = seed === undefined ? undefined : SKIES.day.sky, skyImage } = compileSky(description, pictures);
  const shared = () => ({
    content,
    cube,
    allTriggers,
    sky,
    skyImage,
    fog,
    flashlight,
    minimap,
    sounds: compileSounds(description, file, report),
    music: description.music?.name,
  });
  readTextureFiles(description, report);
  if (seed !== undefined)
    return { ...compileOpenWorld(seed, description, report), ...shared(), ownSprite: () => undefined };
  checkNames(description, pictures);

  const { levels, walls, used } = survey(description, report);
  const width = Math.max(...storeys.map(({ grid }) => grid.width));
  const height = Math.max(...storeys.map(({ grid }) => grid.height));
  const layout = new Layout(width, height, report);
  const { floor = allOver('flagstone', atFile(file)), ceiling = allOver('ceiling', atFile(file)) } = description;
  plans = storeys.map(
    (storey) =>
      new FloorPlan(storey, legend, { materials, floor, ceiling, roof: sky ? undefined : levels - storey.level }),
  );
  for (const plan of plans) layout.add(plan);
  const start = findStart(layout, storeys[0].grid, materials.list, description, report);

  const palette = build ? choosePalette(used, materials, atFile(file)) : [];
  if (hasTriggers(description)) allTriggers();
  const terrain: Terrain = { width, height, materials: materials.list, fill: (...region) => fill(layout, ...region) };
  return {
    ...terrain,
    name: description.name ?? basename(file, extname(file)),
    start,
    things: layout.things,
    movers: layout.movers,
    changes: resolveChanges(description.changes ?? [], terrain, report),
    light: description.light ?? {},
    sight: description.sight ?? (sky ? 64 : 128),
    canJump: description.jump ?? build,
    mode: description.mode,
    palette,
    next: description.next?.name,
    par: description.par,
    triggers,
    kit: kitOf(content, description),
    ...shared(),
    ownSprite: (name) => pictures.ownSprite(name),
    levels,
    walls,
  };
}

/** A map's change to a rule's tool applies once that is picked up. An included file's applies from the start. */
function kitOf(content: Content, { legend, tools, health, ammo, armor, carry }: MapDescription): Kit {
  const ownTools = new Map<string, Tool>();
  for (const { thing, included } of legend.values()) {
    const own = ownToolOf(content, thing);
    if (own && thing?.tool && (included || !content.tools.has(thing.tool))) ownTools.set(thing.tool, own);
  }
  return { tools: tools?.map(({ name }) => name.toLowerCase()), health, ammo, armor, carry, ownTools };
}

/** The seed decides the blocks and the start; of the settings, only those here have any effect. */
function compileOpenWorld(seed: number, settings: MapSettings, report: Report) {
  const world = report.content.openWorld(seed, report.content.kinds);
  return {
    ...world,
    name: settings.name ?? world.name,
    changes: resolveChanges(settings.changes ?? [], world, report),
    movers: [],
    light: settings.light ?? {},
    sight: settings.sight ?? 64,
    landscape: true,
    canJump: true,
    mode: settings.mode,
    levels: LEVELS,
    walls: 0,
  };
}

/** A rule may place a texture that no cell uses, so its files must go with the map into recordings and saved runs. */
function readTextureFiles({ textures }: MapSettings, report: Report): void {
  for (const path of [...(textures?.values() ?? [])].flatMap(({ files }) => files)) {
    try {
      report.read(path);
    } catch {
      // It is a fault only in a texture that is used, and is reported there.
    }
  }
}

/** A typo in a name is reported even where the grids never use it. */
function checkNames({ legend, sprites, floor, ceiling }: MapDescription, pictures: Pictures): void {
  for (const [name, { where }] of sprites ?? []) pictures.prepareSprite({ name, where });
  for (const { sprite, moreSprites = [] } of legend.values()) {
    for (const name of [sprite, ...moreSprites]) if (name) pictures.prepareSprite(name);
  }
  const used = [...legend.values()].flatMap((entry) => [
    entry.wall,
    entry.floor,
    entry.ceiling,
    entry.door,
    ...(entry.above ?? []),
  ]);
  for (const face of new Set([floor, ceiling, ...used].flatMap((faces) => faces || []))) pictures.checkTexture(face);
}

/** The built-in building blocks, then the map's own plain walls. */
function choosePalette(entries: readonly Entry[], materials: Materials, where: Where): number[] {
  const isPlain = (entry: Entry): boolean => isFullWall(entry) && entry.solid !== false && !entry.note;
  const own = entries.filter(isPlain).flatMap(({ wall }) => (wall ? [wall] : []));
  return [
    ...new Set([...BUILDING_BLOCKS.map((name) => allOver(name, where)), ...own].map((faces) => materials.id(faces))),
  ];
}

/** The levels under the roof, the cells that hold a wall, and the entries that the grids use. */
function survey({ storeys, legend }: MapDescription, report: Report): { levels: number; walls: number; used: Entry[] } {
  const result = { levels: 1, walls: 0, used: [] as Entry[] };
  for (const { level, grid } of storeys) {
    grid.symbols.forEach((symbol, index) => {
      const entry = legend.get(symbol);
      if (!entry || grid.counts[index] === 0 || (index === 0 && level > 0)) return;
      const top = level + levelsOf(entry);
      if (Math.max(top, level + (entry.lift ?? 0)) > MAX_HEIGHT) {
        report.stop(firstPlace(grid, index), `this reaches above height ${MAX_HEIGHT}, the top of the world`);
      }
      result.levels = Math.max(result.levels, top);
      if (isWall(entry)) result.walls += grid.counts[index];
      result.used.push(entry);
    });
  }
  return result;
}

/** As `Terrain.fill`. */
function fill({ width, height, cells, columns }: Layout, left: number, top: number, blocks: Blocks): number {
  let tallest = 0;
  for (let y = top; y < Math.min(top + CHUNK, height); y++) {
    for (let x = left; x < Math.min(left + CHUNK, width); x++) {
      const column = columns[cells[y * width + x]];
      for (let i = 0; i < column.length; i++) blocks[i * COLUMNS + columnIndex(x, y)] = column[i];
      tallest = Math.max(tallest, column.length);
    }
  }
  return LOWEST + tallest;
}

function resolveChanges(changes: readonly Change[], terrain: Terrain, report: Report): Edit[] {
  const ids = new Map([['air', AIR], ...terrain.materials.map(({ name }, index) => [name, index + 1] as const)]);
  return changes.map(({ x, y, z, material: { name, where } }) => {
    if (x >= terrain.width || y >= terrain.height) report.error(where, 'this change lies outside the map');
    if (!ids.has(name) && !report.isFull) {
      report.error(where, `the map has no material ${quote(name)}${didYouMean(name, ids.keys())}`);
    }
    return { x, y, z, id: ids.get(name) ?? AIR };
  });
}
