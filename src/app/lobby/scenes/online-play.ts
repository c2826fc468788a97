import { set } from '../../../engine/sim/calls/change.ts';
import { describeFault } from '../../saves/stored-json.ts';
import { openPause } from '../../scenes/pause.ts';
import { PlayScene } from '../../scenes/play.ts';
import type { View } from '../../session/presenter.ts';
import { isVerified } from '../accounts.ts';
import { speak } from '../chat.ts';
import type { Lobby } from '../lobby.ts';
import type { OnlinePlayer } from '../online-player.ts';
import { restorePlace } from '../places.ts';
import type { ServerRoom } from '../server-room.ts';
import { ChatScene } from './chat.ts';
import { WhoScene, whoRows } from './who.ts';

/** The longest that protection outlasts a stall. */
const PROTECTED_TICKS = 10;

/** Play in a server's room. It restores the player's place, and adds chat. */
export class OnlinePlayScene extends PlayScene {
  private readonly lobby: Lobby;
  private readonly player: OnlinePlayer;
  private readonly serverRoom: ServerRoom;
  /** The player's last view, kept while their connection is silent and they are out of the game. */
  private away?: View;

  constructor(lobby: Lobby, player: OnlinePlayer, room: ServerRoom) {
    const { session } = player;
    super(session, room.open(), {
      commands: {
        chat: () => session.open(new ChatScene(session, player.history, (text) => speak(lobby, player, text))),
        who: () => session.open(new WhoScene(session, () => whoRows(lobby, player))),
        menu: () =>
          openPause(session, room.info.code ? `Room ${room.info.code}` : 'Menu', () => [
            { label: 'Lobby', about: 'Other rooms. Your place here is kept.', choose: () => lobby.enter(player) },
          ]),
      },
    });
    this.lobby = lobby;
    this.player = player;
    this.serverRoom = room;
  }

  override get view(): View {
    return this.away ?? super.view;
  }

  override opened(): void {
    const { lobby, player, serverRoom: room } = this;
    lobby.arrive(player, room);
    try {
      this.join();
    } catch (error) {
      // A session does not close what failed to open, and the player would stay in the game for good.
      this.closed();
      throw error;
    }
    const advice = isVerified(player.connection) ? '' : ' Note it down: you need it to come back.';
    if (room.info.code) player.notify(`Friends join this room with the code ${room.info.code}.${advice}`);
  }

  override tick(now: number): void {
    if (!this.followLink()) return;
    this.protectIfStalled(now);
    super.tick(now);
  }

  override closed(): void {
    this.lobby.depart(this.player);
    super.closed();
  }

  /**
   * Removes the player while their connection is silent or their page is hidden, and adds them again after. Returns
   * whether they are in the game.
   */
  protected followLink(isHidden = false): boolean {
    const silent = isHidden || this.player.connection.silent;
    if (silent && !this.away) this.stepOut();
    if (!silent && this.away) this.join();
    return !silent;
  }

  /** A player whose connection has stalled can neither see nor act, and so cannot be hurt. */
  protected protectIfStalled(now: number): void {
    if (!this.session.presenter.isStalled?.(now)) return;
    const { game, player } = this.view;
    // It is renewed just before it runs out, since each change to a player makes the room draw and save.
    if ((player.safeUntil ?? 0) <= game.ticks + 2) set(game, player, 'safeUntil', game.ticks + PROTECTED_TICKS);
  }

  private join(): void {
    const { serverRoom: room, player } = this;
    const place = room.placeOf(player.account);
    super.opened();
    this.away = undefined;
    room.seat(player.account, () => this.view.player);
    try {
      if (place) restorePlace(this.view.game, this.view.player, place);
    } catch (error) {
      this.lobby.log(`warning: the place of ${player.name} in ${room.title} cannot be used: ${describeFault(error)}`);
      player.notify('Your saved place here is damaged, so you begin at the start.');
    }
  }

  private stepOut(): void {
    this.away = this.view;
    this.controls.stop();
    this.serverRoom.hold(this.player.account);
    this.room.leave(this);
  }
}
