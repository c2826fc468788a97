// Questions to players, and their answers.

import type { Question } from '../entities.ts';
import type { Simulation } from '../game.ts';
import type { PlayerState } from '../player.ts';
import { emit, markChanged, nextSerial, writable } from './change.ts';

/** The most questions that one player can have, including the one on the screen. */
export const MAX_QUESTIONS = 16;

/** The open question, and then those that wait for it to be answered. */
export const questionsOf = ({ question, laterQuestions = [] }: PlayerState): Question[] =>
  question ? [question, ...laterQuestions] : [];

function setQuestions(game: Simulation, player: PlayerState, [first, ...later]: readonly Question[]): void {
  writable(player).question = first;
  writable(player).laterQuestions = later.length > 0 ? later : undefined;
  markChanged(game);
}

/** Adds a question, or replaces the one with its id. Returns false if the player has too many. */
export function ask(game: Simulation, player: PlayerState, asked: Omit<Question, 'serial'>): boolean {
  const questions = questionsOf(player);
  const index = questions.findIndex(({ id }) => id === asked.id);
  if (index >= 0) questions[index] = { ...asked, serial: questions[index].serial };
  else if (questions.length < MAX_QUESTIONS) questions.push({ ...asked, serial: nextSerial(game) });
  else return false;
  setQuestions(game, player, questions);
  return true;
}

/** Cancels a question, with no event. */
export function withdraw(game: Simulation, player: PlayerState, id: string): void {
  const questions = questionsOf(player);
  const others = questions.filter((question) => question.id !== id);
  if (others.length < questions.length) setQuestions(game, player, others);
}

/** The least and the greatest answer that a question can have. */
export const answerRange = ({ choices, digits }: Question): [low: number, high: number] =>
  digits === undefined ? [0, choices.length - 1] : [-1, Number('9'.repeat(digits))];

/** Answers the player's open question. An answer that it cannot have is ignored, since it may come from a network. */
export function answer(game: Simulation, player: PlayerState, choice: number): void {
  const { question } = player;
  if (!question) return;
  const [low, high] = answerRange(question);
  if (!(Number.isInteger(choice) && choice >= low && choice <= high)) return;
  withdraw(game, player, question.id);
  emit(game, { type: 'answer', player: player.id, id: question.id, choice });
}
