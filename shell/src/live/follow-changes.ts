import { announce, api } from '@halyard/shared-api';
import type { ChangeEvent } from '@halyard/shared-api/schemas';
import { createParser } from 'eventsource-parser';

/** The server sends heartbeats far more often, so this much silence means that the connection is dead. */
const SILENCE_MS = 70_000;
const MAX_RETRY_MS = 10_000;

/** Reads one connection to its end. It is a fetch, because EventSource cannot send an Authorization header. */
async function readStream(stop: AbortSignal, onOpen: () => void): Promise<void> {
  const silence = new AbortController();
  const response = await api().get('events', { signal: AbortSignal.any([stop, silence.signal]) });
  onOpen();

  const parser = createParser({ onEvent: ({ data }) => void announce(JSON.parse(data) as ChangeEvent) });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  while (reader) {
    const watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    parser.feed(value);
  }
}

async function stayConnected(stop: AbortSignal, hasMissedChanges: boolean): Promise<void> {
  let failures = 0;
  while (!stop.aborted) {
    await readStream(stop, () => {
      failures = 0;
      if (hasMissedChanges) void announce({ type: 'reset' });
    }).catch(() => failures++);
    hasMissedChanges = true;
    // The jitter keeps every console from returning at the same moment after a restart.
    const pause = Math.min(250 * 2 ** failures, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/**
 * Passes teammates' changes to the query cache, over one stream. A hidden tab lets go of its stream, since browsers
 * allow few connections to a host, and catches up when it is shown again. Returns the function that stops it all.
 */
export function followChanges(): () => void {
  let connection: AbortController | undefined;
  const connectIfVisible = (hasMissedChanges: boolean): void => {
    connection?.abort();
    connection = new AbortController();
    if (!document.hidden) void stayConnected(connection.signal, hasMissedChanges);
  };
  const onVisibilityChange = (): void => connectIfVisible(true);

  connectIfVisible(false);
  document.addEventListener('visibilitychange', onVisibilityChange);
  return () => {
    document.removeEventListener('visibilitychange', onVisibilityChange);
    connection?.abort();
  };
}
