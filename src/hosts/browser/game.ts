// Runs the code of a game that was exported with `--game`, on the page's own engine.

import * as library from '../../api/core.ts';
import { type CheckedDefinition, type GameModule, runGameModule } from '../../app/game-definition.ts';

/** The page's policy forbids `eval`, so the code is run as a script element, which hands its function back. */
export function runGame(code: string): CheckedDefinition {
  const script: HTMLScriptElement & { run?: GameModule } = document.createElement('script');
  script.text = `document.currentScript.run = function (module, require, exports) {${code}\n}`;
  document.body.append(script);
  return runGameModule(script.run as GameModule, library);
}
