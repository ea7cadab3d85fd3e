/**
 * Reloads the page if the shell that it runs is no longer the one being served, whose files may be gone.
 * It cannot loop: after the reload the two are the same.
 */
export async function reloadIfReplaced(): Promise<void> {
  const running = document.querySelector('script[src^="/assets/main."]')?.getAttribute('src');
  const response = await fetch('/index.html', { cache: 'no-cache' }).catch(() => undefined);
  const served = response?.ok ? /\/assets\/main\.\w+\.js/.exec(await response.text())?.[0] : undefined;
  if (running && served && running !== served) location.reload();
}
