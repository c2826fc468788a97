// The music of the title, the campaign's levels and the boss, as notes. In each piece all voices are of one length.

const title = `
# D minor, slow and broad. A flute gives the theme, and brass takes it up.
tempo 72 room 55
rest = .:8 |
minor = c3 g c4 eb g eb c g3 |
major = c3 g c4 e g e c g3 |
ripple = minor+2 major-2 major+5 major minor+2 major-2 minor-5 major-3
chords = d3,a,f4:8 | d3,bb,f4:8 | c3,a,f4:8 | c3,g,e4:8 | d3,a,f4:8 | d3,bb,f4:8 | d3,bb,g4:8 | c#3,a,e4:8 |
roots = d2:8 bb1:8 f2:8 c:8 d:8 bb1:8 g:8 a:8 |
theme = d5:3 a4 d5:2 e:2 | f:4 d:4 | c:3 a4 c5:2 f:2 | e:6 .:2 |
  d:3 a4 d5:2 e:2 | f:3 g f:2 d:2 | bb4:2 d5:2 g:2 f:2 | e:4 c#:4 |
answer = d5:2 f:2 bb:4 | a:3 g f:2 c:2 | d:2 g:2 bb:2 a g | a:6 f:2 |
  g:3 f d:4 | e:3 f g:4 | a:4 d:4 | c#:6 .:2 |
harp volume 42 pan -30: minor+2*2 major-2 major-3 ripple
  major-2 major+5 minor-5 minor+2 major-2 major (a2 e3 a d4 e d a3 e |) major-3 ripple
strings volume 30: d3,a:16 | d3,bb:8 | c#3,a:8 | chords
  d3,bb,f4:8 | c3,a,f4:8 | d3,bb,g4:8 | d3,a,f4:8 | d3,bb,f4:8 | e3,c4,g:8 | e3,a,d4:8 | e3,a,c#4:8 | chords
bass volume 32: rest*4 roots bb1:8 f2:8 g1:8 d2:8 bb1:8 c2:8 a1:16 | roots
flute volume 55 pan 20: rest*4 theme answer rest*8
brass volume 55 pan 10: rest*20 theme-12
bell volume 32 pan 45: d5:8 | a:8 | f:8 | e:8 | rest*16 a5:16 a:16 f:16 g:8 e:8 |
tom volume 40: rest*19 .:4 a3? a? a a | (d4:6 d? d? | d:8 |)*3 g3:8 | a:4 a:4 |
`;

const dungeon = `
# E Phrygian. Footsteps in the bass, and a tune that keeps looking over its shoulder.
tempo 88 room 45
rest = .:8 |
creep = e2 . e? . g . f . | e . e? . b1 . d2 . |
lower = c2 . c? . e . g . | b1 . b? . f2 . b1 . |
climb = a1 . a? . c2 . e . | f . f? . c . a1 . |
walk = creep*2 climb lower
tune = .:2 b4 c5 b4:2 g:2 | e:6 .:2 | .:2 b c5 d:2 c b4 | g:3 f e:4 |
  .:2 a b c5:2 e:2 | f:3 e c:4 | e:2 c:2 g4:2 a:2 | b:8 |
call = e5:6 f:2 | e:4 b4:4 | g5:6 f:2 | e:4 d:4 | c:6 e:2 | a:4 f:4 | g:4 e:4 | f:4 d:2 b4:2 |
air = e3,b:16 | e3,g,b:16 | e3,a,c4:8 | f3,a,c4:8 | e3,g,c4:8 | f3,b,d4:8 |
pulse = x:3 x? .:4 | x:3 x? .:2 g3 . |
bass volume 55: walk*3 e2:16 f:16 e:16 d:8 f:8 | walk
strings volume 28: e3,b:32 | e3,a:16 | e3,g:8 | f3,b:8 | air*2 e3,g,b:16 f3,a,c4:16 e3,g,b:16 d3,f,a:8 f3,a,c4:8 | air
harp volume 55 pan -35: rest*8 tune rest*8 (e4 b e5 b4 g5:4 | rest f4 c5 f c a:4 | rest) (e4 b e5 b4 g5:4 | rest)
  d4 a d5 a4 f5:4 | c:2 a4:2 f:4 | tune
flute volume 42 pan 30: rest*16 call rest*8 rest*4 e5:8 | a:8 | g:8 | f:8 |
tom volume 38 pan -10: pulse*12 rest*8 pulse*4
hat volume 25 pan 40: rest*16 (. . x? . . . x . |)*8 rest*8 (. . x? . . . x . |)*8
bell volume 30 pan 50: e4:32 | .:16 | .:8 f:8 | rest*16 b4:16 c5:16 b4:16 a:16 | rest*8
`;

const tower = `
# A Dorian, in a lilting six-eight. Every phrase climbs, and the middle is a step higher still.
tempo 66 beats 2 steps 3 room 45
rest = .:6 |
minor = c3 g c4 eb g c5 |
major = c3 g c4 e g c5 |
stairs = minor-3*2 major+2*2 major major-5 minor+4*2
landing = major*2 major+2*2 minor+4*2 major+5 major+7
tune = a4:2 b c5:2 d | e:5 . | d:2 e f#:2 g | a:3 f#:3 | g:2 e c:2 e | d:2 b4 g:2 b | e5:6 | .:6 |
again = a4:2 c5 e:2 a | g:2 e c:3 | d:2 f# a:2 b | a:3 d:3 | e:2 g c6:3 | b5:2 a g:2 d | e:3 g:2 f# | e:5 . |
view = g5:6 | e:3 g:3 | a:6 | f#:3 a:3 | b:6 | g:3 b:3 | c6:3 a5:3 | b:3 d6:3 |
wind = a3,e4:12 | a3,f#4:12 | g3,e4:6 | g3,d4:6 | g3,b,e4:12 |
high = g3,c4,e:12 | a3,d4,f#:12 | b3,e4,g:12 | c4,f,a:6 | b3,d4,g:6 |
roots = a1:12 d2:12 c:6 g1:6 e2:12 |
rising = c2:12 d:12 e:12 f:6 g:6 |
harp volume 42 pan -30: stairs*3 landing stairs*2 landing
flute volume 52 pan 25: rest*8 tune again view rest*8 again view
marimba volume 42 pan 40: rest*32 tune again-12 rest*8
strings volume 26: rest*8 wind*2 high rest*8 wind high
bass volume 32: roots*3 rising rest*8 roots rising
bell volume 28 pan -50: e5:12 f#:12 g:12 b:12 | rest*16 c5:12 d:12 e:12 f:6 g:6 | rest*16 c5:12 d:12 e:12 f:6 g:6 |
hat volume 22 pan 30: rest*16 (x . x? x? . x? |)*16 rest*8 (x . x? x? . x? |)*16
`;

const cistern = `
# F sharp minor, five beats to the bar. Drops of water, each with an echo from the far wall.
tempo 84 beats 5 room 85
rest = .:10 |
drops = c#5 . . f# . . g# . a . | . . e . . c# . . . . | d . . f# . . a . c#6 . | . . g#5 . . e . . . . |
drips = b4 . . d5 . . f# . c#6 . | . . a5 . . f# . . . . | c# . . g# . . b . g# . | . . f# . . f . . . . |
deep = f#3,c#4,f#:20 | d3,a,f#4:10 | e3,b,g#4:10 |
deeper = b2,f#3,d4:20 | c#3,g#,f#4:10 | c#3,g#,f4:10 |
song = c#5:6 b4:2 a:2 | g#:4 a:6 | f#:4 a:2 d5:4 | b4:8 .:2 | d5:6 c#:2 b4:2 | f#5:4 d:6 | c#:6 b4:4 | g#:8 .:2 |
flow = (f#3 c#4 f# g# a c#5 a4 g# f# c# |)*2 d3 a d4 e f# a f# e d a3 | e3 b e4 f# g# b g# f# e b3 |
ebb = (b2 f#3 b c#4 d f# d c# b3 f# |)*2 c#3 g# c#4 f# g# b g# f# c# g#3 | c#3 g# c#4 f g# b g# f c# g#3 |
roots = f#2:20 d:10 e:10 | b1:20 c#2:20 |
marimba volume 55 pan -45: drops drips drops drips rest*4 drips drops drips
marimba volume 20 pan 70: .:1.5 (c#5 . . f# . . g# . a . . . e . . c# . . . . d . . f# . . a . c#6 . . . g#5 . . e .:44)*3
  .:0.5 c#5 . . f# . . g# . a . . . e . . c# .:22 .:40
strings volume 27: (deep deeper)*4
flute volume 42 pan 15: rest*8 song rest*8 song
harp volume 36 pan 35: rest*16 (flow ebb)*2
bass volume 26: rest*8 roots*3
sine volume 22 pan -70: (.:17 c#6>c#7:0.2 .:15.8 f#6>f#7:0.2 .:6.8 |)*8
`;

const foundry = `
# C minor. Hammers, a bass like a conveyor belt, and brass for the furnace.
tempo 112 steps 4 room 22
rest = .:16 |
belt = c2 . c? c . c eb . c . c? c . g1 bb . |
plain = c2 . c? c . c g . c . c? c . c g . |
shift = belt*4 plain-4*2 plain-2 plain-5
heat = belt+5*2 belt*2 plain+1*2 plain-5*2
horns = c4:6 eb:2 g:8 | f#:2 g:2 eb:4 c:6 .:2 | c:6 eb:2 bb:8 | ab:2 g:2 f:4 g:6 .:2 |
  ab:6 g:2 eb:8 | c:4 eb:4 ab:8 | bb:6 ab:2 f:8 | g:8 d:4 b3:4 |
sparks = (f4 . ab . c5 . ab4 c5 . f . eb c . ab4 . |)*2 (eb4 . g . c5 . g4 c5 . eb . d c . g4 . |)*2
  (f4 . ab . db5 . ab4 db5 . f . eb db . ab4 . |)*2 d4 . g . b . g b . d5 . c b4 . g . | g5:4 f:4 d:4 b4:4 |
stabs = (c3,g:2 .:4 c3,g:2 .:8 |)*4 (ab2,eb3:2 .:4 ab2,eb3:2 .:8 |)*2 bb2,f3:2 .:4 bb2,f3:2 .:8 | g2,d3:8 .:8 |
stamp = x . . . . . x . x . . . . . . . |
back = (.:4 x .:7 x .:3 |)*7 .:4 x .:3 x? . x? x? x . x x |
bass volume 58: shift*2 heat c2:32 db:32 c:32 ab1:16 g:16 | shift heat
kick volume 55: stamp*24 (x .:15 |)*8 stamp*16
snare volume 38 pan 10: rest*8 back*2 rest*8 back*2
hat volume 28 pan 35: rest*4 (x . x? x?)*80 | rest*8 (x . x? x?)*64 |
anvil volume 40 pan -45: (.:4 x .:7 x . g3? . | .:4 c4 .:5 g3? . c4 .:3 |)*24
brass volume 55 pan 15: rest*8 horns rest*16 horns rest*8
brass volume 30 pan -25: stabs rest*24 stabs rest*8
lead volume 36 pan 25: rest*16 sparks rest*16 sparks
strings volume 34: rest*24 c3,g,eb4:32 db3,ab,f4:32 c3,g,eb4:32 c3,ab,eb4:16 b2,g3,d4:16 | rest*8
  f3,ab,c4:32 eb3,g,c4:32 f3,ab,db4:32 d3,g,b:32 |
noise volume 14 pan 60: (rest*3 .:8 c9>c8:8 |)*12
`;

const crown = `
# B minor, a slow procession in three. An organ on a mountain top, and one great bell.
tempo 80 beats 3 room 70
rest = .:6 |
nave = b3,d4,f#:6 | b3,d4,g:6 | a3,d4,f#:6 | a3,c#4,e:6 | g3,b,e4:6 | f#3,b,d4:6 | g3,c4,e:6 | f#3,a#,c#4:6 |
choir = g3,b,d4:6 | a3,c#4,e:6 | a3,d4,f#:12 | b3,e4,g:6 | b3,d4,f#:6 | b3,c#4,f#:6 | a#3,c#4,f#:6 |
pedal = b1:6 g:6 d2:6 a1:6 e2:6 b1:6 c2:6 f#:6 |
ascent = g1:6 a:6 d2:12 e:6 b1:6 f#2:12 |
hymn = f#4:4 b:2 | d5:3 c# b4:2 | a:4 f#:2 | e:6 | g:2 b:2 e5:2 | d:3 c# b4:2 | c5:4 g4:2 | f#:5 . |
praise = b4:2 d5:2 g:2 | e:4 c#:2 | f#:3 e d:2 | a:6 | g:3 f# e:2 | f#:2 d:2 b4:2 | c#5:6 | a#4:5 . |
snow = b4 d5 f# b f# d | b4 d5 g b g d | a4 d5 f# a f# d | a4 c#5 e a e c# |
  g4 b e5 g e b4 | f# b d5 f# d b4 | g c5 e g e c | f#4 a# c#5 f# c# a#4 |
march = (b3:4 b? b? | b:6 |)*3 c4:6 | f#3:2 f#:2 f#:2 |
organ volume 32: nave*2 choir rest*8 nave choir
organ volume 50: pedal*2 ascent rest*8 pedal ascent
brass volume 48 pan 20: rest*8 hymn praise-12 rest*8 hymn praise
flute volume 42 pan -20: rest*16 praise hymn+12 rest*16
strings volume 26: rest*24 nave nave+12 choir+12
harp volume 32 pan -45: rest*24 snow*2 rest*8
bell volume 48 pan 35: (b3:24 b:18 f#:6 |)*2 g3:24 b:12 f#:12 | rest*8 b3:24 b:18 f#:6 | g3:24 b:12 f#:12 |
tom volume 36: rest*8 march rest*16 march (g3:6 a:6 d4:12 e:6 b3:6 f#:6 f#:2 f#:2 f#:2 |)
`;

const boss = `
# D minor, fast, with a flat second that will not rest. The title's theme comes back on the organ.
tempo 152 room 28
rest = .:8 |
riff = d2! d d eb! d d f! eb | d! d d eb! d d c#! a1 |
drive = c2! c c c! c c c3! g2 |
chase = riff*2 drive-2*2 drive-5 drive-3
under = drive+2 drive-2 drive+5 drive drive+2 drive-2 drive-5 drive-3
attack = d5:3 a4:3 d5 eb | f:2 eb d c#:4 | d:3 f:3 a bb | a:2 g f eb:4 |
  d:3 f:3 bb:2 | a bb a g f:2 d:2 | g:3 bb:3 g:2 | a g f e c#:2 a4:2 |
theme = d5:3 a4 d5:2 e:2 | f:4 d:4 | c:3 a4 c5:2 f:2 | e:8 | d:3 a4 d5:2 e:2 | f:3 g f:2 d:2 | bb4:2 d5:2 g:2 f:2 | e:4 c#:4 |
chords = d3,a,f4:8 | d3,bb,f4:8 | c3,a,f4:8 | c3,g,e4:8 | d3,a,f4:8 | d3,bb,f4:8 | d3,bb,g4:8 | c#3,a,e4:8 |
blows = (d3,a:2 . eb3,bb:2 .:3 | d3,a:2 .:4 c#3,a:2 |)*2 (d3,bb:2 . d3,bb:2 .:3 |)*2 d3,g:6 .:2 | c#3,a:6 .:2 |
stalk = d4,f,ab:16 | eb4,gb,a:16 | e4,g,bb:16 | e4,a,c#5:16 |
kicks = (x . . x . . x . | x . . x . x . . |)*4
snares = (. . x . . . x . |)*7 . . x . x x?:0.5 x?:0.5 x x |
bass volume 58: chase*2 under d2:16 eb:16 e:16 a1:16 | chase under*2
kick volume 55: kicks*3 (x:8 |)*6 (x:2)*8 | kicks*3
snare volume 42 pan 10: snares*3 rest*7 (x?:0.5)*8 (x:0.5)*8 | snares*3
hat volume 28 pan 35: (x x?)*96 | rest*8 (x x?)*96 |
crash volume 40: (x:64 |)*7
brass volume 34 pan -30: blows*2 rest*16 blows rest*16
lead volume 44 pan 20: rest*8 attack rest*16 attack rest*8 theme+12
organ volume 62 pan -10: rest*16 theme rest*16 theme*2
strings volume 32: rest*16 chords stalk rest*8 chords*2
tom volume 42 pan -25: rest*24 (x . . x? . . g3 . | c4 . . x? . g3 g g |)*4 rest*24
`;

export const CAMPAIGN_MUSIC = { title, dungeon, tower, cistern, foundry, crown, boss };
