const FRAME_TIMEOUT_MS = 5000;

/** Sends the whole page elsewhere, in place of the current history entry. Never settles. */
export function leaveFor(url: string): Promise<never> {
  // Back can revive this page from the browser's cache, with the tokens of a session that has ended.
  window.addEventListener('pageshow', (event) => {
    if (event.persisted) location.reload();
  });
  location.replace(url);
  return new Promise(() => undefined);
}

/** Opens an address in a hidden frame. Resolves to the fragment that it comes back to our origin with, if it does. */
export async function askInFrame(url: string): Promise<string | undefined> {
  const frame = Object.assign(document.createElement('iframe'), { src: url, hidden: true });
  let timer: number | undefined;
  await new Promise((resolve) => {
    timer = window.setTimeout(resolve, FRAME_TIMEOUT_MS);
    frame.addEventListener('load', resolve);
    document.body.append(frame);
  });
  window.clearTimeout(timer);

  // The document is null while the frame shows another origin, or the browser's error page.
  const fragment = frame.contentDocument?.location.hash;
  frame.remove();
  return fragment === '' ? undefined : fragment;
}
