// The script of a page that was exported with `--game`. The game's code runs on the page's own engine.

import * as library from '../../api/core.ts';
import { type CheckedDefinition, type GameModule, ownGame, runGameModule } from '../../app/game-definition.ts';
import { startPage } from './main.ts';

/** The page's policy forbids `eval`, so the code is run as a script element, which hands its function back. */
function run(code: string): CheckedDefinition {
  const script: HTMLScriptElement & { run?: GameModule } = document.createElement('script');
  script.text = `document.currentScript.run = function (module, require, exports) {${code}\n}`;
  document.body.append(script);
  return runGameModule(script.run as GameModule, library);
}

startPage({ run, ownGame });
