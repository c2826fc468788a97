import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Decoder } from '../../src/hosts/terminal/input/decoder.ts';
import type { TerminalEvent } from '../../src/hosts/terminal/input/events.ts';

function decode(...chunks: (string | Uint8Array)[]) {
  const events: TerminalEvent[] = [];
  const decoder = new Decoder((event) => events.push(event));
  for (const chunk of chunks) decoder.push(Buffer.from(chunk));
  return { events, decoder };
}

/** A key of one character types it, unless the row says otherwise. */
function key(name: string, more: Record<string, unknown> = {}) {
  const text = name.length === 1 && !more.ctrl && more.phase !== 'release' ? name : undefined;
  return { type: 'key', key: name, base: name, ctrl: false, phase: 'typed', text, ...more };
}
const press = (name: string, more = {}) => key(name, { phase: 'press', ...more });

// The sequences are those of xterm's control sequence list and kitty's keyboard protocol.
const SEQUENCES: [string, object][] = [
  ['w', key('w')],
  ['W', key('w', { text: 'W' })],
  ['É', key('é', { text: 'É' })],
  ['日', key('日')],
  ['😀', key('😀', { text: '😀' })],
  ['Ц', key('ц', { base: 'w', text: 'Ц' })],
  ['ς', key('ς', { base: 'w' })],
  ['8', key('8', { base: 'up' })],
  ['\x1bOt', key('4', { base: 'left' })],
  ['\x1bOM', key('enter')],
  ['\r', key('enter')],
  ['\x7f', key('backspace')],
  ['\x1b[3~', press('delete')],
  ['\x1b[H', press('home')],
  ['\x1b[127u', press('backspace')],
  ['\x1b[57407;129;56u', press('8', { base: 'up' })],
  ['\x1b[57414u', press('enter')],
  ['\x1b[56u', press('8')],
  ['\x1b[101:69;2;201u', press('e', { text: 'É' })],
  ['\x1b[0;;26085:26412u', key('', { text: '日本' })],
  ['\x1b[97;;27u', press('a', { text: undefined })],
  [' ', key(' ')],
  ['\t', key('tab')],
  ['\x03', key('c', { ctrl: true })],
  ['\x1a', key('z', { ctrl: true })],
  ['\x1b[A', press('up')],
  ['\x1bOD', key('left')],
  ['\x1b[1;2C', press('right')],
  ['\x1b[5~', press('pageup')],
  ['\x1b[6;1:3~', key('pagedown', { phase: 'release' })],
  ['\x1b[119u', press('w')],
  ['\x1b[119;1:2u', key('w', { phase: 'repeat' })],
  ['\x1b[119;1:3u', key('w', { phase: 'release' })],
  ['\x1b[119;3:3u', key('w', { phase: 'release' })],
  ['\x1b[119;193u', press('w', { text: 'W' })],
  ['\x1b[119:87;2u', press('w', { text: 'W' })],
  ['\x1b[47:63;2u', press('?', { base: '/' })],
  ['\x1b[1094::119u', press('ц', { base: 'w' })],
  ['\x1b[99;69u', press('c', { ctrl: true })],
  ['\x1b[27u', press('escape')],
  ['\x1b[57419;129u', press('up')],
  ['\x1b[<35;10;5M', { type: 'mouse', column: 9, row: 4, button: 3, phase: 'move' }],
  ['\x1b[<0;1;1M', { type: 'mouse', column: 0, row: 0, button: 0, phase: 'press' }],
  ['\x1b[<2;300;90m', { type: 'mouse', column: 299, row: 89, button: 2, phase: 'release' }],
  ['\x1b[<64;3;5M', { type: 'wheel', column: 2, row: 4, steps: 1 }],
  ['\x1b[<81;3;5M', { type: 'wheel', column: 2, row: 4, steps: -1 }],
  ['\x1b[O', { type: 'focus', focused: false }],
  ['\x1b[I', { type: 'focus', focused: true }],
  ['\x1b[2;3R', { type: 'cursor', column: 2 }],
  ['\x1b[>83;40900;0c', { type: 'model', parameters: '83;40900;0' }],
  ['\x1b[0n', { type: 'status' }],
  ['\x1b[?64;1;2;6;9;15;22c', { type: 'attributes' }],
  ['\x1b[?62;c', { type: 'attributes' }],
  ['\x1b[?15u', { type: 'keyboard', flags: 15 }],
  ['\x1b[?2026;2$y', { type: 'mode', mode: 2026, supported: true }],
  ['\x1b[?2026;0$y', { type: 'mode', mode: 2026, supported: false }],
  ['\x1bP1$r0;48:2::1:2:3m\x1b\\', { type: 'style', parameters: '0;48:2::1:2:3' }],
  ['\x1bP>|tmux 3.3a\x1b\\', { type: 'version', name: 'tmux 3.3a' }],
];

test.each(SEQUENCES)('reads %j', (bytes, event) => {
  expect(decode(bytes).events).toEqual([event]);
});

test.each([
  ['Alt with a letter', '\x1bw'],
  ['Alt with a letter, from kitty', '\x1b[119;3u'],
  ['Ctrl by itself', '\x1b[57442;5u'],
  ['a function key', '\x1b[15~\x1bOP'],
  ['a C1 control', '\u009b'],
  ['half of a character', Uint8Array.of(0xe6, 0x97)],
  ['a wheel that is tilted sideways', '\x1b[<66;3;3M'],
  ['an old mouse report', '\x1b[Mwsf'],
  ['a colour report', '\x1b]10;rgb:ffff/0/dada\x07'],
  ['a refused request', '\x1bP0$r\x1b\\'],
  ['a paste of control codes', '\x1b[200~\x1b\x1b[A\x13\x1b[201~'],
])('%s is no key, and does not take the next one', (_, bytes) => {
  expect(decode(bytes, 'e').events).toEqual([key('e')]);
});

test.each([
  ['Russian', 'цфывйуаоь', 'wasdqefjm'],
  ['Ukrainian', 'цфів', 'wasd'],
  ['Greek', 'ςασδ;εφξμ', 'wasdqefjm'],
  ['Hebrew', "שדג'/ק", 'asdwqe'],
  ['Greek, then US', 'α;a;', 'aqa;'],
])('the keys of a %s layout are known by their place', (_, text, places) => {
  expect(decode(text).events.map((event) => event.type === 'key' && event.base)).toEqual([...places]);
});

// The records are Windows' KEY_EVENT_RECORD: virtual key, scan code, UTF-16 unit, down, control keys, repeats.
describe('in win32-input-mode', () => {
  const read = (...records: string[]) =>
    decode(...records.map((record) => `\x1b[${record}_`)).events.filter(({ type }) => type !== 'win32');

  test('a held key is pressed, repeats and is released', () => {
    const phases = ['press', 'repeat', 'release', 'press'].map((phase) => key('w', { phase }));
    expect(read('87;17;119;1;0;1', '87;17;119;1;0;1', '87;17;119;0;0;1', '87;17;119;1;32;1')).toEqual(phases);
  });

  test.each([
    ['87;17;1062;1;16;1', [press('ц', { base: 'w', text: 'Ц' })]],
    ['90;17;122;1;0;1', [press('z', { base: 'w' })]],
    ['67;46;3;1;8;1', [press('c', { ctrl: true })]],
    ['69;18;8364;1;9;1', [press('€', { base: 'e' })]],
    ['191;53;63;1;16;1', [press('?', { base: '/' })]],
    ['32;57;32;1', [press(' ')]],
    ['38;72;;1;256', [press('up')]],
    ['104;72;56;1;32;1', [press('8', { base: 'up' })]],
    ['27;1;27;1;0;1', [press('escape')]],
    ['16;42;0;1;16;1', []],
    ['87;17;119;1;2;1', []],
  ])('%s is read', (record, events) => {
    expect(read(record)).toEqual(events);
  });

  test('replies and text that the console wraps in records are read too', () => {
    const units = '\x1b[0n😀'
      .split('')
      .flatMap((unit) => [1, 0].map((down) => `0;0;${unit.charCodeAt(0)};${down};0;1`));
    expect(read(...units)).toEqual([{ type: 'status' }, key('😀', { text: '😀' })]);
  });
});

describe('a lone ESC', () => {
  test('is the key only once flushed', () => {
    const { events, decoder } = decode('\x1b');
    expect([events, decoder.pending]).toEqual([[], 'escape']);
    decoder.flush();
    expect([events, decoder.pending]).toEqual([[key('escape')], 'nothing']);
  });

  test('is the key at once when a reply follows it', () => {
    expect(decode('\x1b\x1b[0n').events).toEqual([key('escape'), { type: 'status' }]);
  });

  test('is not the key when it is half of a string terminator', () => {
    const { events, decoder } = decode('\x1bP>|foot\x1b');
    decoder.flush();
    expect(events).toEqual([]);
  });
});

const pasted = (text: string) => [...text].map((text) => ({ type: 'paste', text }));

test('a paste is text on one line, and no keys', () => {
  expect(decode('\x1b[200~Wя\r好\t\x1b[Ad\x1b[201~e').events).toEqual([...pasted('Wя 好 d'), key('e')]);
});

test('a paste whose end was lost is over at the next reply', () => {
  expect(decode('\x1b[200~abc\x1b[0nw').events).toEqual([...pasted('abc'), { type: 'status' }, key('w')]);
});

describe('for any bytes', () => {
  const fragment = fc.oneof(
    fc.constantFrom(
      ...SEQUENCES.map(([bytes]) => bytes),
      '\x1b',
      '\x1b[',
      '\x1bP',
      '\x1b[200~',
      '\x1b[M',
      ';',
      ':',
      'u',
    ),
    fc.uint8Array({ maxLength: 6 }),
  );
  const noise = fc.array(fragment, { maxLength: 30 }).map((parts) => Buffer.concat(parts.map((p) => Buffer.from(p))));
  const options = { seed: 1, numRuns: 500 };

  test('the events do not depend on how they are split', () => {
    const property = fc.property(noise, fc.array(fc.nat(200)), (bytes, cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length + 200];
      const chunks = edges.slice(1).map((end, i) => bytes.subarray(edges[i], end));
      expect(decode(...chunks).events).toEqual(decode(bytes).events);
    });
    fc.assert(property, options);
  });

  test('Ctrl-C gets through after them', () => {
    const property = fc.property(noise, (bytes) => {
      expect(decode(bytes, '\x03').events.at(-1)).toEqual(key('c', { ctrl: true }));
    });
    fc.assert(property, options);
  });

  test('keys work again after a flush', () => {
    const property = fc.property(noise, (bytes) => {
      const { events, decoder } = decode(bytes);
      decoder.flush();
      events.length = 0;
      decoder.push(Buffer.from('w'));
      expect(events).toEqual([key('w')]);
    });
    fc.assert(property, options);
  });
});

test.each(['\x1b[', '\x1bP', '\x1b]'])('an endless %j is given up without a flush', (opener) => {
  expect(decode(opener, '1'.repeat(300), 'w').events.at(-1)).toEqual(key('w'));
});
