// OpenTUI's side of bench/opentui.ts, which copies this file beside the library and runs it with Bun.
//
// Each line on standard input names a file of frames: for each, three planes of 32-bit numbers, with every cell's code
// point, foreground and background. The answer is a line of JSON with each frame's milliseconds and bytes.

import { closeSync, openSync, readSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable, Writable } from 'node:stream';
import { createCliRenderer } from '@opentui/core';

const [width, height] = process.argv.slice(2).map(Number);
const cells = width * height;
const planes = new Int32Array(3 * cells);

const renderer = await createCliRenderer({
  width,
  height,
  stdin: new Readable({ read() {} }),
  stdout: new Writable({ write: (_chunk, _encoding, done) => done() }),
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

const output = new Uint8Array(64 * cells);

/** Takes a frame's bytes straight from the native queue, which spares OpenTUI its stream and the event loop. */
function takeOutput(): number {
  const { renderLib, context, session } = nativeSession;
  for (let bytes = 0; ; ) {
    const ticket = renderLib.sessionReadOutput(context, session, output);
    if (!ticket) return bytes;
    bytes += ticket.byteCount;
    renderLib.sessionCompleteOutput(context, session, ticket, true);
  }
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
    const bytes = takeOutput();
    frames.push({ ms: performance.now() - start, bytes });
    await nativeSession.idle();
  }
  closeSync(file);
  console.log(JSON.stringify(frames));
}
renderer.destroy();
