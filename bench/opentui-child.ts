// OpenTUI's side of bench/opentui.ts, which copies this file beside the library and runs it with Bun.
//
// Each line on standard input names a file of frames: for each, three planes of 32-bit numbers, with every cell's code
// point, foreground and background. The frames go to standard output. The answer goes to file descriptor 3, as a line of
// JSON with what each frame cost.

import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { createCliRenderer, NativeSessionPumpStatus } from '@opentui/core';

const [width, height] = process.argv.slice(2).map(Number);
const cells = width * height;
const planes = new Int32Array(3 * cells);

const renderer = await createCliRenderer({
  width,
  height,
  stdin: new Readable({ read() {} }),
  environment: { COLORTERM: 'truecolor', TERM: 'xterm-256color' },
  consoleMode: 'disabled',
  useMouse: false,
});
const { nativeScene, nativeSession } = renderer;
const paintOptions = { background: renderer.backgroundColor, useMouse: false, excludedHitNum: 0 };

/** OpenTUI keeps a colour as four 16-bit channels. They are written two at a time. */
function copyColors(from: number, channels: Uint16Array): void {
  const pairs = new Int32Array(channels.buffer, channels.byteOffset, 2 * cells);
  for (let cell = 0; cell < cells; cell++) {
    const color = planes[from + cell];
    pairs[2 * cell] = (color >> 16) | ((color & 0xff00) << 8);
    pairs[2 * cell + 1] = (color & 255) | (255 << 16);
  }
}

/** Has the native code write its queue at once, which spares OpenTUI its writer thread and the event loop. */
function writeOutput(): number {
  const { renderLib, context, session, scheduler } = nativeSession;
  let bytes = 0;
  while (renderLib.sessionPump(context, session, scheduler.now(), 1).status !== NativeSessionPumpStatus.Idle) {
    bytes += renderLib.sessionDrainStdout(context, session, 64 * cells);
  }
  return bytes;
}

await nativeSession.idle();
for await (const path of createInterface({ input: process.stdin })) {
  const file = openSync(path, 'r');
  const frames = [];
  while (readSync(file, planes) > 0) {
    const start = performance.now();
    // Its scene is empty, but only a painted frame can be committed.
    nativeScene.paint(0, () => paintOptions);
    renderer.nextRenderBuffer.withBuffers(({ char, fg, bg }) => {
      char.set(planes.subarray(0, cells));
      copyColors(cells, fg);
      copyColors(2 * cells, bg);
    });
    nativeScene.commit();
    const encoded = performance.now();
    const bytes = writeOutput();
    frames.push({ draw: 0, encode: encoded - start, write: performance.now() - encoded, bytes });
    await nativeSession.idle();
  }
  closeSync(file);
  writeSync(3, `${JSON.stringify(frames)}\n`);
}
renderer.destroy();
