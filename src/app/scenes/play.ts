import type { Picture } from '../../engine/cells/picture.ts';
import type { Controls } from '../../engine/input/controls.ts';
import type { Question } from '../../engine/sim/entities.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { toolOf } from '../../engine/sim/game.ts';
import { IDLE, type Intent, TICKS_PER_SECOND } from '../../engine/sim/intent.ts';
import { holdingsOf, type PlayerState, toolInHand } from '../../engine/sim/player.ts';
import { drawPanel } from '../../engine/ui/panels.ts';
import { openQuestion } from '../../engine/ui/question.ts';
import type { Overlays } from '../../engine/ui/screen.ts';
import { TICK } from '../session/loop.ts';
import type { View } from '../session/presenter.ts';
import type { Participant, Room } from '../session/room.ts';
import type { Session } from '../session/session.ts';
import { type Commands, GameScene } from './game.ts';
import { openPause } from './pause.ts';
import { QuestionScene } from './question.ts';
import { StoryScene } from './story.ts';

/** Milliseconds after which an answer that has had no effect counts as lost, and the question is shown again. */
const ANSWER_WAIT = 3000;

/** For each session, the campaigns and levels whose opening pages it has shown. */
const openingsShown = new WeakMap<Session, Set<string>>();

export interface PlaySceneOptions {
  /** Whether the game is this player's alone, so that it stands still under a menu, the help or the map. */
  readonly canPause?: boolean;
  /** A player already in the game to play as, in place of a new one. */
  readonly player?: PlayerState;
  readonly commands?: Commands;
}

/** What play needs of a room, which may be on a server. */
export type PlayedRoom = Pick<Room, 'game' | 'map' | 'reloadError' | 'playerOf' | 'join' | 'leave'>;

/** Playing in a room, which is joined when the scene opens and left when it closes. */
export class PlayScene<R extends PlayedRoom = Room> extends GameScene implements Participant {
  readonly room: R;
  private readonly options: PlaySceneOptions;
  private reloadError?: Error;
  /** The last answer given: to which question and when, and its `choice` until a tick has taken that. */
  private answered?: { readonly serial: number; readonly at: number; choice?: number };
  /** The last level whose opening pages were shown, and the last game whose closing pages were. */
  private readonly told: { before?: string; after?: Simulation } = {};

  constructor(session: Session, room: R, options: PlaySceneOptions = {}) {
    super(session, options.commands);
    this.room = room;
    this.options = options;
    this.commands.menu ??= () => openPause(session, options.canPause ? 'Paused' : 'Menu');
  }

  get view(): View {
    return { game: this.room.game, player: this.room.playerOf(this) };
  }

  /** With keys for the actions of this game's rules. */
  override get controls(): Controls {
    const controls = super.controls;
    controls.keymap = controls.keymap.withActions(this.room.game.content.actions);
    return controls;
  }

  get name(): string {
    return this.session.name;
  }

  override get canPause(): boolean {
    return Boolean(this.options.canPause);
  }

  get pausing(): boolean {
    return this.canPause && this.session.pauses(this);
  }

  intent(now: number): Intent {
    // The keys are ignored but not forgotten: those that are still down act again when the connection recovers.
    if (this.session.presenter.isStalled?.(now)) return IDLE;
    const { controls } = this;
    const { game, player } = this.view;
    const tool = toolInHand(game, player);
    controls.choosesTools = holdingsOf(game, player).tools.length > 1;
    controls.armed = tool !== undefined && !toolOf(game, tool)?.verb;
    controls.building = game.map.palette.length > 0;
    const intent = controls.intent(now);
    // A key is read on the tick after it comes. A player on their own has no lag, which a recording does not hold.
    if (!this.options.canPause) intent.lag = Math.round((this.session.presenter.roundTrip ?? 0) / TICK) + 1;
    if (this.answered?.choice !== undefined) {
      if (this.answered.serial === player.question?.serial) intent.answer = this.answered.choice;
      this.answered.choice = undefined;
    }
    return intent;
  }

  notify(text: string): void {
    this.session.notify(text);
  }

  opened(): void {
    this.room.join(this, this.options.player);
  }

  closed(): void {
    this.room.leave(this);
  }

  override tick(now: number): void {
    if (this.session.top === this) this.tellStory();
    if (this.session.top === this) this.showQuestion(now);
    super.tick(now);
    if (this.reloadError !== this.room.reloadError) this.session.invalidate();
    this.reloadError = this.room.reloadError;
  }

  override drawWith(picture: Picture, clock: number, overlays: Partial<Overlays>): void {
    super.drawWith(picture, clock, { question: false, ...overlays });
  }

  override draw(picture: Picture, clock: number): void {
    super.draw(picture, clock);
    const lines = this.reloadError?.message.split('\n');
    if (lines) drawPanel(picture, { title: 'The map could not be loaded', lines });
  }

  /** A campaign's pages after a level must follow that level's ending, so the ending becomes the first of them. */
  protected override get tellsEnding(): boolean {
    const { game, map } = this.room;
    return game.outcome === 'won' && Boolean(map.campaign?.after.length);
  }

  /** Opens the box for the player's question, unless their answer is still on its way to a server. */
  private showQuestion(now: number): void {
    const { session, answered } = this;
    const current = (): Question | undefined => openQuestion(this.view.game, this.view.player);
    const question = current();
    if (answered && question?.serial === answered.serial && now < answered.at + ANSWER_WAIT) return;
    this.answered = undefined;
    if (!question) return;
    const answer = ({ serial }: Question, choice: number): void => {
      this.answered = { serial, choice, at: session.loop.clock.now() };
    };
    session.open(
      new QuestionScene(session, question, { question: current, answer, openMenu: () => this.commands.menu?.() }),
    );
  }

  /** Opens the pages of text that come before a level or after it, if any are due. */
  private tellStory(): void {
    const { session, room, told } = this;
    const { game, map } = room;
    const { title = map.name, level, opening = [], before = [], after = [] } = map.campaign ?? {};
    let texts: readonly string[] = [];
    if (told.before !== `${map.file} ${level}`) {
      told.before = `${map.file} ${level}`;
      const shown = openingsShown.get(session) ?? new Set();
      // Someone who joins a shared level that is under way has not read them. Someone who resumes their own run has.
      if (game.ticks < TICKS_PER_SECOND || (!this.canPause && !shown.has(told.before))) texts = before;
      // Someone who joins at a later level has not read the campaign's own opening either.
      if (!this.canPause && !shown.has(map.file))
        texts = [...opening.filter((page) => !texts.includes(page)), ...texts];
      openingsShown.set(session, shown.add(told.before).add(map.file));
    }
    if (this.tellsEnding && told.after !== game) {
      told.after = game;
      texts = game.ending.text ? [game.ending.text, ...after] : after;
    }
    for (const text of texts) session.notices.remember(session.keymap.fillKeys(text).replace(/\s+/g, ' '));
    if (texts.length > 0) session.open(new StoryScene(session, title, texts));
  }
}
