// The script of a page that has a map and no code. It leaves out the library, which only a game's code imports.

import { startPage } from './main.ts';

startPage();
