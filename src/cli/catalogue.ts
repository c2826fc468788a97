import { toAnsi } from '../engine/cells/ansi.ts';
import type { ColorMode } from '../engine/cells/cells.ts';
import { reduce } from '../engine/cells/colors.ts';
import { pack } from '../engine/cells/pack.ts';
import { createGame } from '../engine/game.ts';
import { packagedMaps } from '../engine/maps/files.ts';
import { loadMap } from '../engine/maps/load.ts';
import { Framebuffer } from '../engine/render/framebuffer.ts';
import { Renderer } from '../engine/render/renderer.ts';
import { addPlayer } from '../engine/sim/calls/players.ts';
import { drawGallery, type Exhibit, textureExhibit, viewExhibit } from '../engine/ui/gallery.ts';
import type { Texture } from '../engine/world/texture.ts';
import { builtinTexture, TEXTURE_NAMES } from '../game/art/textures.ts';
import { builtinSprite, KINDS } from '../game/rules/rows.ts';
import { isForPeople, styled, table } from '../hosts/terminal/kit.ts';
import { lookOf } from '../hosts/terminal/probe/environment.ts';
import { print, printLine } from './outcome.ts';

function firstView(name: string): Exhibit {
  const game = createGame(loadMap(name));
  return viewExhibit(name, new Renderer(new Framebuffer(36, 22)).render(game, addPlayer(game, ''), 0));
}

const shown = (name: string, texture?: Texture): Exhibit[] => (texture ? [textureExhibit(name, texture)] : []);

/** The maps come last, so that they are still on the screen when the list ends. */
const SECTIONS: Readonly<Record<string, readonly [heading: string, exhibits: () => Exhibit[]]>> = {
  textures: [
    'Textures, for a legend entry such as { wall = "brick" }',
    () => TEXTURE_NAMES.flatMap((name) => shown(name, builtinTexture(name))),
  ],
  things: [
    'Things, for a legend entry such as { thing = "torch" }',
    () => [...KINDS.keys()].flatMap((name) => shown(name, builtinSprite(name)?.texture('stand', 0))),
  ],
  maps: [
    'Maps: play one with raycast-term NAME. The names campaign and descent work too',
    () => packagedMaps().map(firstView),
  ],
};

function mapTable(): string[] {
  const rows = packagedMaps().map((name) => {
    const map = loadMap(name);
    return [name, `${map.width}x${map.height}`, `${map.levels}`, map.name];
  });
  const sizes = ['Cells', 'Levels'].map((title) => ({ title, right: true }));
  return table([{ title: 'Name', style: 'cyan' }, ...sizes, { title: 'Title' }], rows);
}

/** Prints one section of all that is built in, or every section. */
export function printCatalogue(only?: string, colors?: ColorMode): void {
  const look = lookOf(process.env, colors ?? (process.stdout.isTTY ? undefined : 'ascii'));
  for (const [heading, exhibits] of only ? [SECTIONS[only]] : Object.values(SECTIONS)) {
    const grid = pack(drawGallery(exhibits(), process.stdout.columns || 80));
    reduce(grid, look);
    print(`${styled(heading, 'bold')}\n${toAnsi(grid, look)}\n`);
  }
  if (isForPeople(process.stdout) && (only ?? 'maps') === 'maps') printLine(mapTable().join('\n'));
}
