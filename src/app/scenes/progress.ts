// The menus that show saved runs and records.

import type { MenuItem } from '../../engine/ui/menu.ts';
import { shownName, timeOf } from '../../engine/ui/panels.ts';
import { counted } from '../../engine/world/text.ts';
import { dailySeed } from '../content.ts';
import { oldRecordItems } from '../migrations/records.ts';
import type { Progress } from '../saves/progress.ts';
import type { ListedGame, SavedGames } from '../saves/saved-games.ts';
import type { Session } from '../session/session.ts';
import { openMenu } from './menu.ts';

/** Older saves stay where they are, and come into the list as newer ones go. */
const MAX_LISTED = 100;
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

function ago(time: number): string {
  const elapsed = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => elapsed >= length) ?? [];
  return unit && length ? `${counted(Math.floor(elapsed / length), unit)} ago` : 'just now';
}

export function saveItem({ summary, savedAt }: ListedGame, label: string, choose: () => void): MenuItem {
  if (!summary) return { label, about: 'A damaged save.', choose };
  const { ticks } = summary;
  const [title, level] = [summary.title, summary.level].map(shownName);
  const name = level === title ? title : `${title}: ${level}`;
  return { label, about: `${name} at ${timeOf(ticks)}, saved ${ago(savedAt)}.`, choose };
}

export function openSaves(
  session: Session,
  saves: SavedGames,
  runs: readonly ListedGame[],
  resume: (run: ListedGame) => void,
): void {
  let listed = runs.slice(0, MAX_LISTED);
  const forget = (run: ListedGame, close: () => void): void => {
    close();
    try {
      saves.remove(run.id);
      listed = listed.filter((each) => each !== run);
    } catch (error) {
      session.notifyProblem((error as Error).message);
    }
  };
  const item = (run: ListedGame): MenuItem => {
    const {
      label,
      about = '',
      choose,
    } = saveItem(run, shownName(run.summary?.title ?? 'Damaged save'), () => resume(run));
    const remove = (): void =>
      openMenu(session, (close) => ({
        title: 'Delete this run for good?',
        lines: [about],
        items: [
          { label: 'Keep it', choose: close },
          { label: 'Delete it', choose: () => forget(run, close) },
        ],
      }));
    return { label, about, choose, remove, value: run.summary && ago(run.savedAt) };
  };
  openMenu(session, () => ({ title: 'Saved runs', items: listed.map(item) }));
}

export function openRecords(session: Session, { records }: Progress): void {
  const { times = {}, depths = {}, tallies = {} } = records ?? {};
  const depth = (label: string, floor: number | undefined, about: string): MenuItem[] =>
    floor ? [{ label, value: `floor ${floor}`, about }] : [];
  const items: MenuItem[] = [
    ...Object.values(times).map(({ name, difficulty, ticks }) => ({
      label: difficulty === 'normal' ? name : `${name} (${difficulty})`,
      value: timeOf(ticks),
      about: 'Your best time.',
    })),
    ...depth('The descent', Math.max(0, ...Object.values(depths)), 'The deepest that you have been on one life.'),
    ...depth("Today's descent", depths[dailySeed()], 'Everyone has the same floors today.'),
    ...oldRecordItems(records),
    ...Object.entries(tallies).flatMap(([list, counts]) =>
      Object.entries(counts).map(([name, count]) => ({
        label: name.replace(/^an? /, '').replace(/^./, (first) => first.toUpperCase()),
        value: String(count),
        about: `${list}.`,
      })),
    ),
  ];
  const lines = items.length > 0 ? [] : ['', 'None yet. Finish a level, or go down the descent.'];
  openMenu(session, () => ({ title: 'Records', lines, items }));
}
