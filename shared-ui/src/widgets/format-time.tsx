/** "December 25, 2026 6:04 AM", in the viewer's time zone. */
export function formatTime(time: string): string {
  const date = new Date(time);
  const day = date.toLocaleDateString('en-US', { month: 'long', day: '2-digit', year: 'numeric' });
  return `${day} ${date.toLocaleTimeString('en-US', { hour: 'numeric', minute: '2-digit' }).replace(/\s/, ' ')}`;
}
