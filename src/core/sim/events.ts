export type SoundName =
  | 'door'
  | 'locked'
  | 'secret'
  | 'lift'
  | 'jump'
  | 'break'
  | 'place'
  | 'note'
  | 'pickup'
  | 'key'
  | 'heal'
  | 'talk'
  | 'swing'
  | 'shoot'
  | 'hit'
  | 'alert'
  | 'kill'
  | 'hurt'
  | 'death'
  | 'splash'
  | 'bite'
  | 'catch'
  | 'win';

/** What a tick reports to whoever runs the game. */
export type GameEvent =
  | {
      readonly type: 'sound';
      readonly sound: SoundName;
      readonly x: number;
      readonly y: number;
      readonly z: number;
      /** The MIDI note of a `note` sound. */
      readonly note?: number;
    }
  /** The level is won. */
  | { readonly type: 'exit' }
  /** A player has read the closing screen and pressed Space: go on to the next map, or start this one again. */
  | { readonly type: 'continue' };
