import type { Settings } from '../../../app/session/settings.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import type { TerminalReply } from '../input/events.ts';
import { BASIC_FEATURES, type TerminalFeatures } from '../output/encoder.ts';
import type { Environment } from './environment.ts';
import { Findings, IMAGE_PROTOCOLS, type ShownDetail, type Trial } from './findings.ts';

export const SYNCHRONIZED_OUTPUT = 2026;

const ASK_IDENTITY = '\x1b[>q\x1b[>c';
/** Sets a colour that no palette holds, and asks for it back. */
const ASK_TRUECOLOR = '\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m';
const ASK_IMAGES = IMAGE_PROTOCOLS.map(({ query = '' }) => query).join('');
const ASK_CELL_SIZE = '\x1b[16t';
export const askMode = (mode: number): string => `\x1b[?${mode}$p`;

/** Text to write in the top left corner, and the column that it should leave the cursor in. */
const TRIALS: Readonly<Record<Trial, readonly [string, number]>> = {
  // Windows' console takes a vertical tab as a carriage return too.
  verticalTab: ['  \v', 2],
  utf8: ['ÿ', 1],
  // Their width is "ambiguous" in Unicode: terminals set up for East Asian text draw them in two columns.
  narrow: ['·▀', 2],
  repeatsSpace: [' \x1b[2b', 3],
  // tmux 3.3 repeats only ASCII.
  repeatsBlock: ['▀\x1b[2b', 3],
  // tmux and mosh drop the characters that their C library does not know.
  sextant: ['\u{1fb00}', 1],
  octant: ['\u{1cd00}', 1],
};

/** Erases what the trials wrote, since the first frame may take a moment. */
const WIPE_TRIALS = '\x1b[H\x1b[K';

const tryOut = (text: string): string => `\x1b[H${text}\x1b[6n`;

export type DisplayChoices = Pick<Settings, 'colors' | 'detail'>;

/**
 * Finds out what a terminal can show, in rounds of queries. The first has only control sequences, which any terminal
 * can skip, and text that the first frame covers. Control strings (DCS, OSC, APC), which some would print or pass on,
 * wait until the terminal has said what it is, and are sent only if the player's choices need their answer.
 */
export class Probe {
  /** The colour mode and block characters. It is replaced by a new object whenever the picture must be repainted. */
  cellStyle: CellStyle;
  detail: ShownDetail = 'half';
  /** Filled in place, for the encoder to read at each frame. */
  readonly features: TerminalFeatures = { ...BASIC_FEATURES };
  readonly findings: Findings;
  /** Whether to find out which details the terminal can draw even though the player has not chosen them. */
  triesEveryDetail = false;
  private choices: DisplayChoices;
  private readonly asked = new Set<string>();
  /** What each report of the cursor that is still to come will answer, in order. */
  private waiting: (Trial | 'strings')[] = [];
  /** Whether the first frame is still to cover what the trials write. */
  private covered = true;

  constructor(env: Environment, choices: DisplayChoices) {
    this.findings = new Findings(env);
    this.choices = choices;
    this.cellStyle = this.findings.cellStyle();
    this.update();
  }

  /** Whether to wrap each frame in the marks of synchronized output. */
  get marksFrames(): boolean {
    return this.findings.synchronized || this.findings.known.synchronizes === true;
  }

  choose(choices: DisplayChoices): void {
    this.choices = choices;
    this.update();
  }

  firstRound(): string {
    this.asked.clear();
    this.waiting = [];
    this.covered = true;
    return askMode(SYNCHRONIZED_OUTPUT) + ASK_IDENTITY + this.trials() + WIPE_TRIALS;
  }

  /** The next queries, once all earlier ones are answered. Empty if there is nothing more to ask. */
  nextRound(): string {
    this.covered = false;
    const { known } = this.findings;
    const { colors } = this.cellStyle;
    const wantsImages = ['pixels', 'best'].includes(this.detailToTry) && colors !== 'ascii' && !known.refusesImages;
    const strings = this.takeUnasked([
      this.choices.colors === 'auto' && (colors === '256' || colors === '16') && ASK_TRUECOLOR,
      wantsImages && ASK_IMAGES + ASK_CELL_SIZE,
    ]).join('');
    const trials = this.trials();
    if (!strings || known.refusesStrings) return trials;
    this.waiting.push('strings');
    return trials + tryOut(strings);
  }

  receive(reply: TerminalReply): void {
    const { findings } = this;
    if (reply.type === 'cursor') this.recordTrial(reply.column);
    else if (reply.type === 'version') findings.name = reply.name;
    else if (reply.type === 'model') findings.model = reply.parameters;
    else if (reply.type === 'cell') findings.cell = reply;
    else if (reply.type === 'image') findings.acceptedImage = reply.ok;
    else if (reply.type === 'mode' && reply.mode === SYNCHRONIZED_OUTPUT) findings.synchronized = reply.supported;
    // xterm puts a colour space before the channels, and others leave it empty or out.
    else if (reply.type === 'style') findings.readBack = /48[:;]2[:;](\d*:)?1[:;]2[:;]3(;|$)/.test(reply.parameters);
    this.update();
  }

  private get detailToTry(): DisplayChoices['detail'] {
    return this.triesEveryDetail ? 'best' : this.choices.detail;
  }

  /** Returns the queries that have not been sent yet, and marks them as sent. */
  private takeUnasked<T extends string>(queries: readonly (T | false)[]): T[] {
    const fresh = queries.filter((query): query is T => query !== false && !this.asked.has(query));
    for (const query of fresh) this.asked.add(query);
    return fresh;
  }

  private trials(): string {
    const unicode = this.cellStyle.colors !== 'ascii' && this.cellStyle.blocks !== 'none';
    const mosaics = unicode && !['half', 'ascii'].includes(this.detailToTry);
    const trials = this.takeUnasked<Trial>([
      'verticalTab',
      'repeatsSpace',
      ...(unicode ? (['utf8', 'narrow', 'repeatsBlock'] as const) : []),
      ...(mosaics ? (['sextant', 'octant'] as const) : []),
    ]);
    this.waiting.push(...trials);
    return trials.map((trial) => tryOut(TRIALS[trial][0])).join('');
  }

  private recordTrial(column: number): void {
    const trial = this.waiting.shift();
    if (trial && trial !== 'strings') this.findings.passed[trial] = column === TRIALS[trial][1];
    // Something was printed over the picture. A new style object makes the display repaint it.
    if (trial && !this.covered && column > 0) this.cellStyle = { ...this.cellStyle };
  }

  private update(): void {
    const { findings, choices } = this;
    const cellStyle = findings.cellStyle(choices.colors === 'auto' ? undefined : choices.colors);
    const detail = findings.detail(choices.detail, cellStyle);
    if (detail !== this.detail || JSON.stringify(cellStyle) !== JSON.stringify(this.cellStyle))
      this.cellStyle = cellStyle;
    this.detail = detail;
    Object.assign(this.features, findings.features);
  }
}
