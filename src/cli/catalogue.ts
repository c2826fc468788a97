import { builtinSprite } from '../art/sprites.ts';
import { builtinTexture, TEXTURE_NAMES } from '../art/textures.ts';
import { addPlayer, createGame } from '../game/game.ts';
import { KINDS } from '../game/kinds.ts';
import { loadMap, packagedMaps } from '../maps/load.ts';
import { Renderer } from '../render/renderer.ts';
import type { ColorMode } from '../screen/cells.ts';
import { reduce } from '../screen/colors.ts';
import { drawGallery, type Exhibit, textureExhibit, viewExhibit } from '../screen/gallery.ts';
import { toAnsi } from '../terminal/ansi.ts';
import { lookOf } from '../terminal/probe.ts';
import type { Texture } from '../world/texture.ts';

function firstView(name: string): Exhibit {
  const game = createGame(loadMap(name));
  return viewExhibit(name, new Renderer(36, 22).render(game, addPlayer(game, ''), 0));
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
  maps: ['Maps: play one with raycast-term NAME', () => packagedMaps().map(firstView)],
};

/** Prints one section of all that is built in, or every section. */
export function printCatalogue(only?: string, colors?: ColorMode): void {
  const look = lookOf(process.env, colors ?? (process.stdout.isTTY ? undefined : 'ascii'));
  for (const [heading, exhibits] of only ? [SECTIONS[only]] : Object.values(SECTIONS)) {
    const grid = drawGallery(exhibits(), process.stdout.columns || 80);
    reduce(grid, look);
    process.stdout.write(`${heading}\n${toAnsi(grid, look)}\n`);
  }
}
