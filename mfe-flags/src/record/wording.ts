import type { Flag } from '@halyard/shared-api/schemas';

const TAGS_NAMED = 5;

/** "A, B and C". */
export function listOf(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(items);
}

/** Who gets the flag while it is on: "25% of requests tagged “beta” or “eu”". */
export function describeAudience({ percentage, tags }: Flag): string {
  if (tags.length === 0) return `${percentage}% of all requests`;
  const named = tags.slice(0, TAGS_NAMED).map(({ text }) => `“${text}”`);
  const rest = tags.length > TAGS_NAMED ? [`${tags.length - TAGS_NAMED} more`] : [];
  return `${percentage}% of requests tagged ${listOf([...named, ...rest], 'disjunction')}`;
}

/** The share of recent requests that were answered on, in percent; undefined when there were none. */
export function currentAudience({ requests, requestCount }: Flag): string | undefined {
  return requestCount || requests ? (requests * 100).toFixed(2) : undefined;
}

/** "December 25, 2026 6:04 AM", in the viewer's time zone. */
export function formatTime(time: string): string {
  const date = new Date(time);
  const day = date.toLocaleDateString('en-US', { month: 'long', day: '2-digit', year: 'numeric' });
  return `${day} ${date.toLocaleTimeString('en-US', { hour: 'numeric', minute: '2-digit' }).replace(/\s/, ' ')}`;
}
