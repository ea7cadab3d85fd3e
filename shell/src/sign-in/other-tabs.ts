const CHANNEL = 'halyard:no-session';

/** Tells the console's other tabs that this one found no session, as it does after a logout. */
export function reportNoSession(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

/** The report is only a hint: a tab that may not ask the provider in a frame makes it at every start. */
export function onNoSession(listener: () => void): void {
  new BroadcastChannel(CHANNEL).addEventListener('message', listener);
}
