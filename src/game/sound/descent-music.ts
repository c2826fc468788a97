// The music of the descent, as notes: one piece for the upper floors and one for the deep ones.

const descent = `
# G minor, at a brisk walk. The bass goes down a step at a time, and never arrives.
tempo 104 room 35
rest = .:8 |
tread = c2 . c c? . c g . |
down = tread+7*2 tread+5*2 tread+3*2 tread+2*2
aside = tread*2 tread-2*2 tread-4*2 tread-3 tread+2
lamp = (g4 bb d5 bb4 g5 d bb4 d5 |)*2 (f4 a c5 a4 f5 c a4 c5 |)*2 (eb4 g bb g eb5 bb4 g bb |)*2 (d4 f# a f# d5 a4 f# a |)*2
tune = d5:6 bb4:2 | g:4 a:2 bb:2 | c5:6 a4:2 | f:6 .:2 | bb:3 c5 bb4:2 g:2 | eb5:4 d:2 c:2 | d:4 a4:4 | f#:6 .:2 |
other = g5:3 f eb:2 c:2 | g4:4 c5:2 eb:2 | f:3 eb d:2 bb4:2 | f:4 bb:2 d5:2 | eb:3 db c:2 ab4:2 | c5:4 eb:4 | e:4 c#:4 | d:6 .:2 |
walls = g3,bb,d4:16 | f3,a,c4:16 | eb3,g,bb:16 | d3,f#,a:16 |
vault = g3,c4,eb:16 | f3,bb,d4:16 | eb3,ab,c4:16 | e3,a,c#4:8 | f#3,a,d4:8 |
bass volume 50: down*2 aside g2:16 f:16 eb:16 d:16 | down aside
marimba volume 34 pan -35: lamp*2 rest*8 lamp-12 lamp rest*8
flute volume 50 pan 25: rest*8 tune other rest*16 other
brass volume 44 pan 15: rest*32 tune-12 other-12
bell volume 34 pan 45: rest*24 d5:8 bb4:8 c5:8 a4:8 bb:8 g:8 a:8 f#:8 | rest*16
strings volume 27: rest*8 walls vault walls*2 vault
kick volume 42: (x . . . . x? . . |)*24 rest*8 (x . . . . x? . . |)*16
snare volume 24 pan 10: rest*16 (. . x? . . . x . |)*8 rest*8 (. . x? . . . x . |)*16
hat volume 24 pan 35: rest*4 (x? x)*80 | rest*8 (x? x)*64 |
`;

const depths = `
# On C sharp, seven beats to the bar, so that it limps. A heartbeat, and chords that share no key.
tempo 150 beats 7 steps 1 room 75
rest = .:7 |
limp = c#2:2 c#?:2 d:2 g1 | c#2:2 c#?:2 g:2 e |
sink = a1:2 a?:2 e2:2 c | a1:2 a?:2 c2:2 e | f:2 f?:2 c:2 ab1 | g:2 g?:2 d2:2 d |
cave = limp*2 sink
fog = c#3,g#,e4:28 | c3,a,e4:14 | c3,ab,f4:7 | d3,bb,g4:7 |
voice = g#4:4 a:3 | g#:2 e:2 g:3 | c#5:4 d:3 | c#:6 . | c:4 e:3 | b4:2 c5:2 a4:3 | ab:4 c5:3 | bb4:4 d5:3 |
glints = c#5 . g# . e . d | .:7 | c# . g# . c#6 . g5 | .:7 | e . a . c6 . b5 | .:7 | f . ab . c6 . . | d . bb5 . g . . |
bass volume 48: c#2:28 | sink cave*2 c#2:28 | a1:14 f2:7 g:7 | cave
strings volume 30: fog*3 fog+12 fog
kick volume 46: (x:0.6 x?:3.4 x:0.6 x?:2.4 |)*40
bell volume 30 pan -50: glints rest*16 glints-12 glints
organ volume 44 pan 25: rest*8 voice-12 rest*16 voice-12
flute volume 42 pan -15: rest*16 voice rest*8 voice+12
tom volume 34 pan 35: rest*8 (.:4 g3 g? e | .:5 c4? g3 |)*8 rest*8 (.:4 g3 g? e | .:5 c4? g3 |)*4
`;

export const DESCENT_MUSIC = { descent, depths };
