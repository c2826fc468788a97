import { expect, test } from 'vitest';
import { ServerFile } from '../../src/app/lobby/server-file.ts';
import { oldRooms, withOldServerFile } from '../../src/app/migrations/server-state.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { storedJson, storedText } from './support.ts';

test('the first save of a server.json of 0.2 keeps accounts and rooms that nobody has touched', async () => {
  const { people, bans, rooms } = storedJson('0.2.0/server/server.json');
  const store = memoryStore(new Map([['server.json', storedText('0.2.0/server/server.json')]]));
  for (const { id } of rooms) await store.write(`room-${id}.json`, '');
  const first = new ServerFile(withOldServerFile(store));
  await first.save(first.accounts, []);
  expect(JSON.parse(store.read('server.json'))).not.toHaveProperty('people');
  expect(new ServerFile(withOldServerFile(store)).accounts).toMatchObject({ people, bans });
  expect(oldRooms(store)).toEqual(rooms);
});
