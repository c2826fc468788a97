// Every option, once. A row gives the option's flag, setting, library option, type, check and help.
// docs/options.md and the library's published types are generated from this table.

import { DETAIL_NAMES } from '../../engine/cells/picture.ts';
import { PRESETS, type Preset } from '../../engine/input/bindings.ts';
import { MAX_CELL_WIDTH } from '../../engine/maps/schema/limits.ts';
import { MODES } from '../../engine/sim/map.ts';
import { DIFFICULTIES } from '../../engine/sim/state.ts';
import { boolean, choice, integer, nameOrNumber, number, place, size, text, type ValueType } from './values.ts';

export type CommandName =
  'play' | 'explore' | 'serve' | 'join' | 'render' | 'replay' | 'export' | 'check' | 'generate' | 'new' | 'list';
export type FunctionName = `${'play' | 'serve' | 'createGame' | 'renderFrame' | 'loadMap' | 'generateMap'}()`;

export interface OptionRow {
  /** As the library spells it. `maxPlayers` is `--max-players` as a flag, and `max-players` in the settings file. */
  readonly name: string;
  readonly type: ValueType<unknown>;
  readonly default?: string | number | boolean | readonly number[];
  /** The commands and library functions that take it. Two rows may share a name if they share none of these. */
  readonly in: readonly (CommandName | FunctionName)[];
  /** Plain sentences, for `--help`, the docs, the doc comment, the settings menu and the settings file. */
  readonly help: string;
  /** What the help calls the flag's value, such as `file`. By default it is the option's name. */
  readonly argument?: string;
  /** Whether the flag must be given, and the flags that cannot be given with it. */
  readonly required?: boolean;
  readonly conflicts?: readonly string[];
  /** Makes it a setting, which needs a default. The menu steps a number through `steps`, and shows `unit` after it. */
  readonly setting?: { readonly label: string; readonly steps?: readonly number[]; readonly unit?: string };
}

const MAX_COLUMNS = 2000;
const MAX_ROWS = 1000;
export const MAX_SCALE = 32;
export const MAX_PNG_PIXELS = 64_000_000;
/** The renderer's own field of view, in degrees and rounded. */
export const DEFAULT_FOV = 67.4;

const PLAY = ['play', 'explore', 'play()'] as const;
const SERVE = ['serve', 'serve()'] as const;
const RENDER = ['render', 'renderFrame()'] as const;
const GAMES = [...PLAY, ...SERVE, 'createGame()'] as const;
const READ_MAPS = ['play', 'serve', 'render', 'export', 'check', 'loadMap()'] as const;

const COLOR_MODES = ['truecolor', '256', '16', 'ascii'] as const;
const PERCENT = { steps: [25, 50, 75, 100, 125, 150, 200, 300], unit: '%' } as const;

/** The first part of the table: the settings, in the order of the menu. */
// biome-ignore format: each row keeps its facts on one line and its help on the next, so that it reads as a table.
export const SETTING_OPTIONS = [
  { name: 'preset', type: choice(Object.keys(PRESETS) as Preset[]), default: 'wasd', in: [], setting: { label: 'Keyboard' },
    help: 'Which keys walk and turn.' },
  { name: 'sticky', type: boolean, default: false, in: [], setting: { label: 'Sticky keys' },
    help: 'Keep walking until you press back, and keep attacking until you press attack again.' },
  { name: 'turnSpeed', type: number(10, 400), default: 100, in: [], setting: { label: 'Turn speed', ...PERCENT },
    help: 'How fast the keys turn, in percent.' },
  { name: 'mouse', type: boolean, default: false, in: [...PLAY, 'join'], setting: { label: 'Mouse look' },
    help: 'The mouse turns the view, and the letters that turned it step sideways.' },
  { name: 'mouseSpeed', type: number(10, 400), default: 100, in: [], setting: { label: 'Mouse speed', ...PERCENT },
    help: 'How far the mouse turns, in percent.' },
  { name: 'invertLook', type: boolean, default: false, in: [], setting: { label: 'Invert looking' },
    help: 'Swap looking up and down, for the mouse, touch and the keyboard.' },
  { name: 'fov', type: number(10, 170), default: DEFAULT_FOV, in: [...PLAY, 'join', ...RENDER, 'replay'], argument: 'deg',
    setting: { label: 'Field of view', steps: [50, 60, DEFAULT_FOV, 75, 80, 90, 100, 110], unit: '°' },
    help: 'How wide the view is, in degrees.' },
  { name: 'colors', type: choice(['auto', ...COLOR_MODES]), default: 'auto', in: [...PLAY, 'join'], argument: 'mode', setting: { label: 'Colours' },
    help: 'How many colours to use. With auto, the terminal is asked.' },
  { name: 'detail', type: choice([...DETAIL_NAMES, 'pixels', 'best']), default: 'half', in: [...PLAY, 'join', ...SERVE], setting: { label: 'Detail' },
    help: 'How fine the picture is. The finest (best) is whatever this terminal can draw.' },
  { name: 'minimap', type: choice(['lit', 'plan', 'off']), default: 'lit', in: [], setting: { label: 'Minimap' },
    help: 'The map in the corner: tinted by lamps, in plain colours, or none.' },
  { name: 'crosshair', type: boolean, default: false, in: [], setting: { label: 'Crosshair' },
    help: 'A mark in the middle of the view.' },
  { name: 'flashing', type: boolean, default: true, in: [], setting: { label: 'Flashing' },
    help: 'Wounds redden the view, and flames flicker.' },
  { name: 'sound', type: boolean, default: false, in: [...PLAY, 'join', 'replay'], setting: { label: 'Sound' },
    help: 'Play sound effects and music.' },
  { name: 'music', type: number(0, 200), default: 100, in: [], setting: { label: 'Music', steps: [0, 25, 50, 75, 100, 150, 200], unit: '%' },
    help: 'How loud music is while sound is on, in percent.' },
  { name: 'difficulty', type: choice(DIFFICULTIES), default: 'normal', in: GAMES, argument: 'name', setting: { label: 'Difficulty' },
    help: 'How much damage players and monsters do.' },
] as const satisfies readonly OptionRow[];

/**
 * The whole table. It is marked as pure so that the bundler leaves it out of the quick start of `raycast-term FILE`
 * and of the web pages, which need only the settings.
 */
// biome-ignore format: each row keeps its facts on one line and its help on the next, so that it reads as a table.
export const OPTIONS = /* @__PURE__ */ (() => [
  ...SETTING_OPTIONS,

  // The game.
  { name: 'game', type: text, in: ['play', 'serve', 'render', 'export', 'check', 'replay'], argument: 'file',
    help: "Run this TypeScript or JavaScript file, which defines a game's map and rules." },
  { name: 'seed', type: integer(0, 0xffffffff), default: 0, in: [...GAMES, 'render', 'export', 'generate', 'generateMap()'], argument: 'n',
    help: 'The seed for everything random.' },
  { name: 'peaceful', type: boolean, in: GAMES,
    help: 'Leave the monsters out.' },
  { name: 'mode', type: choice(MODES), in: [...SERVE, 'play()', 'createGame()'],
    help: 'Play together or against each other. By default the map decides.' },
  { name: 'at', type: place, in: [...PLAY, ...RENDER, 'createGame()'], argument: 'x,y,deg[,z[,pitch]]',
    help: 'Where to stand, and which way to face: 0 is east and 90 is south.' },
  { name: 'recorded', type: boolean, in: ['createGame()'],
    help: 'Record the game, for its recording() method.' },

  // Playing.
  { name: 'flat', type: boolean, in: [...PLAY, 'join', ...RENDER, 'replay'],
    help: 'Plain colours, with no textures or lamps.' },
  { name: 'fps', type: number(1, 1000), default: 60, in: [...PLAY, 'join', ...SERVE], argument: 'n',
    help: 'The maximum frame rate for each player.' },
  { name: 'quality', type: choice(['auto', 'exact']), default: 'auto', in: [...PLAY, 'join'],
    help: 'With exact, colours are never approximated to save bytes.' },
  { name: 'continue', type: boolean, in: PLAY, conflicts: ['at', 'peaceful'],
    help: 'Resume the last saved run.' },
  { name: 'record', type: text, in: PLAY, argument: 'file',
    help: 'Record the game to this file, for replay.' },
  { name: 'save', type: text, in: PLAY, argument: 'file',
    help: 'The file in which Ctrl-S saves a built world.' },
  { name: 'watch', type: boolean, in: ['play', 'play()'],
    help: 'Load the map again whenever its file is saved.' },
  { name: 'state', type: text, in: ['play()'],
    help: "A folder for the player's runs, records and settings. Without it, nothing is kept." },

  // Serving.
  { name: 'host', type: text, default: '127.0.0.1', in: SERVE, argument: 'address',
    help: 'The address to listen on. 0.0.0.0 or :: lets other machines join.' },
  { name: 'port', type: integer(0, 65_535), default: 2222, in: SERVE, argument: 'n',
    help: 'The port for SSH. 0 picks any free port.' },
  { name: 'web', type: integer(0, 65_535), in: SERVE, argument: 'port',
    help: 'Also let browsers join, on this port.' },
  { name: 'webUrl', type: text, in: SERVE, argument: 'url',
    help: "The page's address, if it has a name of its own or is behind TLS." },
  { name: 'state', type: text, in: SERVE, argument: 'folder',
    help: 'The folder in which rooms, places, names and bans are kept.' },
  { name: 'hostKey', type: text, in: SERVE, argument: 'file',
    help: "The file with the server's host key, created if it is missing. By default it is in ~/.local/state/raycast-term." },
  { name: 'authorizedKeys', type: text, in: SERVE, argument: 'file',
    help: "Admit only the SSH keys in this file, and those of the admins. By default anyone may join." },
  { name: 'admins', type: text, in: SERVE, argument: 'file',
    help: 'Let the SSH keys in this file use the admin commands, such as /kick, /ban and /undo.' },
  { name: 'proxyProtocol', type: boolean, in: SERVE,
    help: "Read each connection's address from a load balancer's PROXY header." },
  { name: 'trustProxy', type: text, in: SERVE, argument: 'addresses',
    help: 'Trust the X-Forwarded-For header from these addresses or ranges, separated by commas.' },
  { name: 'solo', type: boolean, in: SERVE,
    help: 'Give each player a world of their own.' },
  { name: 'compression', type: boolean, default: true, in: SERVE,
    help: 'Whether frames are compressed. Turning it off saves CPU time.' },
  { name: 'maxPlayers', type: integer(1, 1000), default: 100, in: SERVE, argument: 'n',
    help: 'The maximum number of players at once.' },
  { name: 'maxPerAddress', type: integer(1, 10_000), default: 48, in: SERVE, argument: 'n',
    help: 'The maximum number of connections from one address. The default allows for a class behind one router.' },
  { name: 'maxRooms', type: integer(0, 1000), default: 32, in: SERVE, argument: 'n',
    help: 'The maximum number of private rooms, empty ones included.' },
  { name: 'maxRoomsPerAddress', type: integer(1, 1000), default: 8, in: SERVE, argument: 'n',
    help: 'The maximum number of private rooms opened from one address.' },
  { name: 'idle', type: number(0.01, 1e6), default: 30, in: SERVE, argument: 'minutes',
    help: 'Disconnect a player who presses no key for this many minutes.' },

  { name: 'name', type: text, in: ['join'],
    help: 'The name to play under. By default it is your user name.' },

  // Frames and replays.
  { name: 'size', type: size(1, MAX_COLUMNS, MAX_ROWS), default: [80, 24], in: ['render'], argument: 'COLSxROWS',
    help: 'The size in cells.' },
  { name: 'columns', type: integer(1, MAX_COLUMNS), default: 80, in: ['renderFrame()'],
    help: 'The width in cells.' },
  { name: 'rows', type: integer(1, MAX_ROWS), default: 24, in: ['renderFrame()'],
    help: 'The height in cells.' },
  { name: 'colors', type: choice(COLOR_MODES), in: [...RENDER, 'replay', 'list'], argument: 'mode',
    help: 'How many colours to use. By default a frame or a file has truecolor, and a terminal what it can show.' },
  { name: 'detail', type: choice(DETAIL_NAMES), default: 'half', in: [...RENDER, 'replay'],
    help: 'The characters that the picture is made of.' },
  { name: 'viewOnly', type: boolean, in: RENDER,
    help: 'Leave out the minimap and every overlay.' },
  { name: 'minimap', type: choice(['pane', 'full', 'off']), default: 'pane', in: ['renderFrame()'],
    help: 'Whether the map is a pane in the corner, fills the frame, or is left out.' },
  { name: 'mapStyle', type: choice(['lit', 'plan']), default: 'lit', in: ['renderFrame()'],
    help: 'Whether the map is tinted by lamps and floors, or in plain colours.' },
  { name: 'aids', type: boolean, in: ['renderFrame()'],
    help: 'Add what play shows: the outline of the block aimed at, the bar of blocks, and the rings round a fishing line.' },
  { name: 'format', type: choice(['ansi', 'text', 'png']), in: ['render'],
    help: 'By default ansi, or png if --out ends in .png.' },
  { name: 'scale', type: integer(1, MAX_SCALE), default: 1, in: ['render'], argument: 'n',
    help: 'PNG pixels for each pixel of the view. Text shows from 4.' },
  { name: 'out', type: text, in: ['render', 'generate'], argument: 'file',
    help: 'Write to this file, and not to standard output.' },
  { name: 'json', type: boolean, in: ['replay'],
    help: 'Print how the game ends, as JSON, and show nothing.' },
  { name: 'out', type: text, in: ['replay'], argument: 'file',
    help: 'Write FILE.gif or FILE.cast.' },
  { name: 'from', type: number(0, 1e6), in: ['replay'], argument: 'seconds',
    help: 'Start at this time.' },
  { name: 'to', type: number(0, 1e6), in: ['replay'], argument: 'seconds',
    help: 'Stop at this time.' },
  { name: 'size', type: size(1, 500, 200), default: [120, 36], in: ['replay'], argument: 'COLSxROWS',
    help: 'The size of a GIF or a cast, in cells.' },
  { name: 'fps', type: number(1, 60), in: ['replay'], argument: 'n',
    help: 'Frames a second. By default a GIF has 12 (at most 50), a cast 30 and a terminal 60.' },
  { name: 'scale', type: integer(1, MAX_SCALE), default: 4, in: ['replay'], argument: 'n',
    help: 'GIF pixels for each pixel of the view. Text shows from 4, and is sharpest at 6.' },

  // Making maps and games.
  { name: 'size', type: size(9, 512, 512), default: [51, 31], in: ['generate'], argument: 'WxH',
    help: "The map's size in cells." },
  { name: 'width', type: integer(9, 512), default: 51, in: ['generateMap()'],
    help: "The map's width in cells." },
  { name: 'height', type: integer(9, 512), default: 31, in: ['generateMap()'],
    help: "The map's height in cells." },
  { name: 'project', type: boolean, in: ['new'],
    help: 'Write a whole game into that folder: a campaign, a rule in TypeScript, and tests.' },
  { name: 'json', type: boolean, in: ['check'],
    help: 'Print one line of JSON for each map.' },
  { name: 'out', type: text, in: ['export'], argument: 'file', required: true,
    help: 'The page to write.' },
  { name: 'root', type: text, in: ['export'], argument: 'folder',
    help: "Embed only files under this folder. By default it is that of the map, or of the game's file." },

  // Reading maps.
  { name: 'walls', type: text, in: READ_MAPS, argument: 'chars',
    help: "Treat exactly these characters, image colours or editor layers as walls." },
  { name: 'level', type: nameOrNumber, in: READ_MAPS, argument: 'name',
    help: 'Which level to open, in a file that has several. Give its name, or its number from 1.' },
  { name: 'cellWidth', type: integer(1, MAX_CELL_WIDTH), in: READ_MAPS, argument: 'n',
    help: 'The width of one cell of a plain grid, in characters.' },
  { name: 'floors', type: text, in: READ_MAPS, argument: 'file',
    help: "A spreadsheet map's floor CSV, if it is not found beside it." },
  { name: 'manifest', type: text, in: READ_MAPS, argument: 'file',
    help: "A spreadsheet map's texture manifest, if it is not found beside it." },
] as const satisfies readonly OptionRow[])();
