// Versus pads the names on its scoreboard by their length. It cannot use their width in columns, which changes with the
// version of Unicode, because its lines are state and must be the same everywhere. So they are lined up as they are drawn.

import { pad, widthOf } from '../cells/glyphs.ts';
import type { Game } from '../sim/game.ts';

/** Each line ends in a score of this many characters. */
const SCORE = 4;

/** The game as it is to be shown: with the scores in one column, if its scoreboard is up. */
export function withAlignedScores(game: Game): Game {
  if (game.mode !== 'versus' || !game.hud['place 0']) return game;
  const rows = Object.entries(game.hud)
    .filter(([id]) => /^place \d$/.test(id))
    .map(([id, line]) => ({ id, name: line.slice(0, -SCORE), score: line.slice(-SCORE) }));
  const width = Math.max(...rows.flatMap(({ name }) => [name.length, widthOf(name.trimEnd())]));
  const hud = { ...game.hud };
  for (const { id, name, score } of rows) hud[id] = pad(name.trimEnd(), width) + score;
  return { ...game, hud };
}
