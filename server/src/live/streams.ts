import type { Writable } from 'node:stream';
import type { ChangeEvent } from '@halyard/shared-api/schemas';

const HEARTBEAT_MS = 15_000;
/** A client this far behind has stopped reading. It refetches everything when it connects again. */
const MAX_UNREAD_BYTES = 256 * 1024;
/** Longer timers overflow and fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The consoles' open streams of server-sent events, by user. */
export class Streams {
  readonly #byUser = new Map<string, Set<Writable>>();

  /** Keeps the stream until the client leaves, `endsAt` comes or the server closes. */
  add(userId: string, stream: Writable, endsAt: number): void {
    // The client may have left while its token was checked, and then no `close` is to come.
    if (stream.destroyed) return;
    const streams = this.#byUser.get(userId) ?? new Set();
    this.#byUser.set(userId, streams.add(stream));

    const heartbeat = setInterval(send, HEARTBEAT_MS, stream, ': heartbeat\n\n');
    const expiry = setTimeout(() => stream.end(), Math.min(endsAt - Date.now(), MAX_TIMER_MS));
    stream.once('close', () => {
      clearInterval(heartbeat);
      clearTimeout(expiry);
      streams.delete(stream);
      if (streams.size === 0) this.#byUser.delete(userId);
    });
    send(stream, ': connected\n\n');
  }

  /** Tells these users, or everyone. */
  publish(event: ChangeEvent, userIds: Iterable<string> = this.#byUser.keys()): void {
    const message = `data: ${JSON.stringify(event)}\n\n`;
    for (const userId of userIds) {
      for (const stream of this.#byUser.get(userId) ?? []) send(stream, message);
    }
  }

  endAll(): void {
    for (const streams of this.#byUser.values()) {
      for (const stream of streams) stream.end();
    }
  }
}

function send(stream: Writable, message: string): void {
  if (stream.writableLength > MAX_UNREAD_BYTES) stream.destroy();
  else if (!stream.writableEnded) stream.write(message);
}
