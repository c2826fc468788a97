// The built-in effects, as notes. A step is a millisecond.

const effect = (...voices: string[]): string => ['tempo 60 steps 1000 room 12', ...voices].join('\n');

// biome-ignore format: one row an effect
export const EFFECTS: Readonly<Record<string, string>> = {
  // Stone and wood: low noise, with a groan or a thud under it.
  door:     effect('noise volume 45: a#4>f#5:420', 'buzz volume 35: c2>g2:380'),
  locked:   effect('noise volume 50: c7>f#6:50 .:70 c7>f#6:50', 'reed volume 60: a2:90 .:30 e2:160'),
  secret:   effect('noise volume 40: a#3>e3:1000', 'reed volume 40: d4:110 g#4:110 b4:110 f5:110 d5:110 a5:450'),
  lift:     effect('buzz volume 45: a1>a2:700', 'noise volume 20: c4>f#4:700'),
  jump:     effect('reed volume 45: e3>b4:150'),
  break:    effect('noise volume 70: e7>e6:90', 'noise volume 60: .:60 c6>d4:180'),
  place:    effect('square volume 70: d3>d2:80', 'noise volume 40: c6>e5:40'),
  note:     effect('square volume 70: c4:600'),
  // Good things rise.
  pickup:   effect('square volume 40: g5:45 c6:45 e6:180'),
  key:      effect('reed volume 45: d5:75 a5:75 f#5:75 d6:380'),
  heal:     effect('square volume 40: c4>g4:160 .:60 g4>g5:260', 'square volume 40: .:110 e4>c5:160'),
  talk:     effect('reed volume 30: g4:55 b4:55 e4:55 a4:60'),
  prize:    effect('square volume 45: g4:90 c5:90 e5:90 d5:90 g5:420'),
  win:      effect('reed volume 45: g4:130 c5:130 e5:130 g5:130 f5:130 a5:130 c6:900', 'square volume 30: c3:390 f3:390 c3:900'),
  teleport: effect('square volume 40: g3>d7:320', 'reed volume 30: .:90 d4>a7:320', 'noise volume 15: e7>d9:400'),
  // Fighting: what happens to the player is louder and lower than what happens to a monster.
  swing:    effect('noise volume 60: c7>c9:150'),
  shoot:    effect('buzz volume 55: a6>g3:200', 'noise volume 30: g#8>e7:60'),
  hit:      effect('noise volume 70: d7>g#5:80', 'square volume 50: a3>a2:100'),
  clang:    effect('noise volume 60: c9>d8:40', 'square volume 40: e6>d#6:260', 'reed volume 30: a#6:200'),
  blast:    effect('noise volume 80: c6>c2:700', 'square volume 50: g2>c1:260'),
  alert:    effect('buzz volume 60: f2>f3:140', 'buzz volume 60: .:110 f3>g#2:260'),
  kill:     effect('noise volume 70: c7>g#3:380', 'reed volume 50: c4>g1:340'),
  hurt:     effect('reed volume 80: d3>d2:200', 'reed volume 50: d#3>d#2:200', 'noise volume 60: a#5>a#4:90'),
  death:    effect('noise volume 60: g#5>g#2:900', 'reed volume 60: g3:220 d#3:220 c3:220 f#2:900'),
  // Water, and a call to act at once.
  splash:   effect('square volume 30: d4>e5:70', 'noise volume 35: .:30 a#8>d7:380'),
  chirp:    effect('square volume 80: e5>e6:80 .:30 e5>g6:110', 'noise volume 30: e8>f#7:160'),
  // Guns: a crack, then the thump of the charge. The scatter gun is pumped afterwards.
  pistol:   effect('noise volume 80: c9>c7:45', 'noise volume 55: g6>c4:190', 'sine volume 70: a3>a1:90'),
  scatter:  effect('noise volume 80: g8>c6:90', 'noise volume 85: c6>c3:380', 'sine volume 90: e3>e1:200', 'noise volume 30: .:430 c7>g7:50 .:80 c8>e7:45'),
  empty:    effect('noise volume 80: e8:14 .:50 a7:22', 'square volume 35: e6:12 .:52 a5:18'),
  ammo:     effect('noise volume 45: c8:25 .:45 e8:25 .:45 g7>c8:60', 'reed volume 35: g4:30 .:40 g4:30 .:40 d5:110'),
  armour:   effect('anvil volume 60: g3:90 c4:200', 'square volume 35: c3:90 g3:90 c4:280'),
  smash:    effect('noise volume 80: c8>c6:130', 'sine volume 60: d3>d2:110', 'noise volume 40: .:110 g7:45 .:30 c7:50 .:40 e7:40 .:60 a6:70'),
  charge:   effect('buzz volume 75: c2>a2:450 a2>e2:350', 'reed volume 45: c#2>a#2:450 a#2>f2:350', 'noise volume 30: c5>c6:800', 'kick volume 45: .:300 x:170 x:150 x:130 x:120'),
  beep:     effect('flute volume 80: a5:130', 'sine volume 25: a5:60'),
  go:       effect('flute volume 70: a6:450', 'sine volume 40: a5:450'),
};
