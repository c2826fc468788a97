// The question box: some text, and under it numbered choices or a keypad.

import { pad, widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Keymap } from '../input/bindings.ts';
import type { Question } from '../sim/entities.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { clamp } from '../world/math.ts';
import { DIM, GOLD, INK, outline, PAPER, write } from './draw.ts';

/** In columns, inside the frame. */
const MAX_WIDTH = 60;
const MIN_WIDTH = 20;
/** What a choice's sign and number take, as in `> 1. `. */
const INDENT = 5;
/** The rows that choices keep, when the text is long. */
const MIN_CHOICE_ROWS = 4;
export const KEYPAD = [
  ['1', '2', '3'],
  ['4', '5', '6'],
  ['7', '8', '9'],
  ['backspace', '0', 'escape'],
];
const KEY_LABELS: Readonly<Record<string, string>> = { backspace: '[Del]', escape: '[Esc]' };
const KEY_WIDTH = 6;

/** How far a player has got with a question. None of it is part of the game. */
export interface QuestionState {
  /** Text that does not fit is shown in pages, and the last has the choices. */
  page: number;
  selected: number;
  /** The digits typed on a keypad. */
  typed: string;
}

/** A part of one row that can be clicked: a choice by its index, or a key by its name. */
export interface QuestionButton {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly value: number | string;
}

export interface QuestionLayout {
  /** Whether there is more text to come before the choices. */
  readonly hasMore: boolean;
  readonly buttons: readonly QuestionButton[];
}

/** The question to show a player. The dead keep theirs until they are back. */
export const openQuestion = (game: Simulation, player: PlayerState): Question | undefined =>
  game.outcome === 'playing' && player.health > 0 ? player.question : undefined;

/** Draws a question just above the status line, where it leaves the speaker's face clear. */
export function drawQuestion(
  picture: Picture,
  { title = '', text, choices, digits }: Question,
  keymap: Keymap,
  { page, selected, typed }: QuestionState = { page: 0, selected: 0, typed: '' },
): QuestionLayout {
  const paragraphs = keymap.fillKeys(text).trim().split(/\r?\n/);
  const labels = choices.map((choice) => keymap.fillKeys(choice));
  const widths = [widthOf(title) + 2, ...paragraphs.map(widthOf), ...labels.map((label) => widthOf(label) + INDENT)];
  const width = Math.min(Math.max(MIN_WIDTH, ...widths), MAX_WIDTH, picture.columns - 4);
  const lines = paragraphs.flatMap((paragraph) => wrapText(paragraph, width));
  const choiceLines = labels.flatMap((label, index) =>
    wrapText(label, width - INDENT).map((line, part) => ({ index, line, isFirst: part === 0 })),
  );

  const room = picture.rows - 3;
  const wanted = digits === undefined ? choiceLines.length : KEYPAD.length + 1;
  const lastPageRoom = room - (digits === undefined ? Math.min(wanted, MIN_CHOICE_ROWS) : wanted);
  let shown = lines;
  for (let turned = 0; turned < page && shown.length > lastPageRoom; turned++)
    shown = shown.slice(pageLength(shown, room));
  const hasMore = shown.length > lastPageRoom;
  if (hasMore) shown = shown.slice(0, pageLength(shown, room));
  const below = hasMore ? 1 : Math.min(wanted, room - shown.length);
  if (shown.length + below < room) shown = [...shown, ''];

  const height = shown.length + below;
  const [left, top] = [((picture.columns - width) >> 1) - 1, picture.rows - 2 - height];
  const put = (row: number, line: string, fg = INK, bg = PAPER): void =>
    void write(picture, left, row, ` ${pad(line, width)} `, fg, bg);
  outline(picture, left - 1, top - 1, width + 4, height + 2, title);
  for (const [i, line] of shown.entries()) put(top + i, line);
  const first = top + shown.length;
  const buttons: QuestionButton[] = [];
  if (hasMore) put(first, 'more ↓'.padStart(width), GOLD);
  else if (digits === undefined) {
    // The list scrolls just far enough to show the selected choice, and the start of the next.
    const end = choiceLines.findLastIndex(({ index }) => index === selected) + 2;
    const begin = choiceLines.findIndex(({ index }) => index === selected);
    const start = clamp(Math.min(end - below, begin), 0, wanted - below);
    for (const [i, { index, line, isFirst }] of choiceLines.slice(start, start + below).entries()) {
      const isSelected = index === selected;
      const number = isFirst ? `${isSelected ? '>' : ' '}${`${index + 1}. `.padStart(INDENT - 1)}` : '';
      put(first + i, number.padEnd(INDENT) + line, isSelected ? PAPER : INK, isSelected ? GOLD : PAPER);
      buttons.push({ column: left, row: first + i, width: width + 2, value: index });
    }
    if (start > 0) write(picture, left + width + 2, first, '↑', GOLD);
    if (start + below < wanted) write(picture, left + width + 2, first + below - 1, '↓', GOLD);
  } else {
    const display = [...typed.padEnd(digits, '_')].join(' ');
    put(first, ' '.repeat((width - display.length) >> 1) + display, GOLD);
    for (const [i, keys] of KEYPAD.entries()) {
      const row = first + 1 + i;
      put(row, '');
      for (const [j, key] of keys.entries()) {
        const column = left + 1 + ((width - 3 * KEY_WIDTH + 1) >> 1) + j * KEY_WIDTH;
        write(picture, column, row, KEY_LABELS[key] ?? `[ ${key} ]`, key in KEY_LABELS ? DIM : INK);
        buttons.push({ column, row, width: KEY_WIDTH, value: key });
      }
    }
  }
  return { hasMore, buttons };
}

/** The lines of a page that is not the last. It leaves one, so that the choices never stand without their question. */
const pageLength = (lines: readonly string[], room: number): number => Math.min(room - 1, lines.length - 1);
