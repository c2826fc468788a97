/** What a terminal is known to do that makes frames smoother or smaller. None of it changes the picture. */
export interface Traits {
  /** It shows a frame all at once (mode 2026). */
  synchronized: boolean;
}

/** What is assumed of a terminal until it answers. */
export const PLAIN: Readonly<Traits> = { synchronized: false };
