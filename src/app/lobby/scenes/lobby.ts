import { clip, widthOf } from '../../../engine/cells/glyphs.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../../engine/input/events.ts';
import { makeViewer } from '../../../engine/sim/sight.ts';
import { blank } from '../../../engine/ui/draw.ts';
import { drawNews } from '../../../engine/ui/hud.ts';
import type { Menu, MenuItem } from '../../../engine/ui/menu.ts';
import { shownName } from '../../../engine/ui/panels.ts';
import { Screen } from '../../../engine/ui/screen.ts';
import { MenuScene, openMenu } from '../../scenes/menu.ts';
import type { Scene } from '../../session/scene.ts';
import { speak } from '../chat.ts';
import type { Lobby } from '../lobby.ts';
import type { OnlinePlayer } from '../online-player.ts';
import { ROOMS_PER_ACCOUNT } from '../room-list.ts';
import type { ServerRoom } from '../server-room.ts';
import { ChatScene, withKeysAndSettings } from './chat.ts';
import { LineScene } from './line.ts';
import { OnlinePlayScene } from './online-play.ts';
import { WhoScene, whoRows } from './who.ts';

/** The most columns that a room's list of names takes. */
const NAMES_WIDTH = 30;

/** The rooms and who is in each, over a still view of the one that is selected. */
export class LobbyScene extends MenuScene {
  readonly opaque = true;
  private readonly lobby: Lobby;
  private readonly player: OnlinePlayer;
  private readonly screen = new Screen({ viewOnly: true });

  /** A client that draws for itself calls `withKeysAndSettings` with its own session. */
  constructor(lobby: Lobby, player: OnlinePlayer, isForClient = false) {
    const build = (): Menu =>
      isForClient ? menuOf(lobby, player) : withKeysAndSettings(player.session, menuOf(lobby, player));
    super(player.session, build, { escape: ['quit', () => player.session.end()] });
    this.lobby = lobby;
    this.player = player;
  }

  opened(): void {
    this.lobby.arrive(this.player);
  }

  closed(): void {
    this.lobby.depart(this.player);
  }

  override input(event: UserEvent): void {
    const { lobby, player, session } = this;
    const control = event.type === 'key' && isPress(event) && session.keymap.find(event);
    if (control === 'chat') session.open(new ChatScene(session, player.history, (text) => speak(lobby, player, text)));
    else if (control === 'who') session.open(new WhoScene(session, () => whoRows(lobby, player)));
    else super.input(event);
  }

  override draw(picture: Picture): void {
    const rooms = this.lobby.rooms.public;
    const { live: room } = rooms[Math.min(this.selected, rooms.length - 1)];
    if (room) this.screen.draw(picture, room.game, makeViewer(room.game, room.map.start), { minimap: 'off' }, 0);
    else blank(picture);
    super.draw(picture);
    drawNews(picture, this.session.notices.lines, picture.columns);
  }
}

/** `ann, bob +3`. */
function namesOf(players: readonly OnlinePlayer[]): string {
  const names = players.map(({ name }) => name);
  const text = (shown: number): string =>
    `${names.slice(0, shown).join(', ')}${shown < names.length ? ` +${names.length - shown}` : ''}`;
  let shown = Math.min(names.length, NAMES_WIDTH / 3);
  while (shown > 1 && widthOf(text(shown)) > NAMES_WIDTH) shown--;
  return text(shown) || 'empty';
}

function menuOf(lobby: Lobby, player: OnlinePlayer): Menu {
  const { session } = player;
  const { rooms, options } = lobby;
  const roomItem = (room: ServerRoom): MenuItem => ({
    label: clip(room.title, 36),
    value: options.solo ? '' : namesOf(lobby.within(room)),
    choose: () => lobby.enter(player, room),
  });
  const ownItem = (room: ServerRoom): MenuItem => ({
    ...roomItem(room),
    label: `${clip(room.title, 29)} ${room.info.code}`,
    remove: () => askToClose(lobby, player, room),
  });
  const together = [
    ...lobby.roomsOf(player).map(ownItem),
    { label: 'Open a private room…', choose: () => chooseMap(lobby, player) },
    { label: 'Join with a code…', choose: () => askForCode(lobby, player) },
  ];
  const others = lobby.within().filter((other) => other !== player);
  return {
    title: 'Lobby',
    lines: [`You are ${session.name}. ${others.length > 0 ? `Also here: ${namesOf(others)}.` : ''}`],
    items: [...rooms.public.map(roomItem), ...(options.solo ? [] : together)],
  };
}

/** Opens a private room, or returns why it cannot. */
function openPrivate(lobby: Lobby, player: OnlinePlayer, like: ServerRoom): ServerRoom | string {
  if (!player.maySpeak()) return 'Not so fast.';
  if (lobby.roomsOf(player).length >= ROOMS_PER_ACCOUNT)
    return `You have ${ROOMS_PER_ACCOUNT} private rooms already. Select one and press Del to close it.`;
  return lobby.rooms.openPrivate(like, player.account);
}

function chooseMap(lobby: Lobby, player: OnlinePlayer): void {
  const item = (like: ServerRoom, close: () => void): MenuItem => ({
    label: shownName(like.map.name),
    choose() {
      close();
      const room = openPrivate(lobby, player, like);
      if (typeof room === 'string') player.notify(room);
      else lobby.enter(player, room);
    },
  });
  openMenu(player.session, (close) => ({
    title: 'Open a private room',
    lines: ['Only those who have its code can come in.'],
    items: lobby.rooms.public.map((like) => item(like, close)),
  }));
}

function askToClose({ rooms }: Lobby, player: OnlinePlayer, room: ServerRoom): void {
  const closeRoom = (closeMenu: () => void): void => {
    closeMenu();
    if (!rooms.find(room.info.id)) return;
    if (room.size > 0) player.notify('Somebody is in that room.');
    else if (room.built && !rooms.canBackUp)
      player.notify('The server has no space to keep what was built, so the room stays open.');
    else rooms.close(room);
  };
  openMenu(player.session, (close) => ({
    title: `Close room ${room.info.code} for good?`,
    lines: [room.built ? 'What was built in it is kept in a backup on the server.' : 'Its game ends.'],
    items: [
      { label: 'Keep it', choose: close },
      { label: 'Close it', choose: () => closeRoom(close) },
    ],
  }));
}

function askForCode(lobby: Lobby, player: OnlinePlayer): void {
  const enter = (code: string): void => {
    const refusal = player.maySpeak() ? lobby.enterByCode(player, code) : 'Not so fast.';
    if (refusal) player.notify(refusal);
  };
  const keys = 'Enter joins, Esc goes back';
  player.session.open(new LineScene(player.session, { prompt: 'Code:', keys, longest: 12, enter }));
}

/** What a player sees in a room, or in the lobby if no room is given. */
export const sceneFor = (lobby: Lobby, player: OnlinePlayer, room?: ServerRoom): Scene =>
  room ? new OnlinePlayScene(lobby, player, room) : new LobbyScene(lobby, player);
