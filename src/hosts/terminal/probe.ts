import type { ColorMode } from '../../core/cells/cells.ts';
import type { CellStyle } from '../../core/cells/colors.ts';
import { type Color, luma } from '../../core/world/color.ts';
import { chosenBlocks, type Environment, isLinuxConsole, lookOf, mayBeScreen } from './environment.ts';
import type { Reply } from './input.ts';
import { byModel, byName, type Known, SCREEN } from './known.ts';
import { PLAIN, type Traits } from './traits.ts';

export const SYNCHRONIZED_OUTPUT = 2026;

const ASK_IDENTITY = '\x1b[>q\x1b[>c';
/** Sets a colour that no palette holds, and asks for it back. */
const ASK_TRUECOLOR = '\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m';
const ASK_BACKGROUND = '\x1b]11;?\x1b\\';
export const askMode = (mode: number): string => `\x1b[?${mode}$p`;

/** Each is written in the top left corner, and passed if it leaves the cursor this many columns on. */
const TRIALS = {
  /** Windows' console takes a vertical tab as a carriage return too. */
  verticalTab: ['  \v', 2],
  utf8: ['ÿ', 1],
  /** Their width is "ambiguous" in Unicode: terminals set up for East Asian text draw them in two columns. */
  narrow: ['·▀', 2],
  repeatsSpace: [' \x1b[2b', 3],
  /** tmux 3.3 repeats only ASCII. */
  repeatsBlock: ['▀\x1b[2b', 3],
} as const;
/** `silence` is passed if the second round's questions were not printed. */
type Trial = keyof typeof TRIALS | 'silence';

const tryOut = (text: string): string => `\x1b[H${text}\x1b[6n`;

/**
 * Finds out what a terminal can show, in two rounds of questions. The first has only control sequences, which any
 * terminal can skip, and text that the first frame covers. The second has strings, which some would print or pass on.
 */
export class Probe {
  /** Replaced whenever the picture must be drawn afresh. */
  look: CellStyle;
  /** Filled in place, for the encoder to read at each frame. */
  readonly traits: Traits = { ...PLAIN };
  private readonly env: Environment;
  private readonly colors?: ColorMode;
  /** The trials whose answers are still to come, in order. */
  private waiting: Trial[] = [];
  private readonly passed: Partial<Record<Trial, boolean>> = {};
  private name?: string;
  private model = '';
  private synchronized = false;
  private readBack = false;
  private background?: Color;

  /** `colors` overrides both the environment and the answers. */
  constructor(env: Environment, colors?: ColorMode) {
    this.env = env;
    this.colors = colors;
    this.look = lookOf(env, colors);
  }

  /** Whether to mark where frames begin and end. */
  get marksFrames(): boolean {
    return this.synchronized || this.known.synchronizes === true;
  }

  /** A terminal's own word counts for more than TERM, which may have been inherited. */
  private get known(): Known {
    const { env, name } = this;
    if (name !== undefined) return byName(name) ?? {};
    if (isLinuxConsole(env)) return { erases: true };
    return mayBeScreen(env) ? SCREEN : (byModel(this.model) ?? byName(env.TERM ?? '') ?? {});
  }

  firstRound(): string {
    const { blocks, colors } = lookOf(this.env, this.colors);
    const trials = (Object.keys(TRIALS) as (keyof typeof TRIALS)[]).filter(
      (trial) => (blocks !== 'none' && colors !== 'ascii') || /^[\0-~]*$/.test(TRIALS[trial][0]),
    );
    this.waiting = trials;
    return askMode(SYNCHRONIZED_OUTPUT) + ASK_IDENTITY + trials.map((trial) => tryOut(TRIALS[trial][0])).join('');
  }

  /** For when the first has been answered. Empty if there is nothing more to ask. */
  secondRound(): string {
    // GNU screen hands strings to the terminal around it, where they may stay on show.
    if (this.known === SCREEN || isLinuxConsole(this.env)) return '';
    const { colors } = this.look;
    const questions = colors === 'ascii' ? ASK_BACKGROUND : colors !== 'truecolor' && !this.colors ? ASK_TRUECOLOR : '';
    this.waiting = questions ? ['silence'] : [];
    return questions && tryOut(questions);
  }

  hear(reply: Reply): void {
    let spoilt = false;
    if (reply.type === 'cursor') {
      const trial = this.waiting.shift();
      if (trial === 'silence') spoilt = reply.column > 0;
      else if (trial) this.passed[trial] = reply.column === TRIALS[trial][1];
    } else if (reply.type === 'version') this.name = reply.name;
    else if (reply.type === 'model') this.model = reply.parameters;
    else if (reply.type === 'background') this.background = reply.color;
    else if (reply.type === 'mode' && reply.mode === SYNCHRONIZED_OUTPUT) this.synchronized = reply.supported;
    // xterm puts a colour space before the channels, and others leave it empty or out.
    else if (reply.type === 'style') this.readBack = /48[:;]2[:;](\d*:)?1[:;]2[:;]3(;|$)/.test(reply.parameters);

    const look = this.bestLook();
    if (spoilt || JSON.stringify(look) !== JSON.stringify(this.look)) this.look = look;
    Object.assign(this.traits, this.bestTraits());
  }

  private bestLook(): CellStyle {
    const { env, known, passed, background } = this;
    let { colors } = lookOf(env, this.colors);
    if (!this.colors && colors !== 'ascii') {
      if (known.truecolor || this.readBack) colors = 'truecolor';
      else if (known === SCREEN && colors === 'truecolor') colors = '256';
    }
    const look = lookOf(env, colors);
    if (colors === 'ascii' && background !== undefined) {
      return { colors, blocks: look.blocks, ...(luma(background) >= 128 && { lightBackground: true }) };
    }
    if (chosenBlocks(env)) return look;
    if (passed.utf8 === false) return { ...look, blocks: 'none' };
    if (passed.narrow === false) return { ...look, blocks: 'none', unicode: true };
    // Sixteen colours gain more from the stipple that goes with both blocks than hairlines cost them.
    return known.hairlines && look.blocks === 'both' && colors !== '16' ? { ...look, blocks: 'upper' } : look;
  }

  private bestTraits(): Traits {
    const { passed } = this;
    return {
      synchronized: this.synchronized,
      // Whatever reports its cursor is at least a VT220, or says in TERM that it is not.
      shifts: passed.verticalTab !== undefined && !/^(dumb|vt[15]\d)/.test(this.env.TERM ?? ''),
      verticalTab: passed.verticalTab === true,
      repeats: passed.repeatsBlock ? 'all' : passed.repeatsSpace ? 'ascii' : 'none',
      erases: this.known.erases === true,
    };
  }
}
