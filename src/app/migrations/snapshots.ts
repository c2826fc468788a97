// What a snapshot from an earlier release needs before it is played. Saved games and recordings hold snapshots too, so
// this is handed to the engine, which calls it for every snapshot that it reads.

import type { Content } from '../../engine/sim/content.ts';

/**
 * Up to 0.2, versus kept its scoreboard in the lines `place 0` to `place 4` of the HUD. It is now drawn from the players'
 * scores, so nothing would ever take those lines away.
 */
export const upgradeSnapshot: Content['upgrade'] = ({ mode, hud }) => {
  if (mode !== 'versus') return;
  for (const name of Object.keys(hud)) if (/^place [0-4]$/.test(name)) delete hud[name];
};
