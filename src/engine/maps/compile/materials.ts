import { CUBE, type Material, makeMaterial, type Surface, slab, TOP, thin } from '../../world/material.ts';
import { MAX_MATERIALS } from '../../world/world.ts';
import type { Report } from '../problems.ts';
import type { Faces } from '../schema/description.ts';
import type { Pictures } from './pictures.ts';

/** What makes a material, besides its faces. */
export interface Traits {
  /** The height, in quarters of a block. */
  readonly quarters?: number;
  /** A thin wall's arms: some of the letters of `wsen`, in that order. */
  readonly arms?: string;
  readonly solid?: boolean;
  readonly surface?: Surface;
  readonly water?: boolean;
  readonly note?: number;
}

const LIQUIDS = new Map<string, Traits>([
  ['water', { surface: 'slow', water: true }],
  ['lava', { surface: 'hurt' }],
]);

/** A map's materials. Each is named for what it is made of, so that a name survives any edit to the rest of the map. */
export class Materials {
  /** Material id n is `list[n - 1]`. */
  readonly list: Material[] = [];
  private readonly ids = new Map<string, number>();
  private readonly unlisted = new Map<string, Material>();
  private readonly pictures: Pictures;
  private readonly report: Report;

  constructor(pictures: Pictures, report: Report) {
    this.pictures = pictures;
    this.report = report;
  }

  /** For a door, a lift or a secret wall, which need no id, and for a block that a game adds. All that look alike share one. */
  withoutId(faces: Faces): Material {
    const key = faces.map((face) => face.name).join('|');
    const material = this.unlisted.get(key) ?? this.make(faces);
    this.unlisted.set(key, material);
    return material;
  }

  private make(faces: Faces, traits: Traits = {}): Material {
    const names = faces.map((face) => face.name.toLowerCase());
    const usual = LIQUIDS.get(names[TOP]) ?? {};
    const { quarters = 4, arms, solid = true, surface = usual.surface, water = usual.water, note } = traits;
    const { waterKey } = this.report.content.defaultLegend;
    const name = [
      names.every((face) => face === names[0]) ? names[0] : names.join('|'),
      quarters < 4 && `${quarters}/4`,
      arms && `thin-${arms}`,
      !solid && 'open',
      (surface ?? 'plain') !== (usual.surface ?? 'plain') && surface,
      Boolean(water) !== Boolean(usual.water) && (water ? waterKey : `no-${waterKey}`),
      note && `note-${note}`,
    ];
    const has = (side: string): boolean => arms?.includes(side) ?? false;
    const solidShape = quarters < 4 ? slab(quarters) : CUBE;
    const shape = arms ? thin(has('w'), has('s'), has('e'), has('n'), quarters / 4) : solidShape;
    const textures = faces.map((face) => this.pictures.texture(face));
    return makeMaterial(name.filter(Boolean).join(' '), textures, {
      texture: names[0],
      shape,
      solid,
      surface,
      water,
      note,
    });
  }

  id(faces: Faces, traits?: Traits): number {
    const material = this.make(faces, traits);
    const id = this.ids.get(material.name) ?? this.list.push(material);
    this.ids.set(material.name, id);
    if (id > MAX_MATERIALS) {
      this.report.stop(
        faces[0].where,
        `the map needs more than ${MAX_MATERIALS} kinds of block; use fewer textures or shapes`,
      );
    }
    return id;
  }
}
