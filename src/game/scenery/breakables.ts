// Props that break or explode, and the debris that they and monsters leave.

import { art, type Game, hash, isPlayer, type Rule, type Sprite, type Thing } from 'raycast-term/core';
import { slide } from '../weapons/knockback.ts';
import { combatOf } from '../weapons/legend.ts';
import { FUSE } from '../weapons/shots.ts';

const { sketch } = art;

const PIECES = 4;
/** Past this many pieces, the oldest go, so that a world that never ends does not fill up. */
const MAX_PIECES = 160;
/** Cells that a piece slides: at least the first, and up to the second more. */
const SCATTER = [0.35, 0.7];

const keg = (): Sprite =>
  sketch(0.6, [
    '......B3......',
    '...rRRRrrrm...',
    '..rRRrRrrmrm..',
    '..sSwSSsssdd..',
    '.rRRRrYyrmrmm.',
    '.rRRRYYyyormm.',
    '.rRRYYkkyyomm.',
    '.rRRYYkkyyomm.',
    '.rRYYYyyyyoom.',
    '.rRYYYkkyyoom.',
    '.sSwSSSsssddd.',
    '.rRRRrRrrmrmm.',
    '..rRRrRrrmrm..',
    '...rRrRrrmm...',
  ]);

const DEBRIS: Readonly<Record<string, readonly string[]>> = {
  bone: ['ww..........', 'wSww......ww', '..SSww..wwSs', '....SSwwSs..', '.wS...Ss..wS'],
  cloth: ['....pp......', '..pppvv..pp.', '.ppvvvvppvvv', 'pvv..vvvv.vv'],
  metal: ['...w........', '..wSs....Sw.', '.wSSsd..SSsd', 'sSssddy.ssdd'],
  slime: ['....GG......', '..GGggg..Gg.', '.Gggggff.ggf', 'ggfffffgffff'],
  wood: ['.........BB.', 'BB.....BBbn.', 'bBBB.BBbn...', '.nbbBBbn.Bbn', '...nnbbn.bnn'],
};

export const breakables: Rule = {
  id: 'builtin:breakables',
  kinds: {
    'powder-keg': {
      name: 'powder keg',
      health: 10,
      breakable: true,
      blast: 2.5,
      damage: 90,
      knockback: 2,
      debris: 'wood',
    },
  },
  legend: { debris: { type: 'text', choices: Object.keys(DEBRIS), needs: ['health'] } },
  sprites: {
    'powder-keg': keg,
    ...Object.fromEntries(Object.entries(DEBRIS).map(([name, rows]) => [`debris-${name}`, () => sketch(0.26, rows)])),
  },
  on(event, game) {
    const thing = event.type === 'death' && game.find(event.target);
    if (!thing || isPlayer(thing)) return;
    scatterDebris(game, thing);
    // Waking it lets it explode, and be cleared away once every rule has heard of its death.
    if (thing.traits.breakable) game.update(thing.id, { awake: true });
  },
  eachThing(game, thing) {
    const { traits, health, since } = thing;
    if (!traits.breakable || health > 0 || (combatOf(thing).blast && game.ticks - since < FUSE)) return;
    game.sound('smash', thing);
    game.remove(thing.id);
  },
};

function scatterDebris(game: Game, { id, x, y, z, traits }: Thing): void {
  const { debris } = traits as { debris?: string };
  if (!debris) return;
  const pieces = game.memory<number[]>(breakables.id, []);
  for (let i = 0; i < PIECES; i++) {
    const piece = game.spawn({ name: 'debris', sprite: `debris-${debris}` }, { x, y, z });
    slide(game, piece, (360 * (i + hash(id, i))) / PIECES, SCATTER[0] + SCATTER[1] * hash(i, id));
    pieces.push(piece);
  }
  for (const old of pieces.splice(0, Math.max(pieces.length - MAX_PIECES, 0))) game.remove(old);
}
