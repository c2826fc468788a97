import { expect, it } from 'vitest';
import { browse, PLAYING, ssh, startServer } from './support.ts';

const quiz = {
  id: 'quiz',
  keys: { quiz: 'z' },
  on(event, game) {
    if (event.type === 'key') game.ask(event.player, { id: 'q', text: 'Which door?', choices: ['Left', 'Right'] });
    if (event.type === 'answer') game.memory('picks', {})[event.player] = event.choice;
  },
  draw: (game, player, ui) => ui.text(1, 0, `Pick ${game.memory('picks')?.[player.id] ?? 'none'}`, { anchor: 'left' }),
};

it("gives each player a rule's keys, questions and widgets, over SSH and on a page", async () => {
  const server = await startServer({ rules: [quiz], web: 0 });
  const [ann, bob] = [ssh(server.port, 'ann'), await browse(server.url, 'bob')];
  await Promise.all([ann.sees(PLAYING), bob.sees('Pick none')]);
  ann.type('z');
  await ann.sees('Which door?');
  ann.type('2');
  await ann.sees('Pick 1');
  expect(bob.text()).toContain('Pick none');
  expect(bob.text()).not.toContain('Which door?');
  bob.press('z');
  await bob.sees('Which door?');
  bob.press('1');
  await bob.sees('Pick 0');
  expect(ann.emulator.text).toContain('Pick 1');
});
