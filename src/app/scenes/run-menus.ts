// The menus that end or restart a local run. `RunScene` chooses one, and supplies what its items do.

import type { Simulation } from '../../engine/sim/game.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import { timeOf } from '../../engine/ui/panels.ts';
import { summaryOf } from '../../game/descent/descent.ts';
import type { Floor } from '../../game/descent/names.ts';
import type { Checkpoint, LevelResult } from '../saves/saved-game.ts';
import type { Room } from '../session/room.ts';
import type { Session } from '../session/session.ts';
import { resultOf, totalsTable } from './ending.ts';
import { openMenu } from './menu.ts';

const nameOf = ({ key, name }: Checkpoint): string | undefined => (key === undefined ? name : `the ${key} key`);

/** An item that asks before it restarts the level. */
export function restartItem(session: Session, restart: () => void): MenuItem {
  const ask = (): void =>
    openMenu(session, (close) => ({
      title: 'Restart this level?',
      items: [
        { label: 'Restart', about: 'What you have explored and built stays.', choose: restart },
        { label: 'Cancel', choose: close },
      ],
    }));
  return { label: 'Restart level', about: 'Begin this level again.', choose: ask };
}

/** An item for each checkpoint, newest first. */
export function checkpointItems(checkpoints: readonly Checkpoint[], goBack: (to: Checkpoint) => void): MenuItem[] {
  return checkpoints.toReversed().map((checkpoint) => ({
    label: nameOf(checkpoint) ? `Back to ${nameOf(checkpoint)}` : 'Restart level',
    value: nameOf(checkpoint) && timeOf(checkpoint.ticks),
    choose: () => goBack(checkpoint),
  }));
}

export function descentOverMenu(game: Simulation, floor: Floor, descend: (seed: number) => void): () => Menu {
  const items = [
    { label: 'Descend again', about: 'The same floors, from the top.', choose: () => descend(floor.seed) },
    { label: 'New descent', about: 'Other floors.', choose: () => descend(Math.floor(Math.random() * 100_000)) },
  ];
  const menu = { title: `You died on floor ${floor.floor}`, lines: summaryOf(game.api, floor), items };
  return () => menu;
}

/** The end of a game of several levels. `earlier` are the results of the levels before the last. */
export function totalsMenu(
  session: Session,
  { game, map }: Room,
  earlier: readonly LevelResult[],
  playAgain: () => void,
): () => Menu {
  const title = `${map.campaign?.title ?? map.name}: the end`;
  const items = [{ label: 'Play again', choose: playAgain }];
  const results = [...earlier, resultOf(game)];
  return () => {
    const { columns, rows } = session.presenter;
    // The frame, the two items and the status line take the other rows.
    return { title, lines: totalsTable(results, game.score, columns - 4, rows - 5), items };
  };
}
