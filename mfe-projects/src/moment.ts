const format = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeStyle: 'short' });

/** "March 5, 2027 at 2:30 PM", in the user's time zone. */
export function momentOf(time: string): string {
  return format.format(new Date(time));
}
