/** "Mon, Jan 7, 9:00 AM" in the viewer's zone, with the year and the seconds only where they say something. */
export function formatStepTime(time: string, withSeconds = false): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  const day = { weekday: 'short', month: 'short', day: 'numeric', year } as const;
  const clock = { hour: 'numeric', minute: '2-digit', second: withSeconds ? '2-digit' : undefined } as const;
  return date.toLocaleString('en-US', { ...day, ...clock }).replace(/\s/g, ' ');
}

export function viewerZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ');
}

/** What a `datetime-local` field holds for a time. */
export function toLocalField(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
