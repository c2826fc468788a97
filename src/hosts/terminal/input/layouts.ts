// Most terminals send only the character that a key types. These tables tell from it where the key is.

const QWERTY = 'qwertyuiopasdfghjklzxcvbnm';

/** What the keys of `QWERTY` type in other scripts. A space is a key that types no single character. */
const LAYOUTS = [
  QWERTY,
  'йцукенгшщзфывапролдячсмить', // Russian
  'йцукенгшщзфівапролдячсмить', // Ukrainian
  ';ςερτυθιοπασδφγηξκλζχψωβνμ', // Greek
  "/'קראטוןםפשדגכעיחלךזסבהנמצ", // Hebrew
  'ضصثقفغعهخحشسيبلاتنمئءؤر ىة', // Arabic
];

/** With Num Lock on, the keypad types digits. These are the keys that it has under them. */
export const KEYPAD: Readonly<Record<string, string>> = {
  2: 'down',
  3: 'pagedown',
  4: 'left',
  6: 'right',
  8: 'up',
  9: 'pageup',
};

/** Follows the layout in use by its letters, since some have punctuation where a US keyboard has Q or W. */
export class KeyboardLayout {
  private keys = QWERTY;

  /** What a US keyboard has in the place of a typed key. */
  baseOf(key: string): string {
    if (key.length !== 1 || key === ' ') return key;
    if (/\p{L}/u.test(key)) this.keys = LAYOUTS.find((keys) => keys.includes(key)) ?? this.keys;
    return QWERTY[this.keys.indexOf(key)] ?? KEYPAD[key] ?? key;
  }
}
