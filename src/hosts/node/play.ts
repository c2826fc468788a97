import type { Writable } from 'node:stream';
import { type LoadedMap, loadNext } from '../../core/maps/load.ts';
import { Loop } from '../../core/session/loop.ts';
import { Room, type RoomOptions } from '../../core/session/room.ts';
import { PlayScene } from '../../core/session/scenes/play.ts';
import { systemClock } from '../clock.ts';
import { TerminalSession, type TerminalSessionOptions } from '../terminal/terminal-session.ts';

export interface PlayOptions
  extends Pick<RoomOptions, 'seed' | 'peaceful' | 'at'>,
    Pick<TerminalSessionOptions, 'input' | 'env' | 'colors' | 'detail' | 'mouse' | 'fov' | 'flat' | 'fps' | 'quality'> {
  /** Gives the window's size as a TTY does, by `columns`, `rows` and a `resize` event. Without them it is 80×24. */
  readonly output: Writable & { readonly columns?: number; readonly rows?: number };
  /** Ends play. */
  readonly signal?: AbortSignal;
}

/**
 * Plays a map on a pair of streams with a terminal at their far end. Resolves when the player has quit or a stream
 * has ended, and the terminal has been given back. The streams stay open, and the process's signals are left alone.
 */
export async function play(map: LoadedMap, options: PlayOptions): Promise<void> {
  const { output, signal } = options;
  if (signal?.aborted) return;
  const loop = new Loop(systemClock);
  const room = new Room(loop, map, { ...options, nextMap: loadNext });
  const session = new TerminalSession(loop, {
    ...options,
    columns: output.columns ?? 0,
    rows: output.rows ?? 0,
  });
  const resize = (): void => session.resize(output.columns ?? 0, output.rows ?? 0);
  const end = (): void => void session.end();
  const restore = (): void => session.terminal.restore();
  process.on('exit', restore);
  output.on('resize', resize);
  signal?.addEventListener('abort', end);
  // Only now: the first write may already cause any of those events.
  session.start(new PlayScene(session, room, { canPause: true }));
  await session.ended;
  process.off('exit', restore);
  output.off('resize', resize);
  signal?.removeEventListener('abort', end);
}
