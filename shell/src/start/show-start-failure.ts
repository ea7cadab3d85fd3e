function element(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

/** Plain DOM, because React may be what failed to load. */
export function showStartFailure(error: unknown): void {
  console.error(error);
  const reason = element('p', error instanceof Error ? error.message : String(error));
  reason.role = 'alert';
  const retry = element('button', 'Try again');
  retry.addEventListener('click', () => location.reload());
  document.querySelector('.start')?.append(element('h1', 'Halyard could not start'), reason, retry);
}
