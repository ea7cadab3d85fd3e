import type { Flag } from '@halyard/shared-api/schemas';

/** One matching tag is enough; a few show how to send several, and all could outgrow a request line. */
const TAGS_SENT = 3;

/** Inside single quotes a POSIX shell interprets nothing but the quote itself. */
function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A request for the flag's status, to paste into a shell. */
export function usageCommand(apiUrl: string, apiKey: string, { environmentId, flagId, tags }: Flag): string {
  const sent = tags.slice(0, TAGS_SENT).map(({ text }) => encodeURIComponent(text).replaceAll("'", '%27'));
  const query = sent.length > 0 ? `?tags=${sent.join(',')}` : '';
  const url = `${apiUrl}/flags/status/environment/${environmentId}/flag/${flagId}${query}`;
  return `curl -H ${quoted(`api-key: ${apiKey}`)} ${quoted(url)}`;
}
