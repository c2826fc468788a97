// The scenes of a client. They are those of local play and of the lobby, with the server at the other end of a link.

import type { Picture } from '../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import { blank } from '../../engine/ui/draw.ts';
import { drawNews } from '../../engine/ui/hud.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import type { Overlays } from '../../engine/ui/screen.ts';
import type { ChatLine } from '../lobby/online-player.ts';
import { ChatScene, withKeysAndSettings } from '../lobby/scenes/chat.ts';
import { WhoScene } from '../lobby/scenes/who.ts';
import { MenuScene, openMenu } from '../scenes/menu.ts';
import { openPause } from '../scenes/pause.ts';
import { PlayScene } from '../scenes/play.ts';
import type { Traffic } from '../session/presenter.ts';
import type { Session } from '../session/session.ts';
import type { ClientRoom } from './client-room.ts';
import type { ClientMessage, MenuData } from './protocol.ts';

/** What the scenes need of their client. */
export interface ServerView {
  readonly session: Session;
  readonly history: readonly ChatLine[];
  readonly bytesReceived: number;
  /** The link that brings a friend into the player's private room. */
  readonly roomLink?: string;
  /** The rows of the list of players. Reading them asks the server for new ones, now and then. */
  who(): readonly string[][];
  send(message: ClientMessage): void;
}

const socialCommands = (server: ServerView): Record<'chat' | 'who', () => void> => {
  const { session, history } = server;
  return {
    chat: () => session.open(new ChatScene(session, history, (text) => server.send({ type: 'say', text }))),
    who: () => session.open(new WhoScene(session, () => server.who())),
  };
};

/** A server's menu, whose items send their choice back. `chosen` is called first. */
export function menuFrom(server: ServerView, data: MenuData, menu: 'lobby' | 'menu', chosen?: () => void): Menu {
  const items = data.items.map(({ removable, label, value, about }, item) => {
    const answer = (remove: boolean) => (): void => {
      chosen?.();
      server.send({ type: 'choose', menu, item, label, remove });
    };
    return { label, value, about, choose: answer(false), remove: removable ? answer(true) : undefined };
  });
  return { ...data, items };
}

function inviteItems({ session, roomLink: link }: ServerView): MenuItem[] {
  const choose = (): void =>
    openMenu(session, () => ({
      title: 'Invite a friend',
      lines: ['Anyone who has this link can join the room.'],
      link,
      items: [],
    }));
  return link ? [{ label: 'Invite a friend…', about: 'A link to this room.', choose }] : [];
}

export class ClientPlayScene extends PlayScene<ClientRoom> {
  private readonly server: ServerView;

  constructor(server: ServerView, room: ClientRoom) {
    const { session } = server;
    const toLobby = {
      label: 'Lobby',
      about: 'Other rooms. Your place here is kept.',
      choose: () => server.send({ type: 'lobby' }),
    };
    const menu = (): void =>
      openPause(session, room.code ? `Room ${room.code}` : 'Menu', () => [...inviteItems(server), toLobby]);
    super(session, room, { commands: { ...socialCommands(server), menu } });
    this.server = server;
  }

  protected override get traffic(): Traffic {
    return { frames: this.session.presenter.frames, bytes: this.server.bytesReceived, roundTrip: this.room.roundTrip };
  }

  override drawWith(picture: Picture, clock: number, overlays: Partial<Overlays>): void {
    super.drawWith(picture, clock, { ...overlays, widgets: this.room.widgets });
  }
}

/** A menu with no game behind it. */
export class BareMenuScene extends MenuScene {
  readonly opaque = true;

  override draw(picture: Picture): void {
    blank(picture);
    super.draw(picture);
    drawNews(picture, this.session.notices.lines, picture.columns);
  }
}

export class ClientLobbyScene extends BareMenuScene {
  private readonly server: ServerView;

  constructor(server: ServerView, data: () => MenuData) {
    const { session } = server;
    const build = (): Menu => {
      const menu = menuFrom(server, data(), 'lobby');
      const { chat, who } = socialCommands(server);
      // Without a keyboard there is no other way to these from the lobby.
      const social =
        session.keymap.device === 'keyboard'
          ? []
          : [
              { label: 'Chat', choose: chat },
              { label: 'Who is here', choose: who },
            ];
      return withKeysAndSettings(session, { ...menu, items: [...menu.items, ...social] });
    };
    super(session, build, { escape: ['quit', () => session.quit()] });
    this.server = server;
  }

  override input(event: UserEvent): void {
    const control = event.type === 'key' && isPress(event) && this.session.keymap.find(event);
    if (control === 'chat' || control === 'who') socialCommands(this.server)[control]();
    else super.input(event);
  }
}
