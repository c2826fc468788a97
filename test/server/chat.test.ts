import { expect, test } from 'vitest';
import { codeOf, HALL, open, openPrivate, YARD } from './lobby-support.ts';

test('a code or a line of chat can be pasted, and elsewhere a paste does nothing', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [ann, bob] = [join('ann'), join('bob')];
  const paste = (text) => bob.session.input({ type: 'paste', text });
  openPrivate(ann);
  paste('t');
  bob.click('Join with a code');
  paste(`${codeOf(ann)} `);
  bob.press('enter', 't');
  paste('好'.repeat(300));
  bob.press('enter');
  expect(ann.heard()).toBe(`bob: ${'好'.repeat(200)}`);
});

test('chat is heard in its room only, in any script, as plain text of a limited length, and is kept a while', () => {
  const { join, run } = open({ maps: [HALL, YARD] });
  const [ann, bob, cy] = [join('ann'), join('bob'), join('cy')];
  for (const player of [ann, bob]) player.press('enter');
  const still = ann.state();
  ann.say('Привет, 世界! Wad\x1b[2J\u202e');
  expect(bob.text()).toContain('ann: Привет, 世界! Wad?[2J?');
  expect([cy.heard(), ann.state()]).toEqual([undefined, still]);
  ann.say('x'.repeat(500));
  expect(bob.heard()).toBe(`ann: ${'x'.repeat(200)}`);
  run(20 * 60);
  expect(bob.text()).not.toContain('Привет');
  bob.press('t');
  expect(bob.text()).toContain('Привет');
  bob.press('escape');
  expect(bob.session.running).toBe(true);
});

test('five lines may be said at once and then one each two seconds, and a muted player is not heard', () => {
  const { join, run } = open();
  const [ann, bob] = [join('ann'), join('bob')];
  for (let n = 1; n <= 6; n++) ann.say(`${n}`);
  expect([bob.heard(), ann.heard()]).toEqual(['ann: 5', expect.stringContaining('not sent')]);
  bob.say('/mute ANN');
  run(120);
  ann.say('7');
  expect([bob.heard(), ann.heard()]).toEqual(['You no longer hear ann.', 'ann: 7']);
  bob.say('/unmute ann');
  run(120);
  ann.say('8');
  expect(bob.heard()).toBe('ann: 8');
});

test('V lists players with their scores and round trips', () => {
  function tick(game) {
    const [attacker, victim] = game.players;
    if (victim?.health > 0) game.hurt(victim.id, 100, attacker.id);
  }
  const { join } = open({ rules: { respawn: true, rules: [{ id: 'blow', tick }] } });
  const [ann, bob] = [join('ann'), join('bob')];
  bob.session.presenter.roundTrip = 41.6;
  ann.press('v');
  expect(ann.text()).toMatch(/ann +Hall +0 +1 +0 +-.*bob +Hall +0 +0 +1 +42 ms/s);
});

test('only admins announce, kick and restart, and what a restart wipes is kept in a backup', async () => {
  const { join, lobby, saves } = open({ maps: [YARD] });
  const [bob, ann] = [join('bob', { key: 'b' }), join('ann', { key: 'admin' })];
  for (const line of ['/kick ann', '/announce x', '/ban ann', '/restart']) {
    bob.say(line);
    expect(bob.heard()).toBe('Only an admin may do that.');
  }
  ann.say('/announce Back at nine');
  expect(bob.heard()).toBe('*** Back at nine');
  bob.build();
  ann.say('/restart');
  await lobby.save();
  expect(bob.session.view.game.edits).toEqual([]);
  expect(saves.list()).toMatchObject([{ id: expect.stringMatching(/backup-1$/), summary: { built: true } }]);
  ann.say('/kick bob');
  expect(bob.connection.reason).toBe('kicked by ann');
  expect(join('bob', { key: 'b' }).session.running).toBe(true);
});
