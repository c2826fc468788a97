import { fromFile, toFile } from '../../app/saves/saved-games.ts';
import { describeFault } from '../../app/saves/stored-json.ts';
import type { Home } from '../../app/session/home.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';

/** Far above a save with a page's 50 MB of map files in it. */
const MAX_FILE_BYTES = 256 << 20;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function chooseFile(chosen: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json' });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

/** The menu's items to download the run as a file, and to load one. `play` is given the run that has been loaded. */
export function saveFileItems(home: Home, play: (run: ReturnType<Home['load']>) => void): MenuItem[] {
  const { playing } = home;
  const load = async (file: File): Promise<void> => {
    const text = file.size > MAX_FILE_BYTES ? undefined : await file.text();
    home.attempt(() => {
      try {
        if (text === undefined) throw new Error(`it is over the limit of ${MAX_FILE_BYTES >> 20} MB`);
        play(home.load(fromFile(text)));
      } catch (error) {
        throw new Error(`${file.name} cannot be opened as a save: ${describeFault(error)}`);
      }
    });
  };
  const items = [{ label: 'Load a save…', about: 'From a file that you downloaded.', choose: () => chooseFile(load) }];
  if (!playing) return items;
  const save = (): void => download(`${playing.slot.id}.json`, toFile(playing.toSavedGame()));
  return [{ label: 'Download this run', about: 'As a file, to keep or to load elsewhere.', choose: save }, ...items];
}
