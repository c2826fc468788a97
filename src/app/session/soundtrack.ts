import { type Clip, locate, Mixer, type Playable } from '../../engine/audio/mixer.ts';
import { MIDDLE_C, parseNotes } from '../../engine/audio/notes.ts';
import { BLOCK, BLOCK_SECONDS } from '../../engine/audio/synthesizer.ts';
import { quote } from '../../engine/maps/problems.ts';
import type { Sound } from '../../engine/sim/content.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { type MapData, soundOf } from '../../engine/sim/map.ts';
import type { Session } from './session.ts';

/** A host's way to make sound. No call waits. */
export interface SoundOutput {
  /** The seconds that have been written and not yet played: below 0 once it has run dry, and undefined if it cannot play. */
  queued(): number | undefined;
  /** Takes samples as `Mixer.render` gives them. */
  write(samples: Float32Array): void;
  /** Decodes a WAV or Ogg Vorbis file on another thread. */
  decode(file: Uint8Array): Promise<Clip>;
  close(): void;
}

/** Seconds of samples that are kept queued. The lead grows when a slow frame leaves a gap, and shrinks back slowly. */
const [MIN_LEAD, MAX_LEAD] = [0.06, 0.25];
const LEAD_SHRINKS = 0.002;
/** Seconds of silence that follow the last sound, to push it through the player's buffer. Then nothing is sent. */
const TAIL = 0.3;
/** Music is this much quieter than an effect of the same level. */
const MUSIC_LEVEL = 0.5;

const musicOf = (game: Simulation): Sound | undefined => soundOf(game, game.music ?? game.map.music ?? '');

function isSameData(a: Sound['data'], b: Sound['data']): boolean {
  if (a === b || typeof a === 'string' || typeof b === 'string' || a.length !== b.length) return a === b;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Plays the effects and music of what a session shows, for as long as its `sound` setting is on. */
export class Soundtrack {
  private readonly session: Session;
  private readonly openOutput: () => SoundOutput;
  private output?: SoundOutput;
  private mixer?: Mixer;
  /** Each sound that has been asked for. A file has no `playable` until it is decoded. */
  private prepared = new WeakMap<Sound, { playable?: Playable }>();
  private map?: MapData;
  private music?: Sound;
  private lead = MIN_LEAD;
  /** For how many seconds only silence has been sent. */
  private quiet = TAIL;

  constructor(session: Session, openOutput: () => SoundOutput) {
    this.session = session;
    this.openOutput = openOutput;
    session.loop.add(this);
    session.ended.then(() => this.close());
  }

  /** Starts the sounds among a tick's events, as the first player hears them. */
  ticked(game: Simulation, _intents: unknown, events: readonly GameEvent[]): void {
    if (this.output?.queued() === undefined) return;
    for (const event of events) {
      if (event.type !== 'sound') continue;
      const sound = soundOf(game, event.sound);
      const playable = sound && this.prepare(sound);
      if (!playable || game.players.length === 0) continue;
      const { gain, pan } = locate(game.players[0], event);
      this.mixer?.play(playable, gain * sound.volume, pan, (event.note ?? MIDDLE_C) - MIDDLE_C);
    }
  }

  frame(): void {
    if (!this.session.settings.sound) {
      this.stop();
      return;
    }
    this.output ??= this.openOutput();
    this.mixer ??= new Mixer();
    const queued = this.output.queued();
    if (queued === undefined) return;
    this.followView(this.mixer);
    this.feed(this.mixer, this.output, queued);
  }

  close(): void {
    this.session.loop.remove(this);
    this.stop();
  }

  private stop(): void {
    if (!this.output) return;
    this.output.close();
    this.output = this.mixer = this.map = this.music = undefined;
    this.prepared = new WeakMap();
    this.quiet = TAIL;
  }

  /** The music is read from the game's state, and so is right after a save is loaded or a checkpoint is gone back to. */
  private followView(mixer: Mixer): void {
    const { view, settings } = this.session;
    const music = view && settings.music > 0 ? (view.music ?? musicOf(view.game)) : undefined;
    // Each level has its own copy of a piece that they share, and the piece should go on.
    if (music && this.music && music !== this.music && isSameData(music.data, this.music.data)) {
      this.prepared.set(music, this.prepared.get(this.music) ?? {});
    }
    this.music = music;
    if (view && view.game.map !== this.map) {
      this.map = view.game.map;
      // Files are decoded ahead, so that they are ready when they are first played.
      for (const sound of [...view.game.content.sounds.values(), ...this.map.sounds.values()]) {
        if (sound && typeof sound.data !== 'string') this.prepare(sound);
      }
    }
    mixer.setMusic(music && this.prepare(music), (MUSIC_LEVEL * (music?.volume ?? 1) * settings.music) / 100);
  }

  private prepare(sound: Sound): Playable | undefined {
    const known = this.prepared.get(sound);
    if (known) return known.playable;
    const entry: { playable?: Playable } = {};
    this.prepared.set(sound, entry);
    if (typeof sound.data === 'string') entry.playable = parseNotes(sound.data);
    else {
      this.output?.decode(sound.data).then(
        (clip) => {
          entry.playable = clip;
        },
        () => this.session.notifyProblem(`The sound ${quote(sound.name)} is left out: it could not be decoded.`),
      );
    }
    return entry.playable;
  }

  private feed(mixer: Mixer, output: SoundOutput, queued: number): void {
    const wasFeeding = this.quiet < TAIL;
    if (!mixer.silent) this.quiet = 0;
    else if (!wasFeeding) return;
    if (wasFeeding && queued < 0) this.lead = Math.min(1.5 * this.lead, MAX_LEAD);
    const blocks = Math.floor((this.lead - Math.max(queued, 0)) / BLOCK_SECONDS);
    if (blocks <= 0) return;
    if (mixer.silent) this.quiet += blocks * BLOCK_SECONDS;
    this.lead = Math.max(this.lead - LEAD_SHRINKS * blocks * BLOCK_SECONDS, MIN_LEAD);
    const samples = new Float32Array(2 * BLOCK * blocks);
    mixer.render(samples);
    output.write(samples);
  }
}
