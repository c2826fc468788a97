// The chat commands that only admins may use. Each returns what to tell the admin, if anything.

import { clip } from '../../engine/cells/glyphs.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { firstLineOf } from '../../engine/world/text.ts';
import { openMenu } from '../scenes/menu.ts';
import { isVerified } from './accounts.ts';
import type { Lobby } from './lobby.ts';
import { foldName } from './names.ts';
import type { OnlinePlayer } from './online-player.ts';

const blocks = (count: number): string => `${count} block${count === 1 ? '' : 's'}`;

export function ban(lobby: Lobby, admin: OnlinePlayer, name: string, withAddress = false): string {
  const { accounts, options } = lobby;
  const account = lobby.find(name)?.account ?? accounts.lastSeen(name);
  if (!account) return `Nobody is called ${name}.`;
  const { key, device, network } = account.last;
  if (options.isAdmin(key)) return 'An admin cannot be banned.';
  const address = withAddress ? network : undefined;
  accounts.bans.push({ name: account.name, account: account.id, key, device, network: address, by: admin.name });
  lobby.log(`banned ${account.name} ${withAddress ? 'and the address' : 'at'} ${network} by ${admin.name}`);
  const hit = [...lobby.players].filter((each) => lobby.isBanned(each.account.id, each.connection));
  for (const { connection } of hit) connection.end(`banned by ${admin.name}`);
  const banned = `banned${options.persistent ? '' : ' until the server stops'}.`;
  if (withAddress)
    return `${account.name} and ${network} are ${banned} Disconnected: ${hit.map((each) => each.name).join(', ') || 'nobody'}.`;
  const advice = isVerified(account.last) ? '' : ' They have no SSH key, so only /ban-address stops another name.';
  return `${account.name} is ${banned}${advice}`;
}

export function unban({ accounts, log }: Lobby, admin: OnlinePlayer, name: string): string {
  const left = accounts.bans.filter((each) => foldName(each.name) !== foldName(name));
  if (left.length === accounts.bans.length) return `${name} is not banned.`;
  accounts.bans = left;
  log(`unbanned ${name} by ${admin.name}`);
  return `${name} may come back.`;
}

export function listBans({ accounts }: Lobby): string {
  const names = accounts.bans.map(({ name, network }) => (network ? `${name} (and ${network})` : name));
  return `Banned: ${[...new Set(names)].join(', ') || 'nobody'}.`;
}

export function releaseName(lobby: Lobby, admin: OnlinePlayer, name: string): string {
  const owner = lobby.accounts.ownerOf(name);
  if (!owner) return `Nobody owns the name ${name}.`;
  lobby.accounts.release(owner);
  const player = lobby.find(name);
  player?.rename(lobby.accounts.label(owner));
  player?.notify(`${admin.name} released your name. You are now a guest.`);
  lobby.log(`released the name ${owner.name} by ${admin.name}`);
  return `The name ${owner.name} goes to the next SSH key that asks for it.`;
}

export function showRooms(lobby: Lobby, admin: OnlinePlayer): string | undefined {
  const { rooms, accounts } = lobby;
  if (rooms.private.length === 0) return 'There are no private rooms.';
  openMenu(admin.session, (close) => ({
    title: 'Private rooms',
    lines: ['Choose one to go there. /close CODE closes one.'],
    items: [
      ...rooms.private.map(({ info: { code = '', owner = '', network }, map, size, built }) => ({
        label: `${code} ${clip(shownName(map.name), 24)}`,
        value: accounts.get(owner)?.name ?? 'a guest',
        about: `${size} playing, ${built ? 'has buildings' : 'nothing built'}${network ? `, opened from ${network}` : ''}`,
        choose() {
          close();
          lobby.enterByCode(admin, code);
        },
      })),
      { label: 'Back', choose: close },
    ],
  }));
  return undefined;
}

export function closeRoom(lobby: Lobby, admin: OnlinePlayer, code: string): string {
  const room = lobby.rooms.byCode(code);
  if (!room) return 'No room has that code.';
  for (const player of lobby.within(room)) {
    lobby.enter(player);
    player.notify(`${admin.name} closed the room.`);
  }
  lobby.rooms.close(room);
  lobby.log(`closed ${room.title} by ${admin.name}`);
  return `Room ${room.info.code} is closed.${room.built ? ' What was built is kept in a backup.' : ''}`;
}

/** Lists who has built in the admin's room, or those of them who have a name, and undoes the one that is chosen. */
export function showBuilders(lobby: Lobby, admin: OnlinePlayer, name: string): string | undefined {
  const { room } = admin;
  if (!room) return 'Go into a room to undo building there.';
  const builders = room.buildLog
    .builders()
    .map((each) => ({ ...each, name: lobby.accounts.get(each.id)?.name ?? each.name }))
    .filter((each) => !name || foldName(each.name) === foldName(name));
  if (builders.length === 0) return `Nothing that ${name || 'anyone'} built here is on record.`;
  const item = (builder: (typeof builders)[number], close: () => void): MenuItem => ({
    label: `Undo ${builder.name}`,
    value: blocks(builder.count),
    choose() {
      close();
      if (admin.room !== room || !lobby.options.isAdmin(admin.connection.key)) return;
      const what = `${blocks(room.undoBuilding(builder.id))} of ${builder.name}`;
      lobby.log(`undid ${what} in ${room.title} by ${admin.name}`);
      for (const each of lobby.within(room)) each.notify(`${admin.name} undid ${what}.`);
    },
  });
  openMenu(admin.session, (close) => ({
    title: 'Undo building',
    lines: ['What they placed goes, and what they broke comes back.'],
    items: [{ label: 'Cancel', choose: close }, ...builders.map((builder) => item(builder, close))],
  }));
  return undefined;
}

export function restartRoom(lobby: Lobby, admin: OnlinePlayer): string | undefined {
  const { room } = admin;
  if (!room) return 'Go into a room to restart it.';
  try {
    room.restart(lobby.options.reload?.(room.map));
  } catch (error) {
    return `The room goes on as it was. ${firstLineOf(error)}`;
  }
  lobby.log(`restarted ${room.title} by ${admin.name}`);
  for (const each of lobby.within(room)) each.notify(`${admin.name} restarted the room.`);
  return undefined;
}
