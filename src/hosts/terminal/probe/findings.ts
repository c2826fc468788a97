import type { Settings } from '../../../app/session/settings.ts';
import type { ColorMode } from '../../../engine/cells/cells.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import type { Detail } from '../../../engine/cells/picture.ts';
import type { TerminalFeatures } from '../output/encoder.ts';
import type { ImageProtocol } from '../output/graphics.ts';
import { KITTY } from '../output/kitty.ts';
import { cellStyleOf, chosenBlocks, type Environment, isLinuxConsole, mayBeScreen } from './environment.ts';
import { byModel, byName, isAtLeast, type KnownTerminal, LINUX_CONSOLE, SCREEN } from './known.ts';

export type Trial = 'verticalTab' | 'utf8' | 'narrow' | 'repeatsSpace' | 'repeatsBlock' | 'sextant' | 'octant';

/** How a picture is shown: in cells, or as an image. */
export type ShownDetail = Detail | 'pixels';
const FINEST_FIRST: readonly ShownDetail[] = ['pixels', 'octant', 'sextant', 'half'];

/** The first that the terminal supports is used. */
export const IMAGE_PROTOCOLS: readonly ImageProtocol[] = [KITTY];

/** What a terminal has answered so far, and what follows from that and its environment. */
export class Findings {
  readonly passed: Partial<Record<Trial, boolean>> = {};
  name?: string;
  model = '';
  synchronized = false;
  /** Whether a 24-bit colour was read back unchanged. */
  readBack = false;
  /** Whether it has answered an image query with OK. */
  acceptedImage = false;
  /** A cell's size in pixels. */
  cell?: { readonly width: number; readonly height: number };
  private readonly env: Environment;

  constructor(env: Environment) {
    this.env = env;
  }

  /** Which terminal this is. The name that it reports overrides TERM, which may have been inherited. */
  get known(): KnownTerminal {
    const { env, name } = this;
    if (name !== undefined) return byName(name) ?? {};
    if (isLinuxConsole(env)) return LINUX_CONSOLE;
    return mayBeScreen(env) ? SCREEN : (byModel(this.model) ?? byName(env.TERM ?? '') ?? {});
  }

  get imageProtocol(): ImageProtocol | undefined {
    return IMAGE_PROTOCOLS.find((protocol) => protocol.isSupported(this));
  }

  /** Whether each image would be written to a disk: `avoidably` if a hint prevents that. */
  get cachesImages(): 'no' | 'avoidably' | 'always' {
    const since = this.known.transientImages;
    return !since ? 'no' : isAtLeast(this.version ?? '0', since) ? 'avoidably' : 'always';
  }

  private get version(): string | undefined {
    return (this.name === undefined ? this.known.model?.exec(this.model) : /[ (]([\d.]+)/.exec(this.name))?.[1];
  }

  get features(): TerminalFeatures {
    const { passed } = this;
    return {
      synchronized: this.synchronized,
      // A terminal that reports its cursor is at least a VT220, or says in TERM that it is not.
      shifts: passed.verticalTab !== undefined && !/^(dumb|vt[15]\d)/.test(this.env.TERM ?? ''),
      verticalTab: passed.verticalTab === true,
      repeats: passed.repeatsBlock ? 'all' : passed.repeatsSpace ? 'ascii' : 'none',
      erases: this.known.erases === true,
    };
  }

  /** The colour mode and block characters to use. `chosen` overrides both the environment and the replies. */
  cellStyle(chosen?: ColorMode): CellStyle {
    const { env, known, passed } = this;
    let { colors } = cellStyleOf(env, chosen);
    if (!chosen && colors !== 'ascii') {
      if (known.truecolor || this.readBack || this.imageProtocol) colors = 'truecolor';
      else if (known === SCREEN && colors === 'truecolor') colors = '256';
    }
    const cellStyle = cellStyleOf(env, colors);
    if (chosenBlocks(env)) return cellStyle;
    if (passed.utf8 === false) return { ...cellStyle, blocks: 'none' };
    if (passed.narrow === false) return { ...cellStyle, blocks: 'none', unicode: true };
    // Sixteen colours gain more from the dithering that goes with both blocks than they lose to hairlines.
    return known.hairlines && cellStyle.blocks === 'both' && colors !== '16'
      ? { ...cellStyle, blocks: 'upper' }
      : cellStyle;
  }

  /** What was asked for, unless the terminal is known not to draw it. Otherwise the finest that it is known to draw. */
  detail(wanted: Settings['detail'], cellStyle: CellStyle): ShownDetail {
    if (wanted !== 'best' && this.draws(wanted, cellStyle) !== false) return wanted;
    const coarser = FINEST_FIRST.slice(wanted === 'best' ? 0 : FINEST_FIRST.indexOf(wanted));
    return coarser.find((detail) => this.draws(detail, cellStyle)) ?? 'half';
  }

  /**
   * Whether the terminal can show this detail, or undefined if that is unknown: no query says whether a font has a
   * glyph.
   */
  private draws(detail: ShownDetail, { colors, blocks }: CellStyle): boolean | undefined {
    if (detail === 'half' || detail === 'ascii') return true;
    if (detail === 'pixels') return this.imageProtocol !== undefined && colors === 'truecolor';
    const { known, version } = this;
    if (colors === 'ascii' || blocks !== 'both' || known === LINUX_CONSOLE || this.passed[detail] === false)
      return false;
    const since = known[detail];
    if (!version || !since) return undefined;
    // A player who has set RAYCAST_TERM_BLOCKS may have a font with the glyphs that the terminal lacks.
    return isAtLeast(version, since) || (chosenBlocks(this.env) ? undefined : false);
  }
}
