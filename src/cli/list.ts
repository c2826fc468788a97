import { Argument, type Command } from 'commander';
import { CONTENT, loadMap } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import { toAnsi } from '../engine/cells/ansi.ts';
import { reduce } from '../engine/cells/colors.ts';
import { pack } from '../engine/cells/pack.ts';
import { createGame } from '../engine/game.ts';
import { Framebuffer } from '../engine/render/framebuffer.ts';
import { Renderer } from '../engine/render/renderer.ts';
import { addPlayer } from '../engine/sim/calls/players.ts';
import { drawGallery, type Exhibit, textureExhibit, viewExhibit } from '../engine/ui/gallery.ts';
import type { Texture } from '../engine/world/texture.ts';
import { isForPeople, styled, table } from '../hosts/terminal/kit.ts';
import { cellStyleOf } from '../hosts/terminal/probe/environment.ts';
import { addFlags } from './flags.ts';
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
    () => CONTENT.textures.names.flatMap((name) => shown(name, CONTENT.textures.get(name))),
  ],
  things: [
    'Things, for a legend entry such as { thing = "torch" }',
    () => [...CONTENT.kinds.keys()].flatMap((name) => shown(name, CONTENT.sprites.get(name)?.()?.texture('stand', 0))),
  ],
  maps: [
    'Maps: play one with raycast-term NAME. The names campaign and descent work too',
    () => CONTENT.maps.names.map(firstView),
  ],
};

function mapTable(): string[] {
  const rows = CONTENT.maps.names.map((name) => {
    const map = loadMap(name);
    return [name, `${map.width}x${map.height}`, `${map.levels}`, map.name];
  });
  const sizes = ['Cells', 'Levels'].map((title) => ({ title, right: true }));
  return table([{ title: 'Name', style: 'cyan' }, ...sizes, { title: 'Title' }], rows);
}

/** Prints one section of the built-in content, or every section. */
function list(only: string | undefined, { colors }: OptionsOf<'list'>): void {
  const style = cellStyleOf(process.env, colors ?? (process.stdout.isTTY ? undefined : 'ascii'));
  for (const [heading, exhibits] of only ? [SECTIONS[only]] : Object.values(SECTIONS)) {
    const grid = pack(drawGallery(exhibits(), process.stdout.columns || 80));
    reduce(grid, style);
    print(`${styled(heading, 'bold')}\n${toAnsi(grid, style)}\n`);
  }
  if (isForPeople(process.stdout) && (only ?? 'maps') === 'maps') printLine(mapTable().join('\n'));
}

export function register(program: Command): void {
  addFlags(program.command('list'), 'list')
    .description('show the packaged maps, textures and things')
    .addArgument(new Argument('[what]', 'only these').choices(['maps', 'textures', 'things']))
    .addHelpText('after', '\nExample:\n  raycast-term list maps')
    .action(list);
}
