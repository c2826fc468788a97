import { clip, widthOf } from '../../../engine/cells/glyphs.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../../engine/input/events.ts';
import { makeViewer } from '../../../engine/sim/player.ts';
import { blank } from '../../../engine/ui/draw.ts';
import { drawNews } from '../../../engine/ui/hud.ts';
import type { Menu, MenuItem } from '../../../engine/ui/menu.ts';
import { Screen } from '../../../engine/ui/screen.ts';
import { MenuScene, openMenu } from '../../scenes/menu.ts';
import { settingsItem } from '../../scenes/settings.ts';
import type { Scene } from '../../session/scene.ts';
import type { Lobby } from '../lobby.ts';
import type { Venue } from '../venue.ts';
import type { Visitor } from '../visitor.ts';
import { ChatScene } from './chat.ts';
import { LineScene } from './line.ts';
import { VisitingScene } from './visiting.ts';
import { WhoScene } from './who.ts';

/** The most columns that a room's list of names takes. */
const NAMES_WIDTH = 30;

/** The rooms and who is in each, over a still view of the one that is selected. */
class LobbyScene extends MenuScene {
  readonly opaque = true;
  private readonly lobby: Lobby;
  private readonly visitor: Visitor;
  private readonly screen = new Screen({ viewOnly: true });

  constructor(lobby: Lobby, visitor: Visitor) {
    super(visitor.session, () => menuOf(lobby, visitor), { escape: ['quit', () => visitor.session.end()] });
    this.lobby = lobby;
    this.visitor = visitor;
  }

  opened(): void {
    this.lobby.arrive(this.visitor);
  }

  closed(): void {
    this.lobby.depart(this.visitor);
  }

  override input(event: UserEvent): void {
    const { lobby, visitor, session } = this;
    const control = event.type === 'key' && isPress(event) && session.keymap.find(event);
    if (control === 'chat') session.open(new ChatScene(lobby, visitor));
    else if (control === 'who') session.open(new WhoScene(lobby, visitor));
    else super.input(event);
  }

  override draw(picture: Picture): void {
    const rooms = this.lobby.venues.public;
    const { room } = rooms[Math.min(this.selected, rooms.length - 1)];
    if (room) this.screen.draw(picture, room.game, makeViewer(room.game.world, room.map.start), { minimap: 'off' }, 0);
    else blank(picture);
    super.draw(picture);
    drawNews(picture, this.session.notices.lines, picture.columns);
  }
}

/** `ann, bob +3`. */
function namesOf(visitors: readonly Visitor[]): string {
  const names = visitors.map(({ name }) => name);
  const text = (shown: number): string =>
    `${names.slice(0, shown).join(', ')}${shown < names.length ? ` +${names.length - shown}` : ''}`;
  let shown = Math.min(names.length, NAMES_WIDTH / 3);
  while (shown > 1 && widthOf(text(shown)) > NAMES_WIDTH) shown--;
  return text(shown) || 'empty';
}

function menuOf(lobby: Lobby, visitor: Visitor): Menu {
  const { session, person } = visitor;
  const { venues, options } = lobby;
  const roomItem = (venue: Venue): MenuItem => ({
    label: clip(venue.title, 36),
    value: options.solo ? '' : namesOf(lobby.within(venue)),
    choose: () => lobby.enter(visitor, venue),
  });
  const ownItem = (venue: Venue): MenuItem => ({
    ...roomItem(venue),
    label: `${clip(venue.title, 29)} ${venue.listing.code}`,
    remove: () => askToClose(lobby, visitor, venue),
  });
  const together = [
    ...venues.openedBy(person).map(ownItem),
    { label: 'Open a private room…', choose: () => chooseMap(lobby, visitor) },
    { label: 'Join with a code…', choose: () => askForCode(lobby, visitor) },
  ];
  const others = lobby.within().filter((other) => other !== visitor);
  return {
    title: 'Lobby',
    lines: [`You are ${session.name}. ${others.length > 0 ? `Also here: ${namesOf(others)}.` : ''}`, visitor.chatHint],
    items: [...venues.public.map(roomItem), ...(options.solo ? [] : together), settingsItem(session)],
  };
}

function chooseMap(lobby: Lobby, visitor: Visitor): void {
  const item = (like: Venue, close: () => void): MenuItem => ({
    label: like.map.name,
    choose() {
      close();
      const venue = visitor.maySpeak() ? lobby.venues.openPrivate(like, visitor.person) : 'Not so fast.';
      if (typeof venue === 'string') visitor.hear(venue);
      else lobby.enter(visitor, venue);
    },
  });
  openMenu(visitor.session, (close) => ({
    title: 'Open a private room',
    lines: ['Only those who have its code can come in.'],
    items: lobby.venues.public.map((like) => item(like, close)),
  }));
}

function askToClose({ venues }: Lobby, visitor: Visitor, venue: Venue): void {
  const closeRoom = (closeMenu: () => void): void => {
    closeMenu();
    if (!venues.find(venue.listing.id)) return;
    if (venue.size > 0) visitor.hear('Somebody is in that room.');
    else if (venue.rescue()) venues.remove(venue);
    else visitor.hear('What was built could not be saved, so the room stays open.');
  };
  openMenu(visitor.session, (close) => ({
    title: `Close room ${venue.listing.code} for good?`,
    lines: [venue.listing.built ? 'What was built in it is saved to a map file on the server.' : 'Its game ends.'],
    items: [
      { label: 'Keep it', choose: close },
      { label: 'Close it', choose: () => closeRoom(close) },
    ],
  }));
}

function askForCode(lobby: Lobby, visitor: Visitor): void {
  const enter = (code: string): void => {
    const refusal = visitor.maySpeak() ? lobby.enterByCode(visitor, code) : 'Not so fast.';
    if (refusal) visitor.hear(refusal);
  };
  const hint = 'Enter joins, Esc goes back';
  visitor.session.open(new LineScene(visitor.session, { prompt: 'Code:', hint, longest: 12, enter }));
}

/** What a visitor sees in a room, or with none in the lobby. */
export const sceneFor = (lobby: Lobby, visitor: Visitor, venue?: Venue): Scene =>
  venue ? new VisitingScene(lobby, visitor, venue) : new LobbyScene(lobby, visitor);
