import { openPause } from '../../scenes/pause.ts';
import { PlayScene } from '../../scenes/play.ts';
import type { View } from '../../session/presenter.ts';
import type { Lobby } from '../lobby.ts';
import { returnTo } from '../places.ts';
import type { Venue } from '../venue.ts';
import type { Visitor } from '../visitor.ts';
import { ChatScene } from './chat.ts';
import { WhoScene } from './who.ts';

/** Playing in a server's room: from where the player left off, and with the others to talk to. */
export class VisitingScene extends PlayScene {
  private readonly lobby: Lobby;
  private readonly visitor: Visitor;
  private readonly venue: Venue;
  private warned = false;
  /** What the player last saw, while their link is silent and they are out of the game. */
  private away?: View;

  constructor(lobby: Lobby, visitor: Visitor, venue: Venue) {
    const { session } = visitor;
    super(session, venue.open(), {
      commands: {
        chat: () => session.open(new ChatScene(lobby, visitor)),
        who: () => session.open(new WhoScene(lobby, visitor)),
        menu: () =>
          openPause(session, venue.listing.code ? `Room ${venue.listing.code}` : 'Menu', () => [
            { label: 'Lobby', about: 'Other rooms. Your place here is kept.', choose: () => lobby.enter(visitor) },
          ]),
      },
    });
    this.lobby = lobby;
    this.visitor = visitor;
    this.venue = venue;
  }

  override get view(): View {
    return this.away ?? super.view;
  }

  override opened(): void {
    const { lobby, visitor, venue } = this;
    lobby.arrive(visitor, venue);
    try {
      this.join();
    } catch (error) {
      // A session does not close what failed to open, and the body would stay for good.
      this.closed();
      throw error;
    }
    if (venue.listing.code) visitor.hear(`Friends join this room with the code ${venue.listing.code}.`);
  }

  override tick(now: number): void {
    if (this.visitor.caller.silent) {
      if (!this.away) this.stepOut();
      return;
    }
    if (this.away) this.join();
    super.tick(now);
    if (this.warned || this.lobby.options.lasting || this.view.player.builtAt < 0) return;
    this.warned = true;
    this.visitor.hear('What you build will not be kept here when the server stops.');
  }

  override closed(): void {
    this.lobby.depart(this.visitor);
    super.closed();
  }

  private join(): void {
    const { venue, visitor } = this;
    const place = venue.placeOf(visitor.person);
    super.opened();
    this.away = undefined;
    venue.seat(visitor.person, () => this.view.player);
    if (place) returnTo(this.view.game, this.view.player, place);
  }

  private stepOut(): void {
    this.away = this.view;
    this.controls.stop();
    this.venue.hold(this.visitor.person);
    this.room.leave(this);
  }
}
