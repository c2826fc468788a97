import { expect, test } from 'vitest';
import { CONTENT, loadMap, parseMap } from '../../src/app/content.ts';
import { MessageReader } from '../../src/app/net/protocol.ts';
import { withRules } from '../../src/engine/maps/content.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { soundOf, spriteOf } from '../../src/engine/sim/map.ts';
import { remembers } from '../../src/engine/sim/vision.ts';
import { Random } from '../../src/engine/world/random.ts';
import { makeTexture, OPAQUE } from '../../src/engine/world/texture.ts';
import { GRID, HALL, named, YARD } from '../server/lobby-support.ts';
import { openServer } from './support.ts';

/** All that a server has sent to a client, as text. */
function everythingSent({ wire }) {
  const reader = new MessageReader();
  const messages = wire.received.map((part) => reader.read(part));
  return messages.map((each) => (each instanceof Uint8Array ? Buffer.from(each) : JSON.stringify(each))).join('\n');
}

test('the lobby, a private room, its code, chat and the list of players', () => {
  const { connect, run, join, lobby } = openServer({ maps: [HALL, YARD] });
  const [ann, bob, eve] = [connect('ann'), connect('bob', { keys: { chat: ['y'] } }), connect('eve')];
  const click = (client, label: string) => {
    run(20);
    client.text();
    client.click(label);
    run(20);
  };
  run(20);
  expect(bob.text()).toMatch(/Also here: ann, eve.*Press Y to talk/s);
  click(ann, 'Open a private room');
  click(ann, 'Yard');
  const { code } = lobby.find('ann').room.info;
  expect([ann.drawn.game.map.name, ann.client.roomLink]).toEqual(['Yard', `http://server/?room=${code}`]);
  click(bob, 'Join with a code');
  bob.type(code.toLowerCase());
  run(20);
  expect(ann.drawn.game.players.map(({ name }) => name)).toEqual(['ann', 'bob']);

  const overSsh = join('cy', { key: 'SHA256:the-key' });
  overSsh.say(`/join ${code}`);
  overSsh.say('hello {key:use}');
  bob.press('y');
  bob.type('hi there');
  run(10);
  expect(overSsh.heard()).toBe('bob: hi there');
  expect(ann.client.history.slice(-2)).toMatchObject([{ from: 'cy', text: 'hello {key:use}' }, { from: 'bob' }]);
  eve.press('v');
  eve.text();
  run(10);
  expect(eve.text()).toMatch(/Who is here: 4.*ann +Yard \(private\)/s);
  eve.press('x');
  click(eve, 'Hall');
  expect(eve.drawn.game.map.name).toBe('Hall');
  for (const secret of [code, 'the-key', '203.0.113.7', 'device-of']) expect(everythingSent(eve)).not.toContain(secret);
  expect(everythingSent(ann)).toContain(code);

  ann.press('p');
  click(ann, 'Lobby');
  expect(ann.text()).toContain(code);
});

test('a rule’s kinds, sprites, sounds and widgets arrive as data, and its code and memory do not', () => {
  const texels = Int32Array.from({ length: 16 }, (_, i) => OPAQUE | (i * 0x0f0f0f));
  const texture = makeTexture([{ width: 4, height: 4, texels }]);
  const rule = {
    id: 'drones',
    password: 'swordfish',
    sprites: { drone: () => ({ size: 0.5, texture: () => texture }) },
    sounds: { hum: 'harp: c4 e4' },
    kinds: { drone: { health: 20, think: (game, { id, x }) => x < 9 && game.update(id, { x: x + 0.0625 }) } },
    tick(game) {
      game.memory('notes', { combination: 'open sesame' });
      if (game.ticks === 30) game.sound('hum', game.players[0]);
    },
    draw: (_game, player, ui) => ui.text(2, 8, `Battery of ${player.name}`),
  };
  const text = `+++\nangle = 0\n[legend]\nd = { thing = "drone" }\n+++\n${GRID.replace('@...', '@..d')}`;
  const { connect, run } = openServer({ maps: [parseMap(text, {}, undefined, withRules(CONTENT, [rule]))] });
  const [ann, bob] = [connect('ann'), connect('bob')];
  run(120);
  const { game } = ann.drawn;
  expect(game.entities).toMatchObject([{ kind: 'drone', x: 9, health: 20 }]);
  expect(spriteOf(game, 'drone').texture('walk', 3).texels).toEqual(texture.texels);
  expect([soundOf(game, 'hum').data, ann.wire.events]).toMatchObject(['harp: c4 e4', [{ sound: 'hum' }]]);
  expect([ann.text(), bob.text()]).toEqual(['ann', 'bob'].map((name) => expect.stringContaining(`Battery of ${name}`)));
  for (const secret of ['swordfish', 'sesame', 'game.update', 'of bob'])
    expect(everythingSent(ann)).not.toContain(secret);
});

test('a rule’s key and its question work from a client, and only that player is asked', () => {
  const answers = [];
  const rule = {
    id: 'radio',
    keys: { radio: 'r' },
    on(event, game) {
      if (event.type === 'key') game.ask(event.player, { id: 'call', text: 'Call the tower?', choices: ['No', 'Yes'] });
      if (event.type === 'answer') answers.push([event.id, event.choice]);
    },
  };
  const { connect, run } = openServer({ rules: { rules: [rule] } });
  const [ann, bob] = [connect('ann', { delay: () => 6 }), connect('bob')];
  run(30);
  ann.press('r');
  run(90);
  expect(ann.text()).toContain('Call the tower?');
  ann.click('Yes');
  run(90);
  expect(answers).toEqual([['call', 1]]);
  expect(ann.text() + everythingSent(bob)).not.toContain('Call the tower?');
});

test('a large map waits for a slow link, goes in parts, and loses no update meanwhile', () => {
  const random = new Random(1);
  const row = () => Array.from({ length: 500 }, () => '.123456'[Math.floor(7 * random.next())]).join('');
  const { connect, run } = openServer({
    maps: [parseMap([`@${row().slice(1)}`, ...Array.from({ length: 499 }, row)].join('\n'))],
  });
  const ann = connect('ann', { bufferedAmount: 1e6 });
  run(30);
  ann.real.game.api.setHud('goal', 'Find the way out');
  run(30);
  const waiting = ann.wire.received.length;
  ann.wire.channel.bufferedAmount = 0;
  run(10);
  const sizes = ann.wire.received.map(({ length }) => length);
  expect([waiting, Math.max(...sizes), ann.drawn.game.map.width]).toEqual([0, 16 * 1024 + 1, 500]);
  expect(ann.text()).toContain('Find the way out');
});

test('a field that the protocol has never heard of arrives, and goes again', () => {
  const { connect, run } = openServer();
  const [ann, bob] = [connect('ann'), connect('bob')];
  run(10);
  const seen = () => [ann.drawn.game.weather, ann.drawn.player.hat, bob.drawn.game.players[1].hat];
  ann.real.game.weather = { rain: [0.1] };
  ann.real.player.hat = 'red';
  run(10);
  expect(seen()).toEqual([{ rain: [0.1] }, 'red', 'red']);
  ann.real.game.weather = ann.real.player.hat = undefined;
  run(10);
  expect(seen()).toEqual([undefined, undefined, undefined]);
});

test('a client falls, comes back, wins, and goes on to the next level with its weapon’s sprite', () => {
  const gun =
    'tools = ["gun"]\ncarry = ["tools"]\n[legend]\ng = { tool = "gun", sprite = "gem", weapon = { hand = "gun.xpm" } }';
  const files = memoryFiles({
    'gun.xpm': '/* XPM */\nstatic char *gun[] = {\n"1 1 1 1",\n"a c #123456",\n"a"\n};',
    'one.txt': `+++\nname = "One"\nangle = 0\nnext = "two.txt"\n${gun}\nx = { thing = "exit" }\n+++\n#####\n#@.x#\n#####`,
    'two.txt': `+++\nname = "Two"\n+++\n${GRID}`,
  });
  const { connect, run } = openServer({ maps: [loadMap('one.txt', {}, files)] });
  const ann = connect('ann', { delay: () => 4 });
  run(20);
  ann.real.game.api.hurt(ann.real.player.id, 1000);
  run(20);
  expect(ann.text()).toContain('You have fallen');
  run(200);
  ann.hold('w');
  run(150);
  ann.release('w');
  expect(ann.text()).toContain('One: finished');
  ann.press(' ');
  run(40);
  expect([ann.drawn.game.map.name, ann.drawn.player.x]).toEqual(['Two', ann.real.player.x]);
  expect(ann.text()).not.toContain('finished');
  expect(spriteOf(ann.drawn.game, 'gun.xpm').texture('stand', 0).mean).toBe(0x123456);
});

test('a client that loses its link keeps trying, and comes back to its place and its explored map', () => {
  const long = named('Long', '', ['#'.repeat(60), `#@${'.'.repeat(57)}#`, '#'.repeat(60)].join('\n'));
  const { connect, run } = openServer({ maps: [long] });
  const ann = connect('ann');
  run(10);
  ann.hold('w');
  run(500);
  ann.release('w');
  run(20);
  const { x } = ann.drawn.player;
  ann.wire.isDown = true;
  ann.wire.cut();
  run(60 * 120);
  expect(ann.text()).toContain('The link is lost');
  ann.wire.isDown = false;
  run(200);
  expect([x > 20, ann.drawn.player.x, remembers(ann.drawn.player.vision, 1, 1)]).toEqual([true, x, true]);
  expect(ann.text()).not.toContain('The link is lost');
});

test('a client at rest in a quiet room draws no new frames', () => {
  const { connect, run } = openServer();
  const ann = connect('ann');
  run(600);
  const { revision } = ann.session;
  run(120);
  expect(ann.session.revision).toBe(revision);
});

test.each([
  ['{', 'it is not JSON'],
  ['null', 'type must be one of'],
  ['{"type":"input","seen":0,"intents":[{"x":5}]}', 'unknown field "x"'],
  ['{"type":"input","seen":0,"intents":[{"lag":5}]}', 'unknown field "lag"'],
  ['{"type":"input","seen":0,"intents":[{"turn":0.5}]}', 'turn must be a whole number'],
  ['{"type":"input","seen":0,"intents":[{},{},{},{}]}', 'a list of 0 to 3 items'],
  ['{"type":"say","text":7}', 'say.text must be text'],
])('the message %s ends its own connection, with the reason', (text, reason) => {
  const { connect, run, lobby } = openServer();
  const [, eve] = [connect('ann'), connect('eve', { columns: 200 })];
  run(10);
  eve.wire.remote.receive(text);
  run(10);
  expect(eve.text().replace(/[│\s]+/g, ' ')).toContain('a damaged message');
  expect(eve.session.top.build().lines[0]).toContain(reason);
  expect([...lobby.players].map(({ name }) => name)).toEqual(['ann']);
});

test('a flood of requests ends its connection', () => {
  const { connect, run } = openServer();
  const eve = connect('eve');
  run(10);
  for (let n = 0; n < 51; n++) eve.client.send({ type: 'who' });
  run(10);
  expect(eve.text()).toContain('too many messages');
});

test('control codes from a server never reach the screen', () => {
  const { connect, run } = openServer();
  const ann = connect('ann');
  run(10);
  ann.wire.remote.notify('\x1b]0;title\x07\x9b2J');
  run(10);
  expect(ann.text()).toContain('?]0;title??2J');
});
