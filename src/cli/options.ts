import { type Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../api/checks.ts';
import type { Place } from '../api/place.ts';
import type { ColorMode } from '../engine/cells/cells.ts';
import { DETAIL_NAMES } from '../engine/cells/picture.ts';

export interface ViewFlags {
  readonly at?: Place;
  readonly colors?: ColorMode;
  readonly fov?: number;
  readonly flat?: boolean;
  readonly seed?: number;
}

const toNumber = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

/** A parser for a flag that takes a number from `low` to `high`. */
export function numberIn(low: number, high: number, whole = false): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${whole ? 'whole ' : ''}number from ${low} to ${high}.`);
  };
}

export const integerIn = (low: number, high: number): ((text: string) => number) => numberIn(low, high, true);

export const parseSeed = integerIn(0, LIMITS.seed);

/** A parser for a flag such as `80x24`, with each side from `least` to its own most. */
export function sizeIn(least: number, mostWide: number, mostHigh: number): (text: string) => [number, number] {
  return (text) => {
    const [width, height] = (/^(\d+)[x×](\d+)$/i.exec(text.trim()) ?? []).slice(1).map(Number);
    if (width >= least && height >= least && width <= mostWide && height <= mostHigh) return [width, height];
    throw new InvalidArgumentError(
      `It must be two numbers with an x between, from ${least}x${least} to ${mostWide}x${mostHigh}.`,
    );
  };
}

function parsePlace(text: string): Place {
  const numbers = text.split(',').map(toNumber);
  if (numbers.length < 3 || numbers.length > 5 || !numbers.every(Number.isFinite)) {
    throw new InvalidArgumentError('It must be X,Y,DEG with an optional Z and PITCH, such as 4.5,2.5,90.');
  }
  const [x, y, angle, z, pitch] = numbers;
  return { x, y, angle, z, pitch };
}

export const colorsOption = (): Option =>
  new Option('--colors <mode>', 'how many colours to use').choices(['truecolor', '256', '16', 'ascii']);

export const detailOption = (choices: readonly string[] = DETAIL_NAMES): Option =>
  new Option('--detail <detail>', 'how fine the picture is (default: half)').choices(choices);

/** Adds the flags that say how to draw. */
export function addLookOptions(command: Command): Command {
  return command
    .addOption(colorsOption())
    .option('--fov <deg>', 'field of view (default: 67.4)', numberIn(...LIMITS.fov))
    .option('--flat', 'plain colours, with no textures or lamps');
}

/** Adds those, and the flags that say what to look at. */
export function addViewOptions(command: Command): Command {
  return addLookOptions(command)
    .option('--at <x,y,deg[,z[,pitch]]>', 'start here, facing this way (0 east, 90 south)', parsePlace)
    .option('--seed <n>', 'seed for everything random (default: 0)', parseSeed);
}
